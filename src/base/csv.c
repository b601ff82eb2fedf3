#include "base/csv.h"

#include <string.h>

#include "base/text.h"

bool csv_is_formula(const char *text) {
    text += strspn(text, "' ");
    return *text && strchr("=+-@", *text);
}

void csv_append_text(GString *out, const char *text) {
    g_autofree char *printable = text_printable(text, false);
    bool quoted =
        strpbrk(printable, "\",;") || *printable == ' ' || g_str_has_suffix(printable, " ");
    if (quoted)
        g_string_append_c(out, '"');
    if (csv_is_formula(printable))
        g_string_append_c(out, '\'');
    for (const char *c = printable; *c; c++) {
        if (*c == '"')
            g_string_append_c(out, '"');
        g_string_append_c(out, *c);
    }
    if (quoted)
        g_string_append_c(out, '"');
}
