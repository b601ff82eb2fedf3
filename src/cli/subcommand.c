#include "cli/subcommand.h"

#include <errno.h>
#include <malloc.h>
#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/error.h"
#include "cli/console.h"
#include "command/output.h"
#include "command/typeset.h"

enum { HEAP_STEP_BYTES = 32 * 1024 * 1024, CHART_HEIGHT = 16 };

/* A signal handler can reach nothing else. */
static Task task = {.on_progress = console_progress};
static volatile sig_atomic_t fatal_signal;

static void on_signal(int number) {
    fatal_signal = number;
    task_cancel(&task);
}

static void catch_signals(void) {
    static const int fatal[] = {SIGINT, SIGQUIT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < G_N_ELEMENTS(fatal); i++) {
        struct sigaction inherited;
        sigaction(fatal[i], NULL, &inherited);
        if (inherited.sa_handler != SIG_IGN) /* as under nohup */
            sigaction(fatal[i], &(struct sigaction){.sa_handler = on_signal}, NULL);
    }
}

Status subcommand_fail(const GError *error) {
    console_complain(error->message);
    return g_error_matches(error, SPLEX_ERROR, ERROR_LIMIT) ? STATUS_LIMIT : STATUS_BAD_INPUT;
}

/* The audience is the errno of the first failure. */
static bool stream(void *audience, const char *bytes, size_t length) {
    int *failure = audience;
    if (!*failure && !console_write(STDOUT_FILENO, bytes, length))
        *failure = errno;
    return !*failure;
}

static bool show_report(int descriptor, const Request *request, const Report *report) {
    g_autoptr(Page) page = console_page(descriptor, request->ascii);
    if (report->suite && descriptor == STDOUT_FILENO) {
        typeset_suite(request->model, report->suite, page);
        page_line(page);
    }
    typeset_report(
        report, &(Typesetting){.chart_height = CHART_HEIGHT, .cursor = -1, .fitted = true}, page);
    return console_show(descriptor, page);
}

/* What the data on standard output leaves unsaid. */
static void show_remarks(const Request *request, const Report *report) {
    Format format = output_format(request);
    if (!report->bare && (format == FORMAT_TEXT || (format == FORMAT_UNSAID && !report->suite)))
        return;
    if ((report->bare ? report->summarized : report->suite != NULL) && isatty(STDERR_FILENO)) {
        show_report(STDERR_FILENO, request, report);
        return;
    }
    for (guint i = 0; i < report->blocks->len; i++) {
        const Block *block = &g_array_index(report->blocks, Block, i);
        if (block->kind == BLOCK_NOTE && block->style == STYLE_WARNING)
            console_complain(block->value.text);
    }
}

static bool deliver(const Request *request, const Report *report, int *failure, GError **error) {
    Format format = output_format(request);
    if (request_has(request, "output")) {
        if (!output_save(request, report, error))
            return false;
    } else if ((format == FORMAT_TEXT || format == FORMAT_UNSAID) && !report->bare &&
               isatty(STDOUT_FILENO)) {
        *failure = show_report(STDOUT_FILENO, request, report) ? 0 : errno;
        return true;
    } else {
        g_autoptr(GString) bytes = output_render(request, report, error);
        if (!bytes)
            return false;
        stream(failure, bytes->str, bytes->len);
    }
    show_remarks(request, report);
    return true;
}

static Status run(Request *request) {
    int write_failure = 0;
    Format format = output_format(request);
    request->task = &task;
    request->width = isatty(STDOUT_FILENO) ? console_width(STDOUT_FILENO) - 1 : 0;
    request->audience = &write_failure;
    if (!request_has(request, "output") &&
        (format == FORMAT_TEXT || format == FORMAT_CSV || format == FORMAT_UNSAID))
        request->stream = stream;

    g_autoptr(GError) error = NULL;
    g_autoptr(Report) report = output_check(request, &error) ? request_run(request, &error) : NULL;
    request->audience = NULL;
    if (!report || !deliver(request, report, &write_failure, &error))
        return fatal_signal ? STATUS_BAD_INPUT : subcommand_fail(error);
    /* A reader that has had enough is no fault of ours. */
    if (write_failure && write_failure != EPIPE && !fatal_signal) {
        error_set(&error, ERROR_INPUT, "cannot write the output: %s", g_strerror(write_failure));
        return subcommand_fail(error);
    }
    return report->limited ? STATUS_LIMIT : report->negative ? STATUS_NEGATIVE : STATUS_DONE;
}

/* Page faults are up to a third of a short command's time, and huge pages spare most of them. This
 * is only advice to the C library and the kernel, which may ignore it. */
static void reserve_heap(void) {
    mallopt(M_MMAP_THRESHOLD, HEAP_STEP_BYTES / 4);
    mallopt(M_TOP_PAD, HEAP_STEP_BYTES);
    char *end = sbrk(0);
    void *volatile growth = g_malloc(HEAP_STEP_BYTES / 8);
    madvise(end, (size_t)((char *)sbrk(0) - end), MADV_HUGEPAGE);
    g_free(growth);
}

Status subcommand_run(Request *request) {
    reserve_heap();
    catch_signals();
    Status status = run(request);
    console_end_progress();
    if (fatal_signal) {
        signal(fatal_signal, SIG_DFL);
        raise(fatal_signal);
    }
    return status;
}
