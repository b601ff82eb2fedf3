#include <string.h>

#include "base/error.h"
#include "formats/configuration.h"
#include "formats/sheet.h"
#include "formats/suite_readers.h"

enum { HEADINGS_TO_TRY = 8 };

typedef struct {
    const Model *model;
    const Sheet *sheet;
    int *features;  /* per column, or NO_FEATURE */
    Word *unlisted; /* the features without a column */
    char open_mark; /* what stands for neither on nor off, beside an empty cell */
    GError **error;
} Reader;

static bool is_header(const SheetRow *row, const void *model) {
    int known = 0;
    for (int c = 0; c < MIN(row->count, HEADINGS_TO_TRY); c++)
        known += configuration_find_feature(model, row->cells[c], NULL) != NO_FEATURE;
    return known >= MIN(2, ((const Model *)model)->feature_count);
}

static bool holds_only_states(const Sheet *sheet, int column) {
    for (int r = 0; r < sheet->row_count; r++)
        if (configuration_state_of(sheet_cell(&sheet->rows[r], column)) == STATE_UNREADABLE)
            return false;
    return true;
}

/* The columns that number or name the rows, and those that splex adds. A feature may be called the
 * same, in which case its own column comes later. */
static bool is_label_column(const Reader *reader, int column) {
    static const char *const labels[] = {"",      "#",   "configuration", "config", "id",
                                         "group", "row", "test",          "name",   NULL};
    const SheetRow *header = &reader->sheet->header;
    const char *heading = header->cells[column];
    bool is_feature = model_find(reader->model, heading) != NO_FEATURE;
    if (g_ascii_strncasecmp(heading, "splex:", strlen("splex:")) == 0)
        return !is_feature;
    g_autofree char *lower = g_ascii_strdown(heading, -1);
    if (column > 1 || !g_strv_contains(labels, lower))
        return false;
    int feature = model_resolve(reader->model, heading, NULL);
    for (int c = column + 1; feature != NO_FEATURE && c < header->count; c++)
        if (model_find(reader->model, header->cells[c]) == feature)
            return true;
    return feature == NO_FEATURE;
}

static bool map_columns(Reader *reader) {
    const Sheet *sheet = reader->sheet;
    const Model *model = reader->model;
    bitset_fill(reader->unlisted, model->feature_count);
    for (int c = 0; c < sheet->header.count; c++) {
        reader->features[c] = NO_FEATURE;
        const char *heading = sheet->header.cells[c];
        if (is_label_column(reader, c))
            continue;
        int feature = configuration_find_feature(model, heading, NULL);
        /* A column of remarks is harmless; one of ons and offs is a misspelt feature. */
        if (feature == NO_FEATURE && !holds_only_states(sheet, c))
            continue;
        if (feature == NO_FEATURE) {
            model_resolve(model, heading, reader->error);
            return error_locate(reader->error, sheet->path, sheet->header.line);
        }
        if (!bitset_has(reader->unlisted, feature))
            return error_at(reader->error, sheet->path, sheet->header.line, "'%s' has two columns",
                            model->features[feature].name);
        bitset_remove(reader->unlisted, feature);
        reader->features[c] = feature;
    }
    if (bitset_count(reader->unlisted, bitset_words(model->feature_count)) == model->feature_count)
        return error_at(reader->error, sheet->path, sheet->header.line,
                        "a suite starts with a header of feature names, and this row has none");
    return true;
}

static bool has_cell(const Reader *reader, char mark) {
    for (int r = 0; r < reader->sheet->row_count; r++) {
        const SheetRow *row = &reader->sheet->rows[r];
        for (int c = 0; c < row->count; c++)
            if (*row->cells[c] == mark && reader->features[c] != NO_FEATURE)
                return true;
    }
    return false;
}

/* Among FeatureIDE's + and -, a 0 is open; among 1 and 0, a - is. */
static char find_open_mark(const Reader *reader) {
    if (has_cell(reader, '+') || (!has_cell(reader, '1') && has_cell(reader, '-')))
        return '0';
    return has_cell(reader, '0') ? '-' : '\0';
}

static bool read_row(const Reader *reader, const SheetRow *row, Word *on, Word *open) {
    const Sheet *sheet = reader->sheet;
    const Model *model = reader->model;
    int words = bitset_words(model->feature_count);
    memcpy(open, reader->unlisted, (size_t)words * sizeof *open);
    for (int c = 0; c < sheet->header.count; c++) {
        int feature = reader->features[c];
        if (feature == NO_FEATURE)
            continue;
        const char *cell = sheet_cell(row, c);
        bool is_open = !*cell || (*cell == reader->open_mark && !cell[1]);
        State state = is_open ? STATE_OPEN : configuration_state_of(cell);
        if (state == STATE_UNREADABLE)
            return error_at(reader->error, sheet->path, row->line,
                            "'%s' under '%s' is neither 1 nor 0", cell, sheet->header.cells[c]);
        if (state != STATE_OFF)
            bitset_add(state == STATE_ON ? on : open, feature);
    }
    int left = configuration_complete(model, on, open);
    if (left == NO_FEATURE)
        return true;
    return error_at(reader->error, sheet->path, row->line,
                    "this row does not say whether '%s' is on; %s", model->features[left].name,
                    bitset_has(reader->unlisted, left) ? "add a column for it"
                    : reader->open_mark == '0'         ? "give it + or -"
                                                       : "give it 1 or 0");
}

static bool read_result(const Sheet *sheet, const SheetRow *row, int outcomes, int times,
                        RowResult *result, GError **error) {
    static const char *const failures[] = {"failed", "crashed", "timeout", NULL};
    g_autofree char *outcome = g_ascii_strdown(sheet_cell(row, outcomes), -1);
    if (g_str_equal(outcome, "passed"))
        result->outcome = OUTCOME_PASSED;
    else if (g_strv_contains(failures, outcome))
        result->outcome = OUTCOME_FAILED;
    else if (*outcome && !g_str_equal(outcome, "untested"))
        return error_at(error, sheet->path, row->line,
                        "the outcome '%s' is not passed, failed, crashed or timeout", outcome);
    return !*sheet_cell(row, times) || sheet_number(sheet, row, times, &result->seconds, error);
}

static bool read_results(const Sheet *sheet, TestSuite *suite, GError **error) {
    int outcomes = sheet_column(&sheet->header, "splex:outcome");
    int times = sheet_column(&sheet->header, "splex:seconds");
    if (outcomes == NO_COLUMN && times == NO_COLUMN)
        return true;
    suite->results = g_new0(RowResult, (size_t)sheet->row_count + 1);
    for (int r = 0; r < sheet->row_count; r++)
        if (!read_result(sheet, &sheet->rows[r], outcomes, times, &suite->results[r], error))
            return false;
    return true;
}

/* A run that is killed may leave its last line unfinished: that row has not been recorded. */
static Sheet *parse_whole_rows(const char *path, const char *text, size_t length, GError **error) {
    const char *last_break = strrchr(text, '\n');
    if (!last_break || !last_break[1] ||
        !g_strstr_len(text, (gssize)strcspn(text, "\n"), "splex:command"))
        return sheet_parse(path, text, length, error);
    g_autoptr(Sheet) whole = sheet_parse(path, text, length, NULL);
    if (whole && whole->rows[whole->row_count - 1].count == whole->rows[0].count)
        return g_steal_pointer(&whole);
    return sheet_parse(path, text, (size_t)(last_break - text), error);
}

bool suite_read_sheet(const Model *model, const char *path, const char *text, size_t length,
                      TestSuite *suite, GError **error) {
    g_autoptr(Sheet) sheet = parse_whole_rows(path, text, length, error);
    if (!sheet)
        return false;
    int header = sheet_find_header(sheet, is_header, model);
    if (!sheet_take_header(sheet, header < 0 ? sheet_find_header(sheet, NULL, NULL) : header,
                           error))
        return false;
    g_autofree int *features = g_new0(int, (size_t)sheet->header.count);
    g_autofree Word *unlisted = bitset_new(model->feature_count);
    g_autofree Word *open = bitset_new(model->feature_count);
    Reader reader = {model, sheet, features, unlisted, '\0', error};
    if (!map_columns(&reader))
        return false;
    reader.open_mark = find_open_mark(&reader);
    for (int r = 0; r < sheet->row_count; r++)
        if (!read_row(&reader, &sheet->rows[r], bitmatrix_add_row(&suite->rows, NULL), open))
            return false;
    return read_results(sheet, suite, error);
}
