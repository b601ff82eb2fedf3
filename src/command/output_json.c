#include <jansson.h>
#include <math.h>

#include "command/output.h"

/* A file's name may hold any bytes, and JSON only Unicode. */
static json_t *json_of_text(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string_nocheck(valid);
}

static json_t *json_of_value(const Value *value);

static json_t *json_of_items(const Value *value) {
    const Value *items = &g_array_index(value->items, Value, 0);
    json_t *json = value->kind == VALUE_LIST ? json_array() : json_object();
    for (guint i = 0; i < value->items->len; i++)
        if (value->kind == VALUE_LIST)
            json_array_append_new(json, json_of_value(&items[i]));
        else if (i % 2)
            json_object_set_new(json, items[i - 1].text, json_of_value(&items[i]));
    return json;
}

static json_t *json_of_value(const Value *value) {
    switch (value->kind) {
    case VALUE_TEXT:
    case VALUE_COUNT:
        return json_of_text(value->text);
    case VALUE_INTEGER:
        return json_integer(value->integer);
    case VALUE_REAL:
    case VALUE_PERCENT:
        return isfinite(value->real) ? json_real(value->real) : json_null();
    case VALUE_BOOLEAN:
        return json_boolean(value->boolean);
    case VALUE_LIST:
    case VALUE_RECORD:
        return json_of_items(value);
    default:
        return json_null();
    }
}

static json_t *json_of_table(const Table *table) {
    json_t *rows = json_array();
    const Value *cell = (const Value *)table->cells->data;
    for (guint row = 0; row < table->links->len; row++) {
        json_t *object = json_object();
        for (int column = 0; column < table->column_count; column++, cell++)
            if (table->columns[column].key)
                json_object_set_new(object, table->columns[column].key, json_of_value(cell));
        json_array_append_new(rows, object);
    }
    return rows;
}

static int append_bytes(const char *bytes, size_t length, void *out) {
    g_string_append_len(out, bytes, (gssize)length);
    return 0;
}

void output_append_json(const Report *report, GString *out) {
    json_t *object = json_object();
    for (guint i = 0; i < report->blocks->len; i++) {
        const Block *block = &g_array_index(report->blocks, Block, i);
        if (block->key)
            json_object_set_new(object, block->key,
                                block->table ? json_of_table(block->table)
                                             : json_of_value(&block->value));
    }
    /* Escaping all but ASCII keeps control characters away from terminals. */
    json_dump_callback(object, append_bytes, out,
                       JSON_INDENT(2) | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(12));
    json_decref(object);
}
