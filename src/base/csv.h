/* Users' text, made fit for a spreadsheet. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Appends one CSV field, quoted if need be, that no spreadsheet will take for a formula. */
void csv_append_text(GString *out, const char *text);

/* Whether csv_append_text guards the text with an apostrophe, which the sheet reader takes off. */
bool csv_is_formula(const char *text);
