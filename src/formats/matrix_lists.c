/* Matrices as lists: `[test:] component component ...` and `fault: test test ...`. */
#include "formats/matrix_readers.h"

#include <string.h>

#include "base/error.h"
#include "base/ints.h"

/* Items are nearly always small numbers, which are looked up by value rather than hashed. */
enum { DIRECT_DIGITS = 6, DIRECT_NUMBERS = 1000 * 1000 };

typedef struct {
    TestMatrix *matrix;
    int *column_of_number; /* the column plus one; 0 for a number not met yet */
    Ints items;            /* the columns of every row, one row after another */
    Ints row_ends;
} Lists;

static bool is_separator(char c) {
    return c == ' ' || c == '\t' || c == ',' || c == ';';
}

/* A method's signature is one item, commas and all. */
static char *item_end(char *item) {
    for (int depth = 0; *item && (depth > 0 || !is_separator(*item)); item++)
        depth += (*item == '(') - (*item == ')');
    return item;
}

static int intern(Lists *lists, char *item, char *end) {
    char after = *end;
    *end = '\0';
    int column = names_intern(&lists->matrix->columns, item);
    *end = after;
    return column;
}

static void read_items(Lists *lists, char *item) {
    while (*item && lists->matrix->columns.count <= LIMIT_MATRIX_SIDE) {
        if (is_separator(*item)) {
            item++;
            continue;
        }
        int number = 0;
        char *end = item;
        for (; *end >= '0' && *end <= '9' && end - item < DIRECT_DIGITS; end++)
            number = 10 * number + (*end - '0');
        if (*item == '0' || (*end && !is_separator(*end))) {
            end = item_end(item);
            ints_push(&lists->items, intern(lists, item, end));
        } else {
            if (!lists->column_of_number[number])
                lists->column_of_number[number] = intern(lists, item, end) + 1;
            ints_push(&lists->items, lists->column_of_number[number] - 1);
        }
        item = end;
    }
    ints_push(&lists->row_ends, lists->items.count);
}

/* The colon that ends a name. One inside a word, as in `parse.c:12`, is taken only when the line
 * must have a name and has no other. */
static char *find_colon(char *line, bool required) {
    char *first = strchr(line, ':');
    for (char *colon = first; colon; colon = strchr(colon + 1, ':'))
        if (!colon[1] || is_separator(colon[1]))
            return colon;
    return required ? first : NULL;
}

static bool read_lines(Lists *lists, const char *path, char *text, bool of_faults, GError **error) {
    Names *rows = &lists->matrix->tests;
    const char *what = of_faults ? "fault" : "test";
    Lines lines = {g_strchomp(text), 0};
    int blanks = 0;
    for (char *line; (line = lines_next(&lines));) {
        blanks += !*line;
        if (!*line || (line[0] == '#' && (!line[1] || line[1] == ' ')))
            continue;
        char *colon = find_colon(line, of_faults);
        if (!colon && (of_faults || rows->count > 0))
            return error_at(error, path, lines.number, "expected '%s: %s ...'", what,
                            of_faults ? "test test" : "component component");
        if (colon && rows->count < lists->row_ends.count)
            return error_at(error, path, lines.number,
                            "this test has a name and those above have none; name all or none");
        if (colon) {
            *colon = '\0';
            if (!matrix_add_name(rows, g_strchomp(line), what, path, lines.number, error))
                return false;
        }
        /* Where tests go by their line, a blank line is one that covers nothing. */
        for (; !colon && blanks > 0; blanks--)
            ints_push(&lists->row_ends, lists->items.count);
        read_items(lists, colon ? colon + 1 : line);
    }
    return true;
}

bool matrix_read_lists(TestMatrix *matrix, const char *path, char *text, bool of_faults,
                       GError **error) {
    Lists lists = {.matrix = matrix, .column_of_number = g_new0(int, DIRECT_NUMBERS)};
    bool read = read_lines(&lists, path, text, of_faults, error) &&
                matrix_allocate(matrix, lists.row_ends.count, matrix->columns.count, path, error);
    for (int row = 0, item = 0; read && row < lists.row_ends.count; row++)
        for (Word *hits = bitmatrix_row(&matrix->hits, row); item < lists.row_ends.at[row]; item++)
            bitset_add(hits, lists.items.at[item]);
    if (read && of_faults) {
        test_matrix_flip(matrix);
        matrix->partial = true;
    }
    g_free(lists.column_of_number);
    ints_clear(&lists.items);
    ints_clear(&lists.row_ends);
    return read;
}
