/* A matrix as a table of 0 and 1. The header, the column of names and a column of run times are
 * each optional; a first heading such as "fault" says that the tests are the columns. */
#include "formats/matrix_readers.h"

#include <string.h>

#include "base/error.h"

typedef enum { MARK_OTHER, MARK_BLANK, MARK_NO, MARK_YES } Mark;

static const char *const TEST_HEADINGS[] = {"test",      "tests", "test name", "test id",
                                            "test case", "name",  "id",        NULL};
static const char *const OTHER_HEADINGS[] = {"fault",     "faults",      "bug",     "mutant",
                                             "component", "requirement", "element", NULL};

typedef struct {
    const Sheet *sheet;
    int first_column; /* 1 after a column of names */
    int width;
    int time_column;
    bool writes_zeros; /* so that a blank cell is a slip, not a zero */
} Layout;

static Mark mark_of(const char *cell) {
    static const char *const words[][2] = {{"0", "1"},       {"false", "true"}, {"no", "yes"},
                                           {"0.0", "1.0"},   {"0,0", "1,0"},    {"0.00", "1.00"},
                                           {"0,00", "1,00"}, {"-", "x"}};
    if (!*cell)
        return MARK_BLANK;
    if (!cell[1] && (*cell == '0' || *cell == '1'))
        return *cell == '1' ? MARK_YES : MARK_NO;
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        for (int yes = 0; yes < 2; yes++)
            if (!g_ascii_strcasecmp(cell, words[i][yes]))
                return yes ? MARK_YES : MARK_NO;
    return MARK_OTHER;
}

static int count_marks(const SheetRow *row, Mark mark) {
    int count = 0;
    for (int column = 1; column < row->count; column++)
        count += mark_of(row->cells[column]) == mark;
    return count;
}

static bool holds_only_marks(const Sheet *sheet, int column) {
    for (int row = 0; row < sheet->row_count; row++)
        if (mark_of(sheet_cell(&sheet->rows[row], column)) == MARK_OTHER)
            return false;
    return true;
}

static bool opens_with(const SheetRow *row, const char *const *headings) {
    SheetRow first = {row->cells, MIN(row->count, 1), row->line};
    return matrix_find_column(&first, headings) == 0;
}

bool matrix_is_table(const Sheet *sheet) {
    int64_t marks = 0;
    int64_t others = 0;
    for (int row = MIN(1, sheet->row_count - 1); row >= 0 && row < sheet->row_count; row++) {
        marks += count_marks(&sheet->rows[row], MARK_YES) + count_marks(&sheet->rows[row], MARK_NO);
        others += count_marks(&sheet->rows[row], MARK_OTHER);
    }
    return marks > others || (marks > 0 && opens_with(&sheet->rows[0], TEST_HEADINGS));
}

/* One odd cell among marks is a slip in a row of data. */
static bool is_header(const SheetRow *row) {
    return !*sheet_cell(row, 0) || opens_with(row, TEST_HEADINGS) ||
           opens_with(row, OTHER_HEADINGS) ||
           count_marks(row, MARK_OTHER) >=
               MAX(count_marks(row, MARK_YES) + count_marks(row, MARK_NO), 1);
}

static Layout layout_of(const Sheet *sheet) {
    const SheetRow *header = &sheet->header;
    Layout layout = {.sheet = sheet, .width = header->count};
    for (int row = 0; row < sheet->row_count; row++) {
        layout.width = MAX(layout.width, sheet->rows[row].count);
        layout.writes_zeros = layout.writes_zeros || count_marks(&sheet->rows[row], MARK_NO) > 0;
    }
    int time = matrix_find_column(header, MATRIX_TIME_HEADINGS);
    bool timed = time != NO_COLUMN &&
                 (time == sheet_column(header, "seconds") || !holds_only_marks(sheet, time));
    layout.time_column = timed ? time : NO_COLUMN;

    bool labelled = header->count > 0 && (!*header->cells[0] || opens_with(header, TEST_HEADINGS) ||
                                          opens_with(header, OTHER_HEADINGS));
    int names = 0;
    for (int row = 0; row < sheet->row_count; row++)
        names += mark_of(sheet_cell(&sheet->rows[row], 0)) == MARK_OTHER;
    layout.first_column = layout.time_column != 0 && (labelled || 2 * names >= sheet->row_count);
    return layout;
}

static bool read_row(TestMatrix *matrix, const Layout *layout, int index, GError **error) {
    const Sheet *sheet = layout->sheet;
    const SheetRow *row = &sheet->rows[index];
    if (layout->first_column > 0 &&
        !matrix_add_name(&matrix->tests, sheet_cell(row, 0), "row", sheet->path, row->line, error))
        return false;
    for (int column = layout->first_column, bit = 0; column < layout->width; column++) {
        if (column == layout->time_column)
            continue;
        Mark mark = mark_of(sheet_cell(row, column));
        if (mark == MARK_OTHER || (mark == MARK_BLANK && layout->writes_zeros))
            return error_at(error, sheet->path, row->line, "column %d holds '%s'; write 0 or 1",
                            column + 1, sheet_cell(row, column));
        bitset_put(bitmatrix_row(&matrix->hits, index), bit++, mark == MARK_YES);
    }
    return !matrix->seconds ||
           matrix_read_seconds(sheet, row, layout->time_column, &matrix->seconds[index], error);
}

bool matrix_read_table(TestMatrix *matrix, Sheet *sheet, GError **error) {
    int top = sheet_find_header(sheet, NULL, NULL);
    if ((top != 0 || is_header(&sheet->rows[0])) && !sheet_take_header(sheet, top, error))
        return false;
    const SheetRow *header = &sheet->header;
    Layout layout = layout_of(sheet);
    bool timed = layout.time_column != NO_COLUMN;
    if (!matrix_allocate(matrix, sheet->row_count,
                         MAX(layout.width - layout.first_column - timed, 0), sheet->path, error))
        return false;
    if (timed)
        matrix->seconds = g_new(double, sheet->row_count);
    for (int column = layout.first_column; column < header->count; column++)
        if (column != layout.time_column &&
            !matrix_add_name(&matrix->columns, header->cells[column], "column", sheet->path,
                             header->line, error))
            return false;
    for (int row = 0; row < sheet->row_count; row++)
        if (!read_row(matrix, &layout, row, error))
            return false;
    if (!timed && opens_with(header, OTHER_HEADINGS))
        test_matrix_flip(matrix);
    return true;
}
