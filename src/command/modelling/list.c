/* Every configuration, when there are few. */
#include "base/csv.h"
#include "base/error.h"
#include "base/number.h"
#include "base/text.h"
#include "command/modelling/findings.h"
#include "command/output.h"
#include "count/circuit.h"
#include "formats/formats.h"

enum {
    MOST_STREAMED = 1000 * 1000,
    MOST_HELD = 100 * 1000,
    SHOWN_IN_EXPLORER = 1000,
    CHUNK_BYTES = 64 * 1024
};

typedef struct {
    const Request *request;
    int left;
    bool names;
    GString *chunk; /* for CSV or text */
    Table *table;   /* otherwise */
    int listed;
} Listing;

static bool flush(const Listing *listing) {
    const Request *request = listing->request;
    if (!request->stream)
        return true;
    bool heard = request->stream(request->audience, listing->chunk->str, listing->chunk->len);
    g_string_truncate(listing->chunk, 0);
    return heard;
}

static bool list_one(const Word *configuration, void *context) {
    Listing *listing = context;
    const Model *model = listing->request->model;
    if (listing->chunk && !listing->names) {
        suite_append_row(listing->chunk, model, configuration);
    } else if (listing->chunk) {
        g_auto(Ints) selected = findings_selected(model, configuration);
        for (int i = 0; i < selected.count; i++) {
            g_autofree char *name = text_printable(model->features[selected.at[i]].name, false);
            g_string_append(listing->chunk, i ? "," : "");
            csv_append_text(listing->chunk, name);
        }
        g_string_append_c(listing->chunk, '\n');
    } else {
        g_auto(Ints) selected = findings_selected(model, configuration);
        table_add_row(listing->table, (Link){0},
                      (Value[]){value_integer(++listing->listed), value_names(model, &selected)});
    }
    if (listing->chunk && listing->chunk->len >= CHUNK_BYTES && !flush(listing))
        return false;
    return --listing->left > 0 && !task_cancelled(listing->request->task);
}

/* Sets how many to list, or refuses. */
static bool choose_limit(const Request *request, const mpz_t total, int *limit, Report *report,
                         GError **error) {
    int most = request->stream ? MOST_STREAMED : MOST_HELD;
    *limit = request_integer(request, "limit", request->interactive ? SHOWN_IN_EXPLORER : most);
    if (mpz_cmp_si(total, *limit) <= 0)
        return true;
    g_autofree char *count = number_fit(total, 27);
    if (!request_has(request, "limit") && !request->interactive)
        return error_set(error, ERROR_LIMIT,
                         "%s configurations are too many to list: narrow them with --select and "
                         "--deselect, or give --limit",
                         count);
    g_autofree char *listed = number_grouped(*limit);
    report_note(report, STYLE_WARNING, "These are the first %s of %s configurations.", listed,
                count);
    return true;
}

static bool run(Request *request, Report *report, GError **error) {
    const Literals *decisions = &request->snapshot.decisions;
    g_autoptr(Circuit) circuit = request_circuit(request, error);
    if (!circuit)
        return false;
    Listing listing = {.request = request, .names = request_has(request, "names")};
    mpz_t total;
    mpz_init(total);
    circuit_count(circuit, decisions, total);
    findings_count(request, report, "count", "Configurations", total, NULL);
    bool accepted = choose_limit(request, total, &listing.left, report, error);
    mpz_clear(total);
    if (!accepted)
        return false;

    static const Column columns[] = {{NULL, "#"}, {"selected", "Features on"}};
    Format format = output_format(request);
    if (format == FORMAT_JSON || (request->interactive && !request_has(request, "output"))) {
        listing.table = report_table(report, "configurations", "", columns, G_N_ELEMENTS(columns));
    } else {
        listing.chunk = report->bare = g_string_new(NULL);
        if (!listing.names)
            suite_append_header(listing.chunk, request->model);
    }
    if (listing.left > 0)
        circuit_enumerate(circuit, decisions, list_one, &listing);
    if (listing.chunk)
        flush(&listing);
    if (listing.chunk && format == FORMAT_CSV)
        report->csv = g_steal_pointer(&report->bare);
    return task_proceed(request->task, error);
}

const Command list_command = {
    .name = "list",
    .operands = "",
    .summary = "list the configurations, when they are few",
    .details =
        "Prints them as a suite, each as soon as it is found. It refuses more than a million "
        "unless --limit says how many are wanted.",
    .options =
        (const Option[]){{"limit", OPTION_INTEGER, "N", "stop after N configurations", NULL},
                         {"names", OPTION_FLAG, NULL,
                          "name the features that are on, instead of printing 1 and 0", NULL},
                         {0}},
    .flags = COMMAND_MODEL,
    .run = run,
};
