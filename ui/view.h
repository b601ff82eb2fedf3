/* A view fills the body of the screen with a page, and may have a pane beside or below it. */
#pragma once

#include "command/command.h"

typedef struct App App;
typedef struct Action Action;
typedef struct View View;

typedef enum {
    VIEW_TREE,
    VIEW_CONSTRAINTS,
    VIEW_FAULTS,
    VIEW_SUITE,
    VIEW_CURVES,
    VIEW_HEALTH,
    VIEW_OUTPUT,
    VIEW_DETAILS, /* from here on they are overlays, not tabs */
    VIEW_HELP,    /* from here on they need no session */
    VIEW_PICKER,
    VIEW_COUNT,
    TAB_COUNT = VIEW_DETAILS
} ViewId;

typedef struct {
    int x;
    int y;
    int width;
    int height;
} Area;

/* A cursor in a list, and the part of the list that shows. */
typedef struct {
    int count;
    int cursor;
    int top;
    int height;
} Scroll;

/* Keeps the cursor in the list and in sight. */
void scroll_to(Scroll *scroll, int cursor);
/* Likewise, but brings a cursor that was out of sight to the middle. */
void scroll_jump(Scroll *scroll, int cursor);
void scroll_resize(Scroll *scroll, int count, int height);

static inline int scroll_end(const Scroll *scroll) {
    return MIN(scroll->top + scroll->height, scroll->count);
}

/* The functions other than `refresh` and `draw` may be NULL. */
typedef struct {
    size_t size; /* of the view's own struct, which starts with a View */
    const Action *actions;
    const char *bar; /* the keys that the key bar names, the most useful first */
    void (*init)(View *view, App *app);
    void (*clear)(View *view);
    /* Catches up with the session and with its area. Drawing then changes nothing. */
    void (*refresh)(View *view, App *app, Area area);
    void (*draw)(const View *view, const App *app, Page *page);
    /* Fills the pane, which starts with a heading; `in_full` when it has the whole screen. */
    void (*describe)(const View *view, const App *app, Page *page, bool in_full);
    /* Whether a row answers a search; or, for a view that hides rows, the whole of view_search. */
    bool (*matches)(const View *view, const App *app, int row, const char *text);
    bool (*search)(App *app, const char *text, int direction);
    void (*filter)(View *view, App *app, const char *text);
    /* After the cursor has moved to the line that was clicked, if that was in the list. */
    void (*click)(View *view, App *app, int x, int y);
} ViewKind;

struct View {
    const ViewKind *kind;
    ViewId id;
    Scroll scroll;
    const char *bar;   /* the kind's, unless the view has chosen other keys for now */
    int heading_lines; /* above the list */
};

View *view_new(App *app, ViewId id);
void view_free(View *view);
/* Moves to the row that matches best for a direction of 0, else to the next or previous match. */
bool view_search(View *view, App *app, const char *text, int direction);
const ViewKind *view_kind(ViewId id);
const char *view_title(ViewId id);

extern const ViewKind tree_view, constraints_view, suite_view, report_view, details_view, help_view,
    picker_view;
