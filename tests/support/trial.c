#include "tests/support/trial.h"

void trial_of(Trial *trial, Model *model) {
    *trial = (Trial){.model = model, .logic = logic_encode(model, NULL)};
    trial->configurations = brute_force(model, NULL);
    trial->scope = ((Word)1 << model->feature_count) - 1;
    trial->domain = (Domain){.model = model, .logic = trial->logic, .decisions = &trial->decisions};
}

void trial_draw(Trial *trial, Random *random, int max_features) {
    trial_of(trial, random_model(random, max_features));
    if (random_below(random, 3) == 0) {
        trial->decisions = random_decisions(random, trial->model, 2);
        bitmatrix_clear(&trial->configurations);
        trial->configurations = brute_force(trial->model, &trial->decisions);
    }
    if (random_below(random, 3) == 0) {
        Word half = random_next(random);
        trial->scope &= half | random_next(random) | 1;
        trial->domain.scope = &trial->scope;
    }
}

void trial_clear(Trial *trial) {
    bitmatrix_clear(&trial->configurations);
    ints_clear(&trial->decisions);
    logic_free(trial->logic);
    model_unref(trial->model);
}

/* Whether one of the first rows agrees with `values` on the chosen features. */
static bool is_held(const BitMatrix *rows, int count, Word chosen, Word values) {
    for (int row = 0; row < count; row++)
        if (!((*bitmatrix_row(rows, row) ^ values) & chosen))
            return true;
    return false;
}

bool trial_allows(const Trial *trial, const Word *row) {
    return is_held(&trial->configurations, trial->configurations.rows, ~(Word)0, *row);
}

static bool has_strength(const Trial *trial, Word chosen, int strength) {
    return __builtin_popcountll(chosen) == MIN(strength, __builtin_popcountll(trial->scope));
}

int64_t trial_count(const Trial *trial, const BitMatrix *rows, int count, int strength) {
    int64_t held = 0;
    for (Word chosen = trial->scope; chosen; chosen = (chosen - 1) & trial->scope)
        for (int row = 0; has_strength(trial, chosen, strength) && row < count; row++)
            held += !is_held(rows, row, chosen, *bitmatrix_row(rows, row));
    return held;
}

/* Some row has to hold the missing interaction, so each configuration that does is tried. */
static bool can_supply(const Trial *trial, BitMatrix *rows, int strength, int extra, Word chosen,
                       Word values) {
    bool possible = false;
    for (int i = 0; extra > 0 && !possible && i < trial->configurations.rows; i++) {
        const Word *configuration = bitmatrix_row(&trial->configurations, i);
        if ((*configuration ^ values) & chosen)
            continue;
        bitmatrix_add_row(rows, configuration);
        possible = trial_can_complete(trial, rows, strength, extra - 1);
        rows->rows--;
    }
    return possible;
}

bool trial_can_complete(const Trial *trial, BitMatrix *rows, int strength, int extra) {
    for (Word chosen = trial->scope; chosen; chosen = (chosen - 1) & trial->scope)
        for (int i = 0; has_strength(trial, chosen, strength) && i < trial->configurations.rows;
             i++) {
            Word values = *bitmatrix_row(&trial->configurations, i);
            if (!is_held(rows, rows->rows, chosen, values))
                return can_supply(trial, rows, strength, extra, chosen, values);
        }
    return true;
}

BitMatrix trial_pick(const Trial *trial, Random *random, int most) {
    const BitMatrix *all = &trial->configurations;
    BitMatrix rows = bitmatrix_new(0, all->columns);
    for (int left = random_below(random, most + 1); left > 0 && all->rows; left--)
        bitmatrix_add_row(&rows, bitmatrix_row(all, random_below(random, all->rows)));
    return rows;
}

bool rows_hold(const BitMatrix *rows, const Literal *literals, int count) {
    for (int row = 0; row < rows->rows; row++) {
        int held = 0;
        for (int i = 0; i < count; i++)
            held += literal_holds(literals[i], bitmatrix_row(rows, row));
        if (held == count)
            return true;
    }
    return false;
}
