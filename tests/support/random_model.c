#include "tests/support/support.h"

enum { MOST_OPERANDS = 4, MOST_CONSTRAINTS = 4, MOST_CHILDREN = 5 };

const Formula *random_formula(Random *random, Arena *arena, int feature_count, int depth) {
    if (depth <= 0 || random_below(random, 5) == 0)
        return formula_literal(arena, random_below(random, 2 * feature_count));
    const Formula *operands[MOST_OPERANDS];
    int64_t weights[MOST_OPERANDS];
    for (int i = 0; i < MOST_OPERANDS; i++) {
        operands[i] = random_formula(random, arena, feature_count, depth - 1);
        weights[i] = random_below(random, 9) - 3;
    }
    int count = 2 + random_below(random, MOST_OPERANDS - 1);
    switch (random_below(random, 10)) {
    case 0:
        return formula_not(arena, operands[0]);
    case 1:
        return formula_binary(arena, FORMULA_IFF, operands[0], operands[1]);
    case 2:
        return formula_at_most(arena, operands, weights, count, random_below(random, 8) - 1);
    case 3:
    case 4:
        return formula_join(arena, FORMULA_AND, operands, count);
    case 5:
    case 6:
        return formula_join(arena, FORMULA_OR, operands, count);
    default:
        return formula_binary(arena, FORMULA_IMPLIES, operands[0], operands[1]);
    }
}

static int add_feature(Model *model, Random *random, int parent, Relation relation) {
    g_autofree char *name = g_strdup_printf("F%d", model->feature_count);
    int feature = model_add_feature(model, name, parent, relation, model->feature_count + 1, NULL);
    model->features[feature].abstract = random_below(random, 5) == 0;
    return feature;
}

static void add_group(Model *model, Random *random, int parent, int size) {
    int kind = random_below(random, 3);
    int min = kind < 2 ? 1 : random_below(random, size + 1);
    int max = kind == 0 ? 1 : kind == 1 ? GROUP_UNBOUNDED : MAX(min, 1) + random_below(random, 3);
    int group = model_add_group(model, parent, min, max, model->feature_count);
    for (int i = 0; i < size; i++)
        model_join_group(model, group, add_feature(model, random, parent, RELATION_OPTIONAL));
}

Model *random_model(Random *random, int max_features) {
    Model *model = model_new("random.uvl");
    int size = 1 + random_below(random, max_features);
    add_feature(model, random, NO_FEATURE, RELATION_MANDATORY);
    while (model->feature_count < size) {
        int parent = random_below(random, model->feature_count);
        int kind = random_below(random, 5);
        int members = 1 + random_below(random, MOST_CHILDREN);
        if (kind < 2)
            add_group(model, random, parent, MIN(members, size - model->feature_count));
        else
            add_feature(model, random, parent, kind == 2 ? RELATION_MANDATORY : RELATION_OPTIONAL);
    }
    for (int left = random_below(random, MOST_CONSTRAINTS + 1); left > 0; left--) {
        int depth = 1 + random_below(random, 2);
        model_add_constraint(model, random_formula(random, model->arena, size, depth),
                             size + model->constraint_count + 2);
    }
    return model;
}

Literals random_decisions(Random *random, const Model *model, int most) {
    Literals decisions = {0};
    for (int left = random_below(random, most + 1); left > 0; left--) {
        Literal literal = random_below(random, 2 * model->feature_count);
        if (ints_find(&decisions, literal) < 0 && ints_find(&decisions, literal_not(literal)) < 0)
            ints_push(&decisions, literal);
    }
    return decisions;
}
