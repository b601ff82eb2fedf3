#include "command/study/study.h"

#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "formats/formats.h"
#include "suite/coverage.h"

bool study_open(Study *study, Request *request, GError **error) {
    if (!request->model)
        return study_open_matrices(study, request, error);
    study->subject.model = request->model;
    study->subject.history = request_history(request, NULL);
    study->history_label = study->subject.history ? study->subject.history->label : NULL;
    const char *path = request_text(request, "results", NULL);
    if (path && !(study->results = suite_read(request->model, path, error)))
        return false;
    if (path && !study->results->results)
        return error_at(error, path, 1, "no outcomes here; give the CSV that `splex run` writes");
    study->subject.results = study->results;
    return study_weigh_severities(study, request, error);
}

void study_set_suite(Study *study, TestSuite *suite) {
    suite_ref(suite);
    suite_unref(study->suite);
    study->suite = suite;
    study->label = suite->label;
    g_clear_pointer(&study->seconds, g_free);
    bool timed = suite->results != NULL;
    double total = 0;
    for (int row = 0; timed && row < suite->rows.rows; row++) {
        timed = suite->results[row].outcome != OUTCOME_UNTESTED;
        total += suite->results[row].seconds;
    }
    if (timed && total > 0) {
        study->seconds = g_new(double, suite->rows.rows);
        for (int row = 0; row < suite->rows.rows; row++)
            study->seconds[row] = suite->results[row].seconds;
    }
    study->subject.count = suite->rows.rows;
    study->subject.traits = &suite->rows;
    study->subject.seconds = study->seconds;
    if (!study->results)
        study->subject.results = suite->results ? suite : NULL;
}

/* The same faults may come under two names, as a file and as a version of the model. */
static bool share_faults(const Model *model, const FaultTable *a, const FaultTable *b) {
    g_autoptr(GPtrArray) versions = faults_versions(a);
    for (int i = 0; i < b->count; i++)
        if (b->at[i].version &&
            g_ptr_array_find_with_equal_func(versions, b->at[i].version, g_str_equal, NULL))
            return true;
    g_autofree int64_t *in_a = faults_per_feature(a, model->feature_count);
    g_autofree int64_t *in_b = faults_per_feature(b, model->feature_count);
    return faults_total(a) == faults_total(b) &&
           !memcmp(in_a, in_b, (size_t)model->feature_count * sizeof *in_a);
}

void study_score(Study *study, const FaultTable *faults) {
    goal_clear(&study->faults);
    g_free(study->faults_label);
    study->faults = goal_of_faults(&study->suite->rows, faults);
    study->faults_label = g_strdup(faults->label);
    study->faults_are_history = share_faults(study->subject.model, faults, study->subject.history);
}

bool study_load(Study *study, Request *request, bool scored, Report *report, GError **error) {
    if (!study->subject.model)
        return study_load_matrices(study, request, scored, report, error);
    g_autoptr(TestSuite) suite = request_suite(request, 0, error);
    if (!suite)
        return false;
    if (suite->rows.rows == 0)
        return error_set(error, ERROR_INPUT, "%s has no rows", suite->label);
    study_set_suite(study, suite);
    const FaultTable *faults = scored ? request_faults(request, error) : NULL;
    if (faults)
        study_score(study, faults);
    return faults || !scored;
}

bool study_domain(const Request *request, Domain *domain, GError **error) {
    *domain = (Domain){.model = request->model,
                       .logic = revision_logic(request->snapshot.revision, error),
                       .decisions = &request->snapshot.decisions,
                       .megabytes = revision_megabytes(request->snapshot.revision)};
    return domain->logic;
}

Word *study_invalid_rows(const Study *study, const Request *request, const char *consequence,
                         Report *report, GError **error) {
    if (!study->suite)
        return bitset_new(study->subject.count);
    Domain domain;
    g_autoptr(GArray) flaws = NULL;
    if (!study_domain(request, &domain, error) ||
        !(flaws = coverage_flaws(&domain, &study->suite->rows, request->task, error)))
        return NULL;
    Word *invalid = bitset_new(study->subject.count);
    for (guint i = 0; i < flaws->len; i++)
        bitset_add(invalid, g_array_index(flaws, RowFlaw, i).row);
    if (flaws->len > 0)
        report_note(report, STYLE_WARNING,
                    "Invalid under the model and decisions: %u row%s, from row %d on; %s. "
                    "`coverage` says why.",
                    flaws->len, text_plural(flaws->len), g_array_index(flaws, RowFlaw, 0).row + 1,
                    consequence);
    return invalid;
}

Names study_list(const Request *request, const char *option, const char *fallback) {
    Names names = {0};
    const char *const fallbacks[] = {fallback, NULL};
    const char *const *lists =
        request_has(request, option) ? request_texts(request, option) : fallbacks;
    for (; *lists; lists++) {
        g_auto(GStrv) words = g_strsplit(*lists, ",", -1);
        for (char **word = words; *word; word++)
            if (*g_strstrip(*word))
                names_intern(&names, *word);
    }
    return names;
}

const char *study_source(const Study *study, const Strategy *strategy) {
    if (strategy_uses_failures(strategy) && study->subject.results)
        return study->subject.results->label;
    bool informed = strategy_uses_faults(strategy) || strategy_uses_failures(strategy);
    return informed ? study->history_label : NULL;
}

char *study_describe_order(const Study *study, const Strategy *strategy, const char *name) {
    const char *source = study_source(study, strategy);
    bool weighed = study->severities && strategy_uses_faults(strategy);
    bool is_adjective = !g_ascii_strcasecmp(name, "weighted");
    if (!source)
        return g_strdup(name);
    return g_strconcat(name, is_adjective ? " by " : " of ", weighed ? "severity in " : "", source,
                       NULL);
}

void study_note_hindsight(const Study *study, const char *name, Report *report) {
    report_note(report, STYLE_WARNING,
                "The faults of %s both order (%s) and score the tests, which flatters that order.",
                study->faults_label, name);
}

void study_caveats(const Study *study, const Strategy *strategy, const char *name, Report *report) {
    if (study->faults_are_history && study_source(study, strategy) &&
        study_source(study, strategy) == study->history_label)
        study_note_hindsight(study, name, report);
    if (strategy_is_sampled(strategy))
        report_note(report, STYLE_DIM, "With so many features, %s goes by a sample of the pairs.",
                    name);
}

char *study_test_name(const Study *study, int test) {
    return study->suite ? g_strdup_printf("%d", test + 1) : g_strdup(study->names.at[test]);
}

void study_deliver(const Study *study, const int *tests, int count, const char *label,
                   Report *report) {
    if (study->suite) {
        report->suite = suite_pick(study->suite, tests, count, label);
        return;
    }
    report->bare = g_string_new(NULL);
    for (int i = 0; i < count; i++) {
        g_autofree char *name = text_printable(study->names.at[tests[i]], false);
        g_string_append_printf(report->bare, "%s\n", name);
    }
}

void study_clear(Study *study) {
    goal_clear(&study->faults);
    g_free(study->faults_label);
    suite_unref(study->suite);
    suite_unref(study->results);
    g_free(study->seconds);
    g_free(study->severities);
    names_clear(&study->names);
    g_clear_pointer(&study->order_lines, g_array_unref);
    TestMatrix *matrices[] = {study->order_file,  study->coverage_file, study->history_file,
                              study->faults_file, study->coverage,      study->past};
    for (size_t i = 0; i < G_N_ELEMENTS(matrices); i++)
        test_matrix_free(matrices[i]);
    *study = (Study){0};
}
