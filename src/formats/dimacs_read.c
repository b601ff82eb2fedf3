/* DIMACS CNF: a flat list of optional features, and one constraint per clause.
 * "c 7 name" names variable 7, and "c 7$ name" says that it is a helper. */
#include <string.h>

#include "base/error.h"
#include "base/limits.h"
#include "formats/readers.h"

typedef struct {
    const char *name; /* in the file's text; NULL if it has none */
    int length;
    int line;
    bool helper;
} Label;

typedef struct {
    Model *model;
    const char *at;
    int line;
    int header_line;
    int64_t variable_count;
    int64_t clause_count;
    const Formula **literals; /* of variable v at 2v, of its negation at 2v + 1 */
    GError **error;
} Reader;

static bool is_blank(char c) {
    return c == ' ' || c == '\t';
}

static const char *skip_blanks(const char *at) {
    while (is_blank(*at))
        at++;
    return at;
}

/* Saturates, so that no run of digits overflows. */
static const char *scan_number(const char *at, int64_t *number) {
    int64_t value = 0;
    for (unsigned digit; (digit = (unsigned)(*at - '0')) <= 9; at++)
        value = MIN(value * 10 + digit, G_MAXINT64 / 16);
    *number = value;
    return at;
}

/* Moves to the next character that is neither a blank nor a line end. */
static inline void skip_space(Reader *reader) {
    const char *at = reader->at;
    for (; is_blank(*at) || *at == '\n' || *at == '\r'; at++)
        reader->line += *at == '\n' || (*at == '\r' && at[1] != '\n');
    reader->at = at;
}

static void skip_line(Reader *reader) {
    reader->at += strcspn(reader->at, "\r\n");
}

static bool read_header(Reader *reader) {
    for (skip_space(reader); *reader->at == 'c'; skip_space(reader))
        skip_line(reader);
    const char *at = reader->at;
    bool sound = *at == 'p' && g_str_has_prefix(at = skip_blanks(at + 1), "cnf") &&
                 g_ascii_isdigit(*(at = skip_blanks(at + 3))) &&
                 g_ascii_isdigit(*(at = skip_blanks(scan_number(at, &reader->variable_count))));
    if (!sound)
        return error_at(reader->error, reader->model->path, reader->line,
                        "expected the header 'p cnf VARIABLES CLAUSES'");
    reader->at = scan_number(at, &reader->clause_count);
    reader->header_line = reader->line;
    if (reader->variable_count > LIMIT_FEATURES) {
        error_set(reader->error, ERROR_LIMIT, "the header declares more than %d variables",
                  LIMIT_FEATURES);
        return error_locate(reader->error, reader->model->path, reader->line);
    }
    if (reader->variable_count == 0)
        return error_at(reader->error, reader->model->path, reader->line,
                        "the header declares no variables");
    return true;
}

/* Returns whether the comment at the cursor was a variable's first label. */
static bool read_label(const Reader *reader, Label *labels) {
    int64_t variable = 0;
    const char *at = scan_number(skip_blanks(reader->at + 1), &variable);
    bool helper = *at == '$';
    at += helper;
    if (variable < 1 || variable > reader->variable_count || labels[variable].line)
        return false;
    if (!is_blank(*at) && !(helper && strchr("\r\n", *at)))
        return false;
    at = skip_blanks(at);
    int length = (int)strcspn(at, "\r\n");
    while (length > 0 && is_blank(at[length - 1]))
        length--;
    labels[variable] = (Label){length ? at : NULL, length, reader->line, helper};
    return true;
}

/* Labels stand before the first clause, on either side of the header. */
static void read_labels(Reader *reader, Label *labels) {
    for (skip_space(reader); *reader->at == 'c' || reader->line == reader->header_line;
         skip_space(reader)) {
        if (*reader->at == 'c' && !read_label(reader, labels))
            reader_note_unkept(reader->model, "comments");
        else if (*reader->at != 'c' && *reader->at != 'p')
            break;
        skip_line(reader);
    }
}

static void set_literals(Reader *reader, int variable, int index) {
    for (int negated = 0; negated < 2; negated++)
        reader->literals[2 * variable + negated] =
            formula_literal(reader->model->arena, literal_of(index, !negated));
}

static bool add_variables(Reader *reader, const Label *labels) {
    Model *model = reader->model;
    g_autoptr(GString) name = g_string_new(NULL);
    for (int variable = 1; variable <= reader->variable_count; variable++) {
        const Label *label = &labels[variable];
        if (label->helper)
            continue;
        if (label->name)
            g_string_append_len(g_string_truncate(name, 0), label->name, label->length);
        else
            g_string_printf(name, "%d", variable);
        int line = label->line ? label->line : reader->header_line;
        int feature =
            model_add_feature(model, name->str, NO_FEATURE, RELATION_OPTIONAL, line, reader->error);
        if (feature == NO_FEATURE)
            return error_locate(reader->error, model->path, line);
        set_literals(reader, variable, feature);
    }
    for (int variable = 1; variable <= reader->variable_count; variable++)
        if (labels[variable].helper)
            set_literals(reader, variable, model->feature_count + model->helper_count++);
    return true;
}

static bool refuse_word(const Reader *reader, const char *problem) {
    int length = (int)MIN(strcspn(reader->at, " \t\r\n"), 40);
    g_autofree char *word = g_utf8_make_valid(reader->at, length);
    return error_at(reader->error, reader->model->path, reader->line, "'%s' %s", word, problem);
}

static bool read_clauses(Reader *reader) {
    Model *model = reader->model;
    g_auto(Operands) clause = {0};
    int clause_line = 0;
    /* SATLIB's files end at a percent sign. */
    for (; *reader->at && *reader->at != '%'; skip_space(reader)) {
        if (*reader->at == 'c') {
            reader_note_unkept(model, "comments");
            skip_line(reader);
            continue;
        }
        bool negated = *reader->at == '-';
        const char *digits = reader->at + negated;
        int64_t variable = 0;
        const char *end = scan_number(digits, &variable);
        if (end == digits || (unsigned char)*end > ' ')
            return refuse_word(reader, "is not a literal; a clause is numbers that end in 0");
        if (variable > reader->variable_count)
            return refuse_word(reader, "is beyond the variables that the header declares");
        reader->at = end;
        if (clause.count == 0)
            clause_line = reader->line;
        if (variable > 0)
            operands_push(&clause, reader->literals[2 * variable + negated]);
        else
            model_add_constraint(model, operands_join(&clause, 0, model->arena, FORMULA_OR),
                                 clause_line);
    }
    if (clause.count > 0)
        model_add_constraint(model, operands_join(&clause, 0, model->arena, FORMULA_OR),
                             clause_line);
    if (model->constraint_count != reader->clause_count)
        return error_at(reader->error, model->path, reader->header_line,
                        "the header promises %" G_GINT64_FORMAT " clauses, but the file holds %d",
                        reader->clause_count, model->constraint_count);
    return true;
}

bool dimacs_read(Model *model, const char *text, size_t length, GError **error) {
    (void)length;
    Reader reader = {.model = model, .at = text, .line = 1, .error = error};
    if (!read_header(&reader))
        return false;
    if (!strchr("\r\n", *skip_blanks(reader.at)))
        return error_at(error, model->path, reader.line, "the header has more than two numbers");

    size_t slots = (size_t)reader.variable_count + 1;
    g_autofree Label *labels = g_new0(Label, slots);
    g_autofree const Formula **literals = g_new(const Formula *, 2 * slots);
    reader.literals = literals;
    reader.at = text;
    reader.line = 1;
    read_labels(&reader, labels);
    return add_variables(&reader, labels) && read_clauses(&reader);
}
