#include "reach/search.h"

Sat *search_solver(const Domain *domain) {
    return solver_new_under(domain->logic, domain->decisions);
}

void search_prefer(const Search *search, Sat *sat, bool on) {
    for (int feature = 0; feature < search->domain->model->feature_count; feature++)
        sat_prefer(sat, literal_of(feature, on));
}

bool search_halted(const Search *search) {
    return search->error != NULL;
}

bool search_unfinished(const Search *search) {
    return search->test->unfinished & technique_bit(search->technique);
}

bool search_solve(Search *search, Sat *sat, const Literals *assumptions) {
    if (search_halted(search))
        return false;
    SatAnswer answer = solver_solve(sat, assumptions, search->task);
    return task_proceed(search->task, &search->error) && answer == SAT_YES;
}

bool search_has_free_job(const Search *search) {
    return !search->executor || search->flying < search->executor->jobs;
}

bool search_launch(Search *search, const Word *configuration, int entry) {
    const Executor *executor = search->executor;
    const Exploration *test = search->test;
    if (!executor || search_halted(search) || test->divergence != NO_NODE ||
        (int)test->runs->len + search->flying >= search->run_limit)
        return false;
    int job = 0;
    while (search->flights[job].configuration)
        job++;
    if (!executor->start(executor->context, test->name, job, configuration, &search->error))
        return false;
    int feature_count = search->domain->model->feature_count;
    search->flights[job].configuration = bitset_new(feature_count);
    bitset_unite(search->flights[job].configuration, configuration, bitset_words(feature_count));
    search->entries[job] = entry;
    search->flying++;
    return true;
}

/* Any job that is under way, for when none will be waited for. */
static int first_flight(const Search *search) {
    int job = 0;
    while (!search->flights[job].configuration)
        job++;
    return job;
}

int search_land(Search *search, int *entry) {
    const Executor *executor = search->executor;
    Exploration *test = search->test;
    int job = search_halted(search) ? -1
                                    : executor->finish(executor->context, test->name,
                                                       search->flights, &search->error);
    bool is_usable = job >= 0 && test->divergence == NO_NODE;
    job = job >= 0 ? job : first_flight(search);
    Run run = search->flights[job];
    search->flights[job] = (Run){0};
    search->flying--;
    *entry = search->entries[job];
    if (!is_usable) {
        run_clear(&run);
        return *entry;
    }
    exploration_add(test, &run);
    return tree_follow(&test->tree, run.configuration);
}

Run *search_arrive(Search *search, int node) {
    const Node *end = tree_node(&search->test->tree, node);
    if (end->kind != NODE_END) {
        search->test->unfinished |= technique_bit(search->technique);
        return NULL;
    }
    Run *run = exploration_run(search->test, end->run);
    run->visitors |= technique_bit(search->technique);
    return run;
}

Run *search_visit(Search *search, const Word *configuration) {
    const Tree *tree = &search->test->tree;
    int node = tree_follow(tree, configuration);
    if (tree_is_open(tree, node) && search_launch(search, configuration, node))
        node = search_land(search, &(int){0});
    return search_arrive(search, node);
}

static bool is_entered(const Search *search, int node) {
    for (int job = 0; search->flying && job < search->executor->jobs; job++)
        if (search->flights[job].configuration && search->entries[job] == node)
            return true;
    return false;
}

void search_prepare_rows(Search *search, const BitMatrix *rows) {
    const Tree *tree = &search->test->tree;
    for (int row = 0; row < rows->rows;) {
        int node = tree_follow(tree, bitmatrix_row(rows, row));
        if (!tree_is_open(tree, node))
            row++;
        else if (!search_has_free_job(search) || is_entered(search, node))
            search_land(search, &node); /* it may turn out to take this row's path */
        else if (!search_launch(search, bitmatrix_row(rows, row++), node))
            break;
    }
    while (search->flying)
        search_land(search, &(int){0});
}

bool search_note_reads(const Run *run, Word *features) {
    bool grew = false;
    for (int i = 0; i < run->reads.count; i++) {
        int feature = literal_variable(run->reads.at[i]);
        grew |= !bitset_has(features, feature);
        bitset_add(features, feature);
    }
    return grew;
}
