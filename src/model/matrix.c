#include "model/matrix.h"

enum { CHUNK_BYTES = 4096 };

int names_find(const Names *names, const char *name) {
    return names->index ? GPOINTER_TO_INT(g_hash_table_lookup(names->index, name)) - 1 : NO_NAME;
}

int names_append(Names *names, const char *name) {
    if (!names->texts)
        names->texts = g_string_chunk_new(CHUNK_BYTES);
    if (names->count == names->capacity) {
        names->capacity = MAX(2 * names->capacity, 16);
        names->at = g_renew(char *, names->at, names->capacity);
    }
    names->at[names->count] = g_string_chunk_insert(names->texts, name);
    return names->count++;
}

int names_intern(Names *names, const char *name) {
    int number = names_find(names, name);
    if (number != NO_NAME)
        return number;
    if (!names->index)
        names->index = g_hash_table_new(g_str_hash, g_str_equal);
    number = names_append(names, name);
    g_hash_table_insert(names->index, names->at[number], GINT_TO_POINTER(number + 1));
    return number;
}

void names_number(Names *names, int count) {
    for (int number = 1; names->count < count; number++) {
        g_autofree char *name = g_strdup_printf("%d", number);
        names_intern(names, name);
    }
}

void names_clear(Names *names) {
    g_clear_pointer(&names->index, g_hash_table_unref);
    g_clear_pointer(&names->texts, g_string_chunk_free);
    g_free(names->at);
    *names = (Names){0};
}

TestMatrix *test_matrix_new(const char *path) {
    TestMatrix *matrix = g_new0(TestMatrix, 1);
    matrix->label = g_path_get_basename(path);
    return matrix;
}

void test_matrix_free(TestMatrix *matrix) {
    if (!matrix)
        return;
    names_clear(&matrix->tests);
    names_clear(&matrix->columns);
    bitmatrix_clear(&matrix->hits);
    bitmatrix_clear(&matrix->ran);
    g_free(matrix->seconds);
    g_free(matrix->failed);
    g_free(matrix->label);
    g_free(matrix);
}

void test_matrix_flip(TestMatrix *matrix) {
    BitMatrix flipped = bitmatrix_transpose(&matrix->hits);
    bitmatrix_clear(&matrix->hits);
    matrix->hits = flipped;
    Names tests = matrix->tests;
    matrix->tests = matrix->columns;
    matrix->columns = tests;
}

TestMatrix *test_matrix_pick(const TestMatrix *matrix, const int *rows, int count) {
    TestMatrix *picked = test_matrix_new(matrix->label);
    picked->hits = bitmatrix_pick(&matrix->hits, rows, count);
    if (test_matrix_is_history(matrix))
        picked->ran = bitmatrix_pick(&matrix->ran, rows, count);
    if (matrix->failed)
        picked->failed = bitset_new(count);
    if (matrix->seconds)
        picked->seconds = g_new(double, count);
    for (int i = 0; i < count; i++) {
        if (rows[i] == NO_NAME)
            g_clear_pointer(&picked->seconds, g_free);
        else if (picked->seconds)
            picked->seconds[i] = matrix->seconds[rows[i]];
        if (rows[i] != NO_NAME && picked->failed)
            bitset_put(picked->failed, i, bitset_has(matrix->failed, rows[i]));
    }
    return picked;
}
