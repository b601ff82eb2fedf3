#include "count/hubs.h"

#include "count/decomposition.h"

enum { LONGEST_CLIQUE = 8 };

typedef struct {
    const Problem *problem;
    Decomposition decomposition;
    int width;
    int *occurrences; /* per literal */
    Word *taken;      /* vertices */
    Ints wide_bags;
} Hunt;

static int *count_occurrences(const Problem *problem) {
    int *occurrences = g_new0(int, 2 * (size_t)problem->variable_count);
    for (int i = 0; i < problem->pairs.count; i++)
        occurrences[problem->pairs.at[i]]++;
    for (int c = 0; c < problem->conditions.count; c++) {
        const Condition *condition = &problem->conditions.at[c];
        for (int i = 0; i < condition->size; i++) {
            Literal member = problem_members(problem, condition)[i];
            occurrences[condition->kind == CONDITION_CLAUSE ? member : literal_not(member)]++;
        }
    }
    return occurrences;
}

static Literal likelier(const Hunt *hunt, int variable) {
    const int *occurrences = &hunt->occurrences[literal_of(variable, true)];
    return literal_of(variable, occurrences[0] >= occurrences[1]);
}

/* Adds the bag's excess width to the blame of each vertex in it. False if it has none. */
static bool blame_bag(const Hunt *hunt, int bag, double *blame) {
    const int *first = hunt->decomposition.bag_items.at + hunt->decomposition.bag_starts.at[bag];
    const int *end = hunt->decomposition.bag_items.at + hunt->decomposition.bag_starts.at[bag + 1];
    int excess = -1 - hunt->width;
    for (const int *vertex = first; vertex < end; vertex++)
        excess += !bitset_has(hunt->taken, *vertex);
    for (const int *vertex = first; excess > 0 && vertex < end; vertex++)
        blame[*vertex] += excess;
    return excess > 0;
}

/* The variable that is most to blame, weighed by how lopsided it looks; 0 if none is. */
static int next_hub(Hunt *hunt) {
    g_autofree double *blame = g_new0(double, hunt->decomposition.vertex_count);
    int kept = 0;
    for (int i = 0; i < hunt->wide_bags.count; i++)
        if (blame_bag(hunt, hunt->wide_bags.at[i], blame))
            hunt->wide_bags.at[kept++] = hunt->wide_bags.at[i];
    hunt->wide_bags.count = kept;
    int hub = 0;
    for (int variable = 1; variable < hunt->problem->variable_count; variable++) {
        if (blame[variable] == 0 || bitset_has(hunt->taken, variable))
            continue;
        blame[variable] *= 1 + hunt->occurrences[likelier(hunt, variable)];
        if (blame[variable] > blame[hub])
            hub = variable;
    }
    return hub;
}

Literals hubs_find(const Problem *problem, int width, const Task *task) {
    Hunt hunt = {
        .problem = problem,
        .decomposition = decomposition_new(problem, LONGEST_CLIQUE, 0, task),
        .width = width,
        .occurrences = count_occurrences(problem),
        .taken = bitset_new(problem->variable_count + problem->conditions.count),
    };
    for (int bag = 0; bag < hunt.decomposition.eliminated.count; bag++)
        ints_push(&hunt.wide_bags, bag);
    Literals hubs = {0};
    for (int hub; !task_cancelled(task) && (hub = next_hub(&hunt)) > 0;) {
        bitset_add(hunt.taken, hub);
        ints_push(&hubs, likelier(&hunt, hub));
    }
    decomposition_clear(&hunt.decomposition);
    g_free(hunt.occurrences);
    g_free(hunt.taken);
    ints_clear(&hunt.wide_bags);
    return hubs;
}
