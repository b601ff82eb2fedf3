#include "ui/view.h"

static const struct {
    const char *title;
    const ViewKind *kind;
} views[VIEW_COUNT] = {
    {"Tree", &tree_view},     {"Constraints", &constraints_view},
    {"Faults", &report_view}, {"Suite", &suite_view},
    {"Curves", &report_view}, {"Health", &report_view},
    {"Output", &report_view}, {"More", &details_view},
    {"Help", &help_view},     {"Open", &picker_view},
};

const ViewKind *view_kind(ViewId id) {
    return views[id].kind;
}

const char *view_title(ViewId id) {
    return views[id].title;
}

View *view_new(App *app, ViewId id) {
    const ViewKind *kind = view_kind(id);
    View *view = g_malloc0(kind->size);
    *view = (View){.kind = kind, .id = id, .bar = kind->bar};
    if (kind->init)
        kind->init(view, app);
    return view;
}

void view_free(View *view) {
    if (view->kind->clear)
        view->kind->clear(view);
    g_free(view);
}

bool view_search(View *view, App *app, const char *text, int direction) {
    if (view->kind->search)
        return view->kind->search(app, text, direction);
    for (int i = 0, count = view->kind->matches ? view->scroll.count : 0; i < count; i++) {
        int row = direction ? (view->scroll.cursor + direction * (i + 1) + count) % count : i;
        if (view->kind->matches(view, app, row, text)) {
            scroll_jump(&view->scroll, row);
            return true;
        }
    }
    return false;
}

void scroll_to(Scroll *scroll, int cursor) {
    int height = MAX(scroll->height, 1);
    scroll->cursor = MAX(MIN(cursor, scroll->count - 1), 0);
    scroll->top = CLAMP(scroll->top, scroll->cursor - height + 1, scroll->cursor);
    scroll->top = MAX(MIN(scroll->top, scroll->count - height), 0);
}

void scroll_jump(Scroll *scroll, int cursor) {
    if (cursor < scroll->top || cursor >= scroll_end(scroll))
        scroll->top = cursor - scroll->height / 2;
    scroll_to(scroll, cursor);
}

void scroll_resize(Scroll *scroll, int count, int height) {
    scroll->count = count;
    scroll->height = MAX(height, 0);
    scroll_to(scroll, scroll->cursor);
}
