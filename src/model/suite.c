#include "model/suite.h"

TestSuite *suite_new(int feature_count, const char *label) {
    TestSuite *suite = g_new0(TestSuite, 1);
    suite->rows = bitmatrix_new(0, feature_count);
    suite->label = g_strdup(label);
    atomic_init(&suite->references, 1);
    return suite;
}

TestSuite *suite_of_rows(const BitMatrix *rows, const char *label) {
    TestSuite *suite = suite_new(rows->columns, label);
    bitmatrix_clear(&suite->rows);
    suite->rows = bitmatrix_copy(rows);
    return suite;
}

TestSuite *suite_ref(TestSuite *suite) {
    if (suite)
        suite->references++;
    return suite;
}

void suite_unref(TestSuite *suite) {
    if (!suite || --suite->references > 0)
        return;
    bitmatrix_clear(&suite->rows);
    g_free(suite->results);
    g_free(suite->label);
    g_free(suite->former_order);
    g_free(suite);
}

TestSuite *suite_pick(const TestSuite *suite, const int *rows, int count, const char *label) {
    TestSuite *picked = suite_new(suite->rows.columns, label);
    if (suite->results)
        picked->results = g_new(RowResult, count);
    for (int i = 0; i < count; i++) {
        bitmatrix_add_row(&picked->rows, bitmatrix_row(&suite->rows, rows[i]));
        if (suite->results)
            picked->results[i] = suite->results[rows[i]];
    }
    return picked;
}
