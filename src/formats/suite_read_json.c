#include <jansson.h>

#include "base/error.h"
#include "formats/configuration.h"
#include "formats/suite_readers.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

/* The error has no place. */
static bool read_job(const Model *model, json_t *job, Word *on, GError **error) {
    g_autofree Word *open = bitset_new_full(model->feature_count);
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(job, name, value) {
        int feature = model_resolve(model, name, error);
        if (feature == NO_FEATURE)
            return false;
        if (!json_is_boolean(value) || !bitset_has(open, feature))
            return error_set(error, ERROR_INPUT, "'%s' needs one value, true or false", name);
        bitset_remove(open, feature);
        bitset_put(on, feature, json_is_true(value));
    }
    int left = configuration_complete(model, on, open);
    return left == NO_FEATURE || error_set(error, ERROR_INPUT, "it does not say whether '%s' is on",
                                           model->features[left].name);
}

bool suite_read_json(const Model *model, const char *path, const char *text, size_t length,
                     TestSuite *suite, GError **error) {
    json_error_t failure;
    g_autoptr(json_t) matrix = json_loadb(text, length, JSON_REJECT_DUPLICATES, &failure);
    if (!matrix)
        return error_at(error, path, MAX(failure.line, 1), "not valid JSON: %s", failure.text);
    json_t *jobs = json_object_get(matrix, "include");
    if (!json_is_array(jobs))
        return error_at(error, path, 1, "a suite in JSON is {\"include\": [{\"A\": true}, ...]}");
    for (size_t i = 0; i < json_array_size(jobs); i++) {
        Word *on = bitmatrix_add_row(&suite->rows, NULL);
        if (!read_job(model, json_array_get(jobs, i), on, error)) {
            g_prefix_error(error, "configuration %zu: ", i + 1);
            return error_locate(error, path, 0);
        }
    }
    return true;
}
