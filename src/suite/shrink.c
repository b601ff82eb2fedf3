/* The row that is missed least is deleted, and the gaps that it leaves are moved into other rows,
 * which opens further gaps. Each step takes a random gap to the row where the weight gained most
 * exceeds the weight lost. Gaps grow heavier while the search is stuck, so that the stubborn ones
 * displace those that are easy to cover elsewhere. Rows are valid at all times. */
#include "suite/shrink.h"

#include "suite/builder.h"
#include "suite/gaps.h"
#include "suite/repair.h"

enum { MAX_WEIGHT = 1 << 24, RECENT_FLIPS = 8, BYTES_PER_GAP = 4 * sizeof(Gap) };

/* What one of the last few steps changed, which the next few may not change back. */
typedef struct {
    int row;
    Word *flips;
} Move;

struct Shrinker {
    const Covering *covering;
    Random random;
    Grid *grid;
    Ints rows; /* those that are neither fixed nor deleted */
    Gaps *gaps;
    Price *losses; /* per row and variable: the weight of what only that cell covers */
    Repair *repair;
    Builder *builder;
    Move recent[RECENT_FLIPS];
    int64_t step;
    int changing; /* the row that is being changed */
    Literals best_flips;
    Budget work; /* for changes, which cannot be left half done */
};

static Price *losses_of(const Shrinker *shrinker, int row) {
    return shrinker->losses + (size_t)row * (size_t)shrinker->covering->space->variable_count;
}

static inline void charge(Shrinker *shrinker, int row, const Tuple *tuple, int weight) {
    Price *losses = losses_of(shrinker, row);
    for (int i = 0; i < tuple->count; i++)
        losses[literal_variable(tuple->at[i])] += (Price)weight;
}

static void on_initial(const Tuple *tuple, int holder, void *context) {
    if (holder != NO_ROW)
        charge(context, holder, tuple, 1);
}

/* The changing row has let go of the tuple. */
static void on_released(const Tuple *tuple, int holder, void *context) {
    Shrinker *shrinker = context;
    if (holder == NO_ROW)
        charge(shrinker, shrinker->changing, tuple, -gaps_open(shrinker->gaps, tuple));
    else
        charge(shrinker, holder, tuple, gaps_weight(shrinker->gaps, tuple));
}

/* The changing row is about to take the tuple. */
static void on_taken(const Tuple *tuple, int holder, void *context) {
    Shrinker *shrinker = context;
    if (holder == NO_ROW)
        charge(shrinker, shrinker->changing, tuple, gaps_close(shrinker->gaps, tuple));
    else
        charge(shrinker, holder, tuple, -gaps_weight(shrinker->gaps, tuple));
}

static void account(Shrinker *shrinker, Literal anchor, ScarceVisitor visit) {
    grid_find_scarce(shrinker->grid, &shrinker->covering->targets,
                     bitmatrix_row(&shrinker->grid->rows, shrinker->changing), anchor, visit,
                     shrinker, &shrinker->work);
}

Shrinker *shrinker_new(const Covering *covering, const BitMatrix *rows, uint64_t seed,
                       Budget *budget) {
    const Space *space = covering->space;
    size_t cells = (size_t)rows->rows * (size_t)space->variable_count;
    if (cells * sizeof(Price) > covering->memory)
        return NULL;
    Shrinker *shrinker = g_new0(Shrinker, 1);
    shrinker->covering = covering;
    shrinker->random = (Random){seed};
    shrinker->grid = grid_new(rows);
    for (int row = covering->fixed_count; row < rows->rows; row++)
        ints_push(&shrinker->rows, row);
    shrinker->gaps = gaps_new(2 * space->variable_count);
    shrinker->losses = g_new0(Price, cells);
    shrinker->repair = repair_new(space, &shrinker->random);
    shrinker->builder = builder_new(space, budget->task);
    shrinker->work = budget_unlimited(budget->task);
    for (int i = 0; i < RECENT_FLIPS; i++)
        shrinker->recent[i] = (Move){NO_ROW, bitset_new(space->variable_count)};
    if (!grid_find_scarce(shrinker->grid, &covering->targets, NULL, NO_LITERAL, on_initial,
                          shrinker, budget))
        g_clear_pointer(&shrinker, shrinker_free);
    return shrinker;
}

void shrinker_free(Shrinker *shrinker) {
    if (!shrinker)
        return;
    grid_free(shrinker->grid);
    ints_clear(&shrinker->rows);
    gaps_free(shrinker->gaps);
    g_free(shrinker->losses);
    repair_free(shrinker->repair);
    builder_free(shrinker->builder);
    for (int i = 0; i < RECENT_FLIPS; i++)
        g_free(shrinker->recent[i].flips);
    ints_clear(&shrinker->best_flips);
    g_free(shrinker);
}

BITSET_KERNEL static int least_missed(const Shrinker *shrinker) {
    int variables = shrinker->covering->space->scoped_count;
    int least = 0;
    uint64_t least_loss = UINT64_MAX;
    for (int i = 0; i < shrinker->rows.count && least_loss; i++) {
        const Price *losses = losses_of(shrinker, shrinker->rows.at[i]);
        uint64_t loss = 0;
        for (int variable = 0; variable < variables; variable++)
            loss += losses[variable];
        if (loss < least_loss) {
            least_loss = loss;
            least = i;
        }
    }
    return least;
}

static void delete_row(Shrinker *shrinker) {
    int position = least_missed(shrinker);
    shrinker->work.steps -= (int64_t)shrinker->rows.count * shrinker->grid->rows.words * 4;
    shrinker->changing = shrinker->rows.at[position];
    ints_remove_at(&shrinker->rows, position);
    grid_show_row(shrinker->grid, shrinker->changing, false);
    account(shrinker, NO_LITERAL, on_released);
}

/* All the old literals go before any new one comes, so the row never holds an invalid tuple. */
static void apply_flips(Shrinker *shrinker, int row, const Literals *flips) {
    Move *move = &shrinker->recent[shrinker->step % RECENT_FLIPS];
    move->row = row;
    bitset_subtract(move->flips, move->flips, (shrinker->grid->rows.words + 1) / 2);
    shrinker->changing = row;
    for (int i = 0; i < flips->count; i++) {
        bitset_add(move->flips, literal_variable(flips->at[i]));
        grid_put(shrinker->grid, row, literal_not(flips->at[i]), false);
        account(shrinker, literal_not(flips->at[i]), on_released);
    }
    for (int i = 0; i < flips->count; i++) {
        account(shrinker, flips->at[i], on_taken);
        grid_put(shrinker->grid, row, flips->at[i], true);
    }
}

static bool is_tabu(const Shrinker *shrinker, int row, int tenure) {
    const Literals *flips = &shrinker->repair->flips;
    for (int age = 1; age <= tenure; age++) {
        const Move *move = &shrinker->recent[(shrinker->step + RECENT_FLIPS - age) % RECENT_FLIPS];
        for (int i = 0; move->row == row && i < flips->count; i++)
            if (bitset_has(move->flips, literal_variable(flips->at[i])))
                return true;
    }
    return false;
}

/* The weight of the gaps that the repaired row holds. Each counts for its least flipped literal. */
static int64_t gain_of_repair(Shrinker *shrinker, const Word *before) {
    Repair *repair = shrinker->repair;
    int64_t gain = 0;
    for (int i = 0; i < repair->flips.count; i++) {
        Literal flip = repair->flips.at[i];
        const Ints *open = &shrinker->gaps->open_with[flip];
        repair->steps += 2 + 4 * open->count;
        for (int j = 0; j < open->count; j++) {
            const Gap *gap = &shrinker->gaps->at[open->at[j]];
            bool counts = true;
            for (int k = 0; k < gap->tuple.count; k++)
                counts &=
                    bitset_has(gap->tuple.at[k] < flip ? before : repair->row, gap->tuple.at[k]) &
                    bitset_has(repair->row, gap->tuple.at[k]);
            gain += counts ? gap->weight : 0;
        }
    }
    return gain;
}

/* The search for the best row for one gap. */
typedef struct {
    Tuple tuple;
    int64_t hope; /* a guess at the most that a move can gain */
    int tenure;
    int row; /* the best so far, or NO_ROW */
    int64_t score;
} Contest;

static void consider_row(Shrinker *shrinker, Contest *contest, int row) {
    Repair *repair = shrinker->repair;
    const Word *before = bitmatrix_row(&shrinker->grid->rows, row);
    const Price *losses = losses_of(shrinker, row);
    int64_t limit = contest->hope - contest->score - 1;
    for (int i = 0; i < contest->tuple.count; i++) {
        Literal literal = contest->tuple.at[i];
        repair->steps += 15;
        if (!bitset_has(before, literal) &&
            repair_quote(repair->space, before, losses, literal, limit) > limit)
            return;
    }
    repair_begin(repair, before, NULL, losses);
    for (int i = 0; i < contest->tuple.count; i++)
        if (!repair_force(repair, contest->tuple.at[i]) || repair->cost > limit)
            return;
    int forced = repair->flips.count;
    int64_t gain = gain_of_repair(shrinker, before);
    if (!repair_mend(repair, gain - contest->score - 1) || is_tabu(shrinker, row, contest->tenure))
        return;
    if (repair->flips.count > forced)
        gain = gain_of_repair(shrinker, before);
    if (gain - repair->cost <= contest->score)
        return;
    contest->row = row;
    contest->score = gain - repair->cost;
    shrinker->best_flips.count = 0;
    ints_append(&shrinker->best_flips, repair->flips.at, repair->flips.count);
}

static Contest open_contest(Shrinker *shrinker) {
    const Gaps *gaps = shrinker->gaps;
    const Gap *gap = &gaps->at[gaps->open.at[random_below(&shrinker->random, gaps->open.count)]];
    int64_t most = (int64_t)4 * gap->weight;
    int64_t total = 0;
    for (int i = 0; i < gaps->open.count && total < most; i++)
        total += gaps->at[gaps->open.at[i]].weight;
    return (Contest){.tuple = gap->tuple,
                     .hope = MIN(total, most),
                     .tenure = 3 + random_below(&shrinker->random, 5),
                     .row = NO_ROW,
                     .score = INT64_MIN / 2};
}

/* Where no repair succeeds, the solver finds a valid row close to a random one. */
static void rebuild_row(Shrinker *shrinker, const Tuple *tuple) {
    int row = shrinker->rows.at[random_below(&shrinker->random, shrinker->rows.count)];
    const Word *before = bitmatrix_row(&shrinker->grid->rows, row);
    int words = shrinker->grid->rows.words;
    builder_begin(shrinker->builder);
    for (int i = 0; i < tuple->count; i++)
        builder_wish(shrinker->builder, tuple->at[i]);
    BITSET_FOR_EACH (literal, before, words)
        builder_wish(shrinker->builder, literal);
    shrinker->work.steps -= (int64_t)words * 2000;
    if (!builder_finish(shrinker->builder))
        return;
    shrinker->best_flips.count = 0;
    BITSET_FOR_EACH (literal, builder_row(shrinker->builder), words)
        if (!bitset_has(before, literal))
            ints_push(&shrinker->best_flips, literal);
    apply_flips(shrinker, row, &shrinker->best_flips);
}

static void take_step(Shrinker *shrinker) {
    enum { REBUILD_ODDS = 16 };
    const Ints *rows = &shrinker->rows;
    Contest contest = open_contest(shrinker);
    int position = random_below(&shrinker->random, rows->count);
    for (int i = 0; i < rows->count && contest.score < contest.hope; i++) {
        consider_row(shrinker, &contest, rows->at[position]);
        position = position + 1 == rows->count ? 0 : position + 1;
    }
    shrinker->recent[shrinker->step % RECENT_FLIPS].row = NO_ROW;
    if (contest.row != NO_ROW)
        apply_flips(shrinker, contest.row, &shrinker->best_flips);
    else if (random_below(&shrinker->random, REBUILD_ODDS) == 0)
        rebuild_row(shrinker, &contest.tuple);
    shrinker->step++;

    Gaps *gaps = shrinker->gaps;
    for (int i = 0; contest.score <= 0 && i < gaps->open.count; i++) {
        Gap *gap = &gaps->at[gaps->open.at[i]];
        gap->weight += gap->weight < MAX_WEIGHT;
    }
    shrinker->work.steps -= 100 + gaps->open.count;
}

/* Charges the work done since the last call to the budget. */
static bool settle_up(Shrinker *shrinker, Budget *budget) {
    int64_t spent = INT64_MAX - shrinker->work.steps + shrinker->repair->steps;
    shrinker->work.steps = INT64_MAX;
    shrinker->repair->steps = 0;
    /* A cancelled change is left half done, so its outcome must not be believed. */
    if (task_cancelled(budget->task))
        budget->steps = 0;
    else
        budget_spend(budget, spent);
    return budget_remains(budget);
}

bool shrinker_improve(Shrinker *shrinker, BitMatrix *rows, Budget *budget) {
    const Covering *covering = shrinker->covering;
    if (covering->fixed_count + shrinker->rows.count == rows->rows && shrinker->rows.count)
        delete_row(shrinker);
    while (settle_up(shrinker, budget) && shrinker->gaps->open.count) {
        if (!shrinker->rows.count ||
            (size_t)shrinker->gaps->count * BYTES_PER_GAP > covering->memory)
            return false;
        take_step(shrinker);
    }
    if (!budget_remains(budget) || covering->fixed_count + shrinker->rows.count >= rows->rows)
        return false;
    rows->rows = covering->fixed_count;
    for (int i = 0; i < shrinker->rows.count; i++)
        bitmatrix_add_row(rows, bitmatrix_row(&shrinker->grid->rows, shrinker->rows.at[i]));
    return true;
}
