#include <jansson.h>
#include <string.h>

#include "base/csv.h"
#include "base/error.h"
#include "base/text.h"
#include "formats/formats.h"

void suite_append_header(GString *out, const Model *model) {
    for (int f = 0; f < model->feature_count; f++) {
        if (f > 0)
            g_string_append_c(out, ',');
        csv_append_text(out, model->features[f].name);
    }
    g_string_append_c(out, '\n');
}

/* `marks` holds the characters for off and on. */
static void append_cells(GString *out, const Model *model, const Word *configuration,
                         const char *marks, char separator) {
    size_t start = out->len;
    g_string_set_size(out, start + MAX(2 * (size_t)model->feature_count, 1));
    char *cell = out->str + start;
    for (int f = 0; f < model->feature_count; f++) {
        *cell++ = marks[bitset_has(configuration, f)];
        *cell++ = separator;
    }
    out->str[out->len - 1] = '\n';
}

void suite_append_row(GString *out, const Model *model, const Word *configuration) {
    append_cells(out, model, configuration, "01", ',');
}

static GString *write_csv(const Model *model, const TestSuite *suite) {
    GString *out = g_string_new(NULL);
    suite_append_header(out, model);
    for (int r = 0; r < suite->rows.rows; r++)
        suite_append_row(out, model, bitmatrix_row(&suite->rows, r));
    return out;
}

static GString *write_featureide(const Model *model, const TestSuite *suite, GError **error) {
    g_autoptr(GString) out = g_string_new("Configuration");
    for (int f = 0; f < model->feature_count; f++) {
        g_autofree char *name = text_printable(model->features[f].name, false);
        if (strchr(name, ';') || *name == '"' || csv_is_formula(name)) {
            error_set(error, ERROR_INPUT,
                      "FeatureIDE's CSV has no quotes, so it cannot hold the name '%s' as text; "
                      "write plain CSV",
                      name);
            return NULL;
        }
        g_string_append_printf(out, ";%s", name);
    }
    g_string_append_c(out, '\n');
    for (int r = 0; r < suite->rows.rows; r++) {
        g_string_append_printf(out, "%d;", r);
        append_cells(out, model, bitmatrix_row(&suite->rows, r), "-+", ';');
    }
    return g_steal_pointer(&out);
}

/* {"include": [{"A": true, ...}, ...]}, which GitHub Actions takes as a job matrix. */
static GString *write_json(const Model *model, const TestSuite *suite) {
    g_autoptr(GPtrArray) keys = g_ptr_array_new_with_free_func(free);
    for (int f = 0; f < model->feature_count; f++) {
        json_t *name = json_string(model->features[f].name);
        g_ptr_array_add(keys, json_dumps(name, JSON_ENCODE_ANY | JSON_ENSURE_ASCII));
        json_decref(name);
    }
    GString *out = g_string_new("{\"include\": [");
    for (int r = 0; r < suite->rows.rows; r++) {
        g_string_append(out, r > 0 ? ",\n  {" : "\n  {");
        const Word *configuration = bitmatrix_row(&suite->rows, r);
        for (int f = 0; f < model->feature_count; f++) {
            g_string_append(out, f > 0 ? ", " : "");
            g_string_append(out, keys->pdata[f]);
            g_string_append(out, bitset_has(configuration, f) ? ": true" : ": false");
        }
        g_string_append_c(out, '}');
    }
    return g_string_append(out, "\n]}\n");
}

GString *suite_write(const Model *model, const TestSuite *suite, SuiteFormat format,
                     GError **error) {
    if (format == SUITE_FORMAT_FEATUREIDE)
        return write_featureide(model, suite, error);
    return format == SUITE_FORMAT_JSON ? write_json(model, suite) : write_csv(model, suite);
}
