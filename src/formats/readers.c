#include "formats/readers.h"

#include <string.h>

void reader_note_unkept(Model *model, const char *what) {
    if (!g_ptr_array_find_with_equal_func(model->unkept, what, g_str_equal, NULL))
        g_ptr_array_add(model->unkept, (char *)what);
}

const Formula *literal_pool_add(LiteralPool *pool, Literal literal) {
    if (literal >= pool->capacity) {
        int capacity = MAX(literal + 64, 2 * pool->capacity);
        pool->at = g_renew(const Formula *, pool->at, (size_t)capacity);
        memset(pool->at + pool->capacity, 0, (size_t)(capacity - pool->capacity) * sizeof(void *));
        pool->capacity = capacity;
    }
    return pool->at[literal] = formula_literal(pool->arena, literal);
}

void literal_pool_clear(LiteralPool *pool) {
    g_free(pool->at);
    *pool = (LiteralPool){.arena = pool->arena};
}

void operands_clear(Operands *operands) {
    g_free(operands->at);
    *operands = (Operands){0};
}

const Formula *operands_join(Operands *operands, int start, Arena *arena, FormulaKind kind) {
    int count = operands->count - start;
    operands->count = start;
    if (count == 1)
        return operands->at[start];
    return formula_join(arena, kind, count ? operands->at + start : NULL, count);
}
