/* A report as the bytes of a file or of standard output. */
#pragma once

#include "command/command.h"

/* In the order of the choices of --format. */
typedef enum {
    FORMAT_TEXT,
    FORMAT_CSV,
    FORMAT_JSON,
    FORMAT_SVG,
    FORMAT_FEATUREIDE,
    FORMAT_MATRIX,
    FORMAT_UNSAID /* text, but CSV for a suite */
} Format;

/* What --format says, or else the name given to -o. */
Format output_format(const Request *request);

GString *output_render(const Request *request, const Report *report, GError **error);

/* Fails if an option would write to a file that the request reads, or that another writes. */
bool output_check(const Request *request, GError **error);

/* Writes the report to the file that -o names. */
bool output_save(const Request *request, const Report *report, GError **error);

/* For output_render. */
void output_append_csv(const Report *report, GString *out);
void output_append_json(const Report *report, GString *out);
