#include "command/modelling/narrow_both.h"

#include "base/error.h"
#include "formats/formats.h"

enum { SIDES = 2 };

/* Every feature of either side, and nothing else. */
static Model *unite_names(Model *const *sides) {
    Model *names = model_new(sides[0]->path);
    for (int side = 0; side < SIDES; side++)
        for (int f = 0; f < sides[side]->feature_count; f++)
            if (model_find(names, sides[side]->features[f].name) == NO_FEATURE)
                model_add_feature(names, sides[side]->features[f].name, NO_FEATURE,
                                  RELATION_OPTIONAL, 0, NULL);
    return names;
}

static void add_to_both(Model *const *sides, const Model *names, const Formula *formula) {
    g_autofree int *renaming = g_new(int, names->feature_count);
    for (int side = 0; side < SIDES; side++) {
        for (int f = 0; f < names->feature_count; f++)
            renaming[f] = model_find(sides[side], names->features[f].name);
        model_add_constraint(sides[side], formula_rename(sides[side]->arena, formula, renaming), 0);
    }
}

static bool add_decisions(const Request *request, const char *option, bool on, Model *const *sides,
                          const Model *names, GError **error) {
    for (const char *const *name = request_texts(request, option); *name; name++) {
        int feature = model_resolve(names, *name, error);
        if (feature == NO_FEATURE) {
            g_prefix_error(error, "--%s: ", option);
            return false;
        }
        add_to_both(sides, names, formula_literal(names->arena, literal_of(feature, on)));
    }
    return true;
}

static bool add_constraints(const Request *request, Model *const *sides, const Model *names,
                            GError **error) {
    for (const char *const *text = request_texts(request, "constraint"); *text; text++) {
        const Formula *formula = formula_read(names, names->arena, *text, NULL, NULL);
        if (formula)
            add_to_both(sides, names, formula);
        /* Arithmetic needs each side's own attributes. */
        for (int side = 0; !formula && side < SIDES; side++) {
            if (!constraint_read(sides[side], sides[side]->constraint_count, *text, error)) {
                g_prefix_error(error, "%s: --constraint: ", sides[side]->path);
                return false;
            }
        }
    }
    return true;
}

Model *narrow_both(Request *request, Model *second, GError **error) {
    if (!request_has(request, "select") && !request_has(request, "deselect") &&
        !request_has(request, "constraint"))
        return model_ref(second);
    Revision *revision = request->snapshot.revision;
    g_autoptr(Model) before = model_derive(revision_model(revision));
    g_autoptr(Model) after = model_derive(second);
    Model *sides[SIDES] = {before, after};
    g_autoptr(Model) names = unite_names(sides);
    if (!add_decisions(request, "select", true, sides, names, error) ||
        !add_decisions(request, "deselect", false, sides, names, error) ||
        !add_constraints(request, sides, names, error))
        return NULL;
    request->snapshot.revision = revision_new(before, revision_megabytes(revision));
    request->model = before;
    revision_unref(revision);
    return g_steal_pointer(&after);
}
