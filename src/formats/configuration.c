#include "formats/configuration.h"

#include <string.h>

#include "base/text.h"
#include "formats/decimal.h"

typedef struct {
    const Model *model;
    Word *on;
    Word *open;
    bool changed;
} Partial;

State configuration_state_of(const char *cell) {
    if (!*cell)
        return STATE_OPEN;
    if (!cell[1] && (*cell == '0' || *cell == '1'))
        return *cell == '1' ? STATE_ON : STATE_OFF;
    static const char *const words[] = {"-",  "+",   "false", "true", "no", "yes",    "off",
                                        "on", "0,0", "1,0",   "n",    "y",  "\u2212", "x"};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        if (g_ascii_strcasecmp(cell, words[i]) == 0)
            return i % 2 ? STATE_ON : STATE_OFF;
    double number = decimal_is_valid(cell) ? g_ascii_strtod(cell, NULL) : -1;
    if (number == 0 || number == 1)
        return number == 1 ? STATE_ON : STATE_OFF;
    return g_str_equal(cell, "?") ? STATE_OPEN : STATE_UNREADABLE;
}

int configuration_find_feature(const Model *model, const char *name, GError **error) {
    int exact = model_find(model, name);
    for (int f = 0; exact == NO_FEATURE && strchr(name, '?') && f < model->feature_count; f++) {
        g_autofree char *printable = text_printable(model->features[f].name, false);
        if (g_str_equal(printable, name))
            return f;
    }
    return exact != NO_FEATURE ? exact : model_resolve(model, name, error);
}

/* A root's parent is always on, and a helper variable always open. */
static State state_of(const Partial *partial, int variable) {
    if (variable == NO_FEATURE)
        return STATE_ON;
    if (variable >= partial->model->feature_count || bitset_has(partial->open, variable))
        return STATE_OPEN;
    return bitset_has(partial->on, variable) ? STATE_ON : STATE_OFF;
}

static void settle(Partial *partial, int feature, bool on) {
    if (feature >= partial->model->feature_count || state_of(partial, feature) != STATE_OPEN)
        return;
    bitset_remove(partial->open, feature);
    bitset_put(partial->on, feature, on);
    partial->changed = true;
}

static void imply(Partial *partial, int premise, int conclusion) {
    if (state_of(partial, premise) == STATE_ON)
        settle(partial, conclusion, true);
    if (state_of(partial, conclusion) == STATE_OFF)
        settle(partial, premise, false);
}

static void propagate_group(Partial *partial, const Group *group) {
    int tally[STATE_OPEN + 1] = {0};
    for (int i = 0; i < group->members.count; i++)
        tally[state_of(partial, group->members.at[i])]++;
    int possible = tally[STATE_ON] + tally[STATE_OPEN];
    if (possible < group->min)
        settle(partial, group->parent, false);
    bool needs_all = possible == group->min && state_of(partial, group->parent) == STATE_ON;
    for (int i = 0; i < group->members.count && (needs_all || tally[STATE_ON] >= group->max); i++)
        settle(partial, group->members.at[i], needs_all);
}

/* A constraint with one open feature settles it if only one of its values will do. */
static void propagate_constraint(Partial *partial, const Formula *formula, Ints *variables) {
    variables->count = 0;
    formula_variables(formula, variables);
    int last_open = NO_FEATURE;
    for (int i = 0; i < variables->count; i++) {
        if (state_of(partial, variables->at[i]) != STATE_OPEN)
            continue;
        if (last_open != NO_FEATURE || variables->at[i] >= partial->model->feature_count)
            return;
        last_open = variables->at[i];
    }
    if (last_open == NO_FEATURE)
        return;
    bitset_add(partial->on, last_open);
    bool holds_if_on = formula_holds(formula, partial->on);
    bitset_remove(partial->on, last_open);
    if (holds_if_on != formula_holds(formula, partial->on))
        settle(partial, last_open, holds_if_on);
}

int configuration_complete(const Model *model, Word *on, Word *open) {
    Partial partial = {model, on, open, .changed = true};
    g_auto(Ints) variables = {0};
    int words = bitset_words(model->feature_count);
    while (partial.changed && bitset_next(open, words, 0) >= 0) {
        partial.changed = false;
        for (int f = 0; f < model->feature_count; f++) {
            imply(&partial, f, model->features[f].parent);
            if (model->features[f].relation == RELATION_MANDATORY)
                imply(&partial, model->features[f].parent, f);
        }
        for (int g = 0; g < model->group_count; g++)
            propagate_group(&partial, &model->groups[g]);
        /* The tree is cheaper and usually enough, so constraints wait until it is done. */
        bool tree_is_done = !partial.changed;
        for (int c = 0; tree_is_done && c < model->constraint_count; c++)
            if (!model->constraints[c].disabled)
                propagate_constraint(&partial, model->constraints[c].formula, &variables);
    }
    return bitset_next(open, words, 0);
}
