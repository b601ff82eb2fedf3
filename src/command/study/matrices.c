/* A study of ordinary tests: reads its files, and matches their tests up by name. */
#include "command/study/study.h"

#include "base/error.h"
#include "base/text.h"
#include "formats/matrices.h"

static const char *either_option(const Request *request, const char *option, const char *other) {
    return request_text(request, option, request_text(request, other, NULL));
}

bool study_open_matrices(Study *study, const Request *request, GError **error) {
    const char *order = request_text(request, "order", NULL);
    const char *coverage = request_text(request, "matrix", NULL);
    const char *history = either_option(request, "history", "results");
    const char *faults = either_option(request, "fault-matrix", "faults");
    if (!order && !coverage && !history && !faults)
        return error_set(error, ERROR_INPUT, "%s needs MODEL and SUITE, or --matrix FILE",
                         request->command->name);
    if (request_has(request, "severity") || request_has(request, "weight"))
        return error_set(error, ERROR_INPUT, "only the faults of a model have severities");
    study->order_lines = g_array_new(false, false, sizeof(int));
    if ((order && !(study->order_file = test_order_read(order, study->order_lines, error))) ||
        (coverage && !(study->coverage_file = coverage_matrix_read(coverage, error))) ||
        (history && !(study->history_file = fault_matrix_read(history, error))) ||
        (faults && !(study->faults_file = fault_matrix_read(faults, error))))
        return false;
    if (!history && faults && test_matrix_is_history(study->faults_file))
        study->history_file = g_steal_pointer(&study->faults_file);
    if (!study->history_file && coverage && test_matrix_is_history(study->coverage_file))
        study->history_file = g_steal_pointer(&study->coverage_file);
    if (study->coverage_file && test_matrix_is_history(study->coverage_file))
        return error_at(error, coverage, 1, "this is a history of runs, not coverage");
    study->faults_are_history = study->faults_file && !g_strcmp0(history, faults);
    return true;
}

static bool shares_a_name(const Names *a, const Names *b) {
    for (int i = 0; i < a->count; i++)
        if (names_find(b, a->at[i]) != NO_NAME)
            return true;
    return false;
}

/* Where two files share no name, one of them may go by position. */
static int row_by_position(const Study *study, const TestMatrix *file, const char *name) {
    guint64 number = 0;
    if (!file->partial &&
        g_ascii_string_to_unsigned(name, 10, 1, (guint64)file->tests.count, &number, NULL))
        return (int)number - 1;
    int position = study->coverage_file ? names_find(&study->coverage_file->tests, name) : NO_NAME;
    g_autofree char *digits = g_strdup_printf("%d", position + 1);
    return position == NO_NAME ? NO_NAME : names_find(&file->tests, digits);
}

static bool refuse_stranger(const Study *study, const Request *request, const TestMatrix *file,
                            int test, GError **error) {
    Nearest nearest = {.wanted = study->names.at[test]};
    for (int row = 0; row < file->tests.count; row++)
        nearest_offer(&nearest, file->tests.at[row]);
    return error_at(error, either_option(request, "order", "matrix"),
                    study->order_file ? g_array_index(study->order_lines, int, test) : 0,
                    "%s has no test '%s'; the nearest is '%s'", file->label, nearest.wanted,
                    nearest.best);
}

/* The file's rows for the study's tests. A test that it lacks is an error if it is `needed` to
 * list them all. With a report, warns of rows that hit something and are left out. */
static TestMatrix *match_tests(const Study *study, const Request *request, TestMatrix *file,
                               bool needed, Report *report, GError **error) {
    const Names *names = &study->names;
    if (!file->partial && !file->seconds && !file->failed && !shares_a_name(names, &file->tests) &&
        names_find(&file->columns, "1") == NO_NAME && shares_a_name(names, &file->columns))
        test_matrix_flip(file);
    bool by_name = shares_a_name(names, &file->tests);
    g_autofree int *rows = g_new(int, names->count);
    g_autofree Word *matched = bitset_new(file->tests.count);
    for (int test = 0; test < names->count; test++) {
        rows[test] = by_name ? names_find(&file->tests, names->at[test])
                             : row_by_position(study, file, names->at[test]);
        if (rows[test] != NO_NAME)
            bitset_add(matched, rows[test]);
        else if (needed && !file->partial && !refuse_stranger(study, request, file, test, error))
            return NULL;
    }
    int left_out = 0;
    const char *example = NULL;
    for (int row = file->tests.count - 1; report && row >= 0; row--) {
        if (!bitset_has(matched, row) &&
            bitset_count(bitmatrix_row(&file->hits, row), file->hits.words) > 0) {
            left_out++;
            example = file->tests.at[row];
        }
    }
    if (left_out > 0)
        report_note(report, STYLE_WARNING, "%s names %d test%s that %s lacks, such as '%s'.",
                    file->label, left_out, text_plural(left_out), study->label, example);
    return test_matrix_pick(file, rows, names->count);
}

/* GZoltar's verdicts are a history of one run. */
static TestMatrix *past_of_verdicts(const TestMatrix *coverage) {
    TestMatrix *past = test_matrix_new(coverage->label);
    past->hits = bitmatrix_new(coverage->hits.rows, 1);
    for (int test = 0; test < coverage->hits.rows; test++)
        bitset_put(bitmatrix_row(&past->hits, test), 0, bitset_has(coverage->failed, test));
    return past;
}

static const TestMatrix *listing_file(const Study *study) {
    if (study->order_file || study->coverage_file)
        return study->order_file ? study->order_file : study->coverage_file;
    return study->faults_file ? study->faults_file : study->history_file;
}

/* `cycle` is negative, or the one cycle of a CI history whose tests are wanted. */
static bool take_tests(Study *study, const Request *request, int cycle, Report *report,
                       GError **error) {
    const TestMatrix *list = listing_file(study);
    names_clear(&study->names);
    for (int row = 0; row < list->tests.count; row++)
        if (cycle < 0 || !test_matrix_is_history(list) ||
            bitset_has(bitmatrix_row(&list->ran, row), cycle))
            names_intern(&study->names, list->tests.at[row]);
    study->label = list->label;
    g_clear_pointer(&study->coverage, test_matrix_free);
    g_clear_pointer(&study->past, test_matrix_free);
    if (study->coverage_file &&
        !(study->coverage = match_tests(study, request, study->coverage_file, true, NULL, error)))
        return false;
    if (study->history_file)
        study->past = match_tests(study, request, study->history_file, false, report, NULL);
    else if (study->coverage && study->coverage->failed)
        study->past = past_of_verdicts(study->coverage);

    study->subject = (Subject){.count = study->names.count, .past = study->past};
    if (study->coverage) {
        study->subject.traits = &study->coverage->hits;
        study->subject.seconds = study->coverage->seconds;
    }
    if (study->past) {
        study->history_label = study->past->label;
        study->subject.past_columns = study->past->hits.columns;
        if (!study->subject.seconds)
            study->subject.seconds = study->past->seconds;
    }
    return true;
}

const TestMatrix *study_replayed(const Study *study) {
    const TestMatrix *history = study->history_file;
    return !study->faults_file && history && test_matrix_is_history(history) ? history : NULL;
}

bool study_replay(Study *study, const Request *request, int cycle, GError **error) {
    if (!take_tests(study, request, cycle, NULL, error))
        return false;
    g_assert(study->past);
    study->subject.past_columns = cycle;
    study->history_label = "earlier cycles";
    g_auto(Ints) failed = {0};
    for (int test = 0; test < study->subject.count; test++)
        if (bitset_has(bitmatrix_row(&study->past->hits, test), cycle))
            ints_push(&failed, test);
    goal_clear(&study->faults);
    study->faults.hits = bitmatrix_new(study->subject.count, failed.count);
    for (int fault = 0; fault < failed.count; fault++)
        bitset_add(bitmatrix_row(&study->faults.hits, failed.at[fault]), fault);
    g_free(study->faults_label);
    study->faults_label = g_strconcat("cycle ", study->history_file->columns.at[cycle], NULL);
    return true;
}

static bool replay_chosen_cycle(Study *study, const Request *request, GError **error) {
    const TestMatrix *history = study->history_file;
    const char *wanted = request_text(request, "cycle", NULL);
    int cycle = wanted ? names_find(&history->columns, wanted) : NO_NAME;
    if (wanted && cycle == NO_NAME)
        return error_set(error, ERROR_INPUT, "%s has no cycle '%s'; they go from %s to %s",
                         history->label, wanted, history->columns.at[0],
                         history->columns.at[history->columns.count - 1]);
    g_autofree Word *failing = goal_reachable(&(Goal){.hits = history->hits});
    for (int column = 0; !wanted && column < history->hits.columns; column++)
        if (bitset_has(failing, column))
            cycle = column;
    if (cycle == NO_NAME || !bitset_has(failing, cycle))
        return error_set(error, ERROR_INPUT, "no test failed in %s%s, so there is nothing to score",
                         wanted ? "that cycle of " : "", history->label);
    return study_replay(study, request, cycle, error);
}

bool study_load_matrices(Study *study, const Request *request, bool scored, Report *report,
                         GError **error) {
    if (scored && study_replayed(study))
        return replay_chosen_cycle(study, request, error);
    if (scored && !study->faults_file)
        return error_set(error, ERROR_INPUT, "there are no faults: give --fault-matrix FILE");
    if (scored && listing_file(study)->partial)
        return error_set(error, ERROR_INPUT,
                         "%s names only the tests that find a fault; list them all with --order "
                         "FILE or --matrix FILE",
                         study->faults_file->label);
    if (!take_tests(study, request, -1, report, error))
        return false;
    if (!scored)
        return true;
    g_autoptr(TestMatrix) found =
        match_tests(study, request, study->faults_file, true, report, error);
    if (!found)
        return false;
    study->faults = goal_of_matrix(&found->hits);
    study->faults_label = g_strdup(found->label);
    if (!study->subject.seconds)
        study->subject.seconds = study->seconds = g_steal_pointer(&found->seconds);
    return true;
}

bool study_read_finders(const Study *study, const Request *request, const char *path, Goal *goal,
                        Report *report, GError **error) {
    if (study->subject.model)
        return error_set(error, ERROR_INPUT, "%s is about ordinary tests: give no MODEL", path);
    g_autoptr(TestMatrix) file = fault_matrix_read(path, error);
    g_autoptr(TestMatrix) found =
        file ? match_tests(study, request, file, true, report, error) : NULL;
    if (found)
        *goal = goal_of_matrix(&found->hits);
    return found;
}
