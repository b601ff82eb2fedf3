#include "base/ints.h"

#include <stdlib.h>
#include <string.h>

void ints_reserve(Ints *ints, int extra) {
    gint64 needed = (gint64)ints->count + extra;
    if (needed <= ints->capacity)
        return;
    if (needed > G_MAXINT)
        g_error("an array outgrew its index");
    ints->capacity = (int)MIN(MAX(needed, 2 * (gint64)ints->capacity + 4), G_MAXINT);
    ints->at = g_renew(int, ints->at, ints->capacity);
}

void ints_append(Ints *ints, const int *items, int count) {
    if (count == 0)
        return;
    ints_reserve(ints, count);
    g_assert(ints->at);
    memcpy(ints->at + ints->count, items, (size_t)count * sizeof(int));
    ints->count += count;
}

Ints ints_copy(const Ints *ints) {
    Ints copy = {0};
    ints_append(&copy, ints->at, ints->count);
    return copy;
}

static int compare_ints(const void *left, const void *right) {
    int a = *(const int *)left;
    int b = *(const int *)right;
    return (a > b) - (a < b);
}

void ints_sort(Ints *ints) {
    if (ints->count > 1)
        qsort(ints->at, (size_t)ints->count, sizeof(int), compare_ints);
}

static int compare_keys(const void *a, const void *b, void *keys) {
    int first = ((const int *)keys)[*(const int *)a];
    int second = ((const int *)keys)[*(const int *)b];
    return (first > second) - (first < second);
}

Ints ints_ranking(const int *keys, int count) {
    g_autoptr(GArray) order = g_array_sized_new(FALSE, FALSE, sizeof(int), (guint)count);
    for (int position = 0; position < count; position++)
        g_array_append_val(order, position);
    g_array_sort_with_data(order, compare_keys, (void *)keys);
    return (Ints){g_array_steal(order, NULL), count, count};
}

static int compare_falling(const void *left, const void *right, void *keys) {
    double a = ((const double *)keys)[*(const int *)left];
    double b = ((const double *)keys)[*(const int *)right];
    return (a < b) - (a > b);
}

void ints_sort_by_falling(Ints *ints, const double *keys) {
    g_qsort_with_data(ints->at, ints->count, sizeof(int), compare_falling, (void *)keys);
}

int ints_find(const Ints *ints, int item) {
    for (int i = 0; i < ints->count; i++)
        if (ints->at[i] == item)
            return i;
    return -1;
}

void ints_remove_at(Ints *ints, int position) {
    ints->count--;
    memmove(ints->at + position, ints->at + position + 1,
            (size_t)(ints->count - position) * sizeof(int));
}

void ints_clear(Ints *ints) {
    g_free(ints->at);
    *ints = (Ints){0};
}

void ints_free(Ints *ints) {
    ints_clear(ints);
    g_free(ints);
}
