/* Which format a model is in. The content decides; the name only settles what that leaves open. */
#include <string.h>

#include "base/error.h"
#include "base/file.h"
#include "formats/formats.h"
#include "formats/readers.h"

ModelFormat model_format_of_name(const char *path) {
    static const struct {
        const char *ending;
        ModelFormat format;
    } endings[] = {
        {".yaml", MODEL_FORMAT_YAML},       {".yml", MODEL_FORMAT_YAML},
        {".uvl", MODEL_FORMAT_UVL},         {".sxfm.xml", MODEL_FORMAT_SXFM},
        {".sxfm", MODEL_FORMAT_SXFM},       {".xml", MODEL_FORMAT_FEATUREIDE},
        {".fide", MODEL_FORMAT_FEATUREIDE}, {".dimacs", MODEL_FORMAT_DIMACS},
        {".cnf", MODEL_FORMAT_DIMACS},
    };
    g_autofree char *name = g_ascii_strdown(path, -1);
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++)
        if (g_str_has_suffix(name, endings[i].ending))
            return endings[i].format;
    return MODEL_FORMAT_UNKNOWN;
}

static ModelFormat format_of_text(const char *text) {
    text += strspn(text, " \t\r\n");
    size_t word = strspn(text, "abcdefghijklmnopqrstuvwxyz");
    if (word == 1 && (*text == 'c' || *text == 'p'))
        return MODEL_FORMAT_DIMACS;
    return MODEL_FORMAT_UVL;
}

Model *model_read(const char *path, GError **error) {
    size_t length = 0;
    g_autofree char *text = file_read_text(path, &length, error);
    if (!text)
        return NULL;
    g_autoptr(Model) model = model_new(path);
    ModelReader *read = format_of_text(text) == MODEL_FORMAT_DIMACS ? dimacs_read : uvl_read;
    return read(model, text, length, error) ? g_steal_pointer(&model) : NULL;
}
