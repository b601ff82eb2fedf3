/* The Notepad of the S-SPLat study: 17 variables, of which the toolbar test reaches three.
 *
 *     splex reach notepad.uvl -- ./notepad toolbar
 */
#include <stdio.h>
#include <string.h>

#include "splex.h"

/* Each of these draws a part of the window and returns how many rows that took. */

static int draw_toolbar(void) {
    int rows = 0;
    if (splex_enabled("TOOLBAR")) {
        printf("[new] [open] [save]");
        if (splex_enabled("WORDCOUNT"))
            printf(" [count words]");
        printf("\n");
        rows++;
    }
    if (splex_enabled("MENUBAR")) {
        printf("Notepad menu\n");
        rows++;
    }
    return rows;
}

static int draw_item(const char *feature, const char *label) {
    if (!splex_enabled(feature))
        return 0;
    printf("%s\n", label);
    return 1;
}

static int draw_menus(void) {
    int rows = 0;
    if (!splex_enabled("MENUBAR"))
        return rows;
    if (draw_item("FILE", "File"))
        rows += 1 + draw_item("PRINT", "  Print");
    if (draw_item("EDIT", "Edit")) {
        rows += 1 + draw_item("UNDOREDO", "  Undo");
        if (draw_item("FIND", "  Find"))
            rows += 1 + draw_item("REPLACE", "  Replace");
    }
    if (draw_item("FORMAT", "Format"))
        rows += 1 + draw_item("FONT", "  Font");
    return rows + draw_item("HELP", "Help");
}

static int draw_page(void) {
    const char *margin = splex_enabled("LINENUMBERS") ? "1 " : "";
    int wrapped = splex_enabled("WORDWRAP");
    printf("%sDear reader,%sthis is a notepad.\n", margin, wrapped ? "\n" : " ");
    int rows = 1 + wrapped;
    if (draw_item("STATUSBAR", "Line 1")) {
        rows += 1 + draw_item("SPELLCHECK", "No misspellings");
        rows += draw_item("AUTOSAVE", "Saved");
    }
    return rows;
}

/* A test passes when its part of the window fits the rows set aside for it. */
static const struct {
    const char *name;
    int (*draw)(void);
    int room;
} TESTS[] = {{"toolbar", draw_toolbar, 2}, {"menus", draw_menus, 9}, {"page", draw_page, 5}};

int main(int argc, char **argv) {
    const char *name = argc > 1 ? argv[1] : "toolbar";
    for (size_t i = 0; i < sizeof TESTS / sizeof *TESTS; i++)
        if (strcmp(name, TESTS[i].name) == 0)
            return TESTS[i].draw() > TESTS[i].room;
    fprintf(stderr, "usage: notepad [toolbar|menus|page]\n");
    return 2;
}
