#include "command/output.h"

#include <string.h>

#include "base/error.h"
#include "base/file.h"
#include "command/typeset.h"
#include "formats/formats.h"

enum { TEXT_WIDTH = 100, CHART_HEIGHT = 18 };

Format output_format(const Request *request) {
    g_autofree char *path = g_ascii_strdown(request_text(request, "output", ""), -1);
    Format by_name = g_str_has_suffix(path, ".csv")    ? FORMAT_CSV
                     : g_str_has_suffix(path, ".json") ? FORMAT_JSON
                     : g_str_has_suffix(path, ".svg")  ? FORMAT_SVG
                                                       : FORMAT_UNSAID;
    return (Format)request_choice(request, "format", (int)by_name);
}

static GString *render_text(const Request *request, const Report *report) {
    if (report->bare)
        return g_string_new_len(report->bare->str, (gssize)report->bare->len);
    g_autoptr(Page) page = page_new(TEXT_WIDTH, request->ascii);
    typeset_report(report, &(Typesetting){.chart_height = CHART_HEIGHT, .cursor = -1}, page);
    if (report->suite) {
        page->width = G_MAXINT;
        page_line(page);
        typeset_suite(request->model, report->suite, page);
    }
    GString *out = g_string_new(NULL);
    page_append_text(page, out);
    return out;
}

/* A suite joins the report's members as "include". It may be too large for a tree of values, so
 * the two objects are spliced as text. */
static GString *render_json(const Request *request, const Report *report) {
    GString *out = g_string_new(NULL);
    output_append_json(report, out);
    if (!report->suite)
        return g_string_append_c(out, '\n');
    g_autoptr(GString) matrix = suite_write(request->model, report->suite, SUITE_FORMAT_JSON, NULL);
    bool empty = g_str_equal(out->str, "{}");
    g_string_truncate(out, empty ? 1 : out->len - sizeof "\n}" + 1);
    g_string_append(out, empty ? "" : ",\n  ");
    return g_string_append(out, matrix->str + 1);
}

static GString *refuse_format(const Request *request, const char *lacking, GError **error) {
    error_set(error, ERROR_INPUT, "%s gives no %s here; use --format text, csv or json",
              request->command->name, lacking);
    return NULL;
}

GString *output_render(const Request *request, const Report *report, GError **error) {
    Format format = output_format(request);
    if (format == FORMAT_UNSAID)
        format = report->suite && !report->bare ? FORMAT_CSV : FORMAT_TEXT;
    if (format == FORMAT_TEXT)
        return render_text(request, report);
    if (format == FORMAT_JSON)
        return render_json(request, report);
    if (format == FORMAT_SVG) {
        const Block *block = report_find(report, BLOCK_CHART);
        if (!block)
            return refuse_format(request, "chart", error);
        GString *out = g_string_new(NULL);
        chart_append_svg(block->chart, out);
        return out;
    }
    if (format == FORMAT_CSV && report->csv)
        return g_string_new_len(report->csv->str, (gssize)report->csv->len);
    if (report->suite)
        return suite_write(request->model, report->suite,
                           format == FORMAT_CSV      ? SUITE_FORMAT_CSV
                           : format == FORMAT_MATRIX ? SUITE_FORMAT_JSON
                                                     : SUITE_FORMAT_FEATUREIDE,
                           error);
    if (format != FORMAT_CSV)
        return refuse_format(request, "suite", error);
    GString *out = g_string_new(NULL);
    output_append_csv(report, out);
    return out;
}

/* FAULTS may be given as FILE@VERSION. */
static bool reads_from(const char *source, const char *path) {
    const char *at = strrchr(source, '@');
    g_autofree char *file = at ? g_strndup(source, (size_t)(at - source)) : NULL;
    return file_is_same(source, path) || (file && file_is_same(file, path));
}

static GPtrArray *options_of_type(const Request *request, OptionType type) {
    GPtrArray *given = g_ptr_array_new();
    const Option *lists[] = {request->command->options, common_options};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        for (const Option *option = lists[i]; option && option->name; option++)
            if (option->type == type && request_has(request, option->name))
                g_ptr_array_add(given, (char *)option->name);
    return given;
}

static bool is_input(const Request *request, const char *path) {
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return false;
    g_autoptr(GPtrArray) options = options_of_type(request, OPTION_FILE);
    for (guint i = 0; i < options->len; i++)
        for (const char *const *source = request_texts(request, options->pdata[i]); *source;
             source++)
            if (reads_from(*source, path))
                return true;
    Revision *revision = request->snapshot.revision;
    const char *model = revision ? revision_model(revision)->path : request->model_path;
    const char *operand = request_operand(request, 0);
    return (model && file_is_same(model, path)) || (operand && file_is_same(operand, path));
}

bool output_check(const Request *request, GError **error) {
    g_autoptr(GPtrArray) options = options_of_type(request, OPTION_OUTPUT);
    for (guint i = 0; i < options->len; i++) {
        const char *option = options->pdata[i];
        const char *path = request_text(request, option, NULL);
        if (is_input(request, path))
            return error_at(error, path, 0,
                            "--%s would replace one of the inputs; choose another name", option);
        for (guint j = 0; j < i && !g_str_has_prefix(path, "/dev/"); j++)
            if (file_is_same(request_text(request, options->pdata[j], NULL), path))
                return error_at(error, path, 0, "--%s and --%s need a file each",
                                (const char *)options->pdata[j], option);
    }
    return true;
}

bool output_save(const Request *request, const Report *report, GError **error) {
    g_autoptr(GString) bytes = output_render(request, report, error);
    return bytes &&
           file_write(request_text(request, "output", NULL), bytes->str, bytes->len, error);
}
