/* A tabu search for a clique in the graph whose edges join interactions that propagation shows to
 * exclude each other. If a clique is as large as a suite, the suite covers each member just once;
 * so the candidates are such interactions, and above all those that imply the most. */
#include "suite/clique.h"

#include "base/random.h"
#include "suite/partial.h"

enum { FEWEST_CANDIDATES = 4096, FEWEST_PER_ROW = 4, TABU_SLOTS = 16 };

struct Clique {
    const Covering *covering;
    Random random;
    Partial *partial;
    int *reach;   /* per literal: how many it implies */
    GArray *best; /* of Tuple */
    int64_t nomination_steps;

    GArray *candidates; /* of Tuple */
    BitMatrix implying; /* per literal: the candidates that imply it */
    Literals roots;     /* per candidate, literals that imply all that it does */
    Ints root_starts;

    Word *members;
    int size;
    /* How many members each candidate is compatible with, as one bitset per binary digit. */
    BitMatrix friends;
    Word *scratch;
    int tabu[TABU_SLOTS];
    int64_t moves;
    int64_t last_change; /* the move that last raised the best, or shook the search */
};

Clique *clique_new(const Covering *covering, uint64_t seed) {
    const Space *space = covering->space;
    Clique *clique = g_new0(Clique, 1);
    clique->covering = covering;
    clique->random = (Random){seed};
    clique->partial = partial_new(space);
    clique->reach = g_new0(int, covering->targets.literal_count);
    for (Literal literal = 0; literal < covering->targets.literal_count; literal++)
        clique->reach[literal] =
            bitset_count(bitmatrix_row(&space->excluded, literal), space->words);
    clique->best = g_array_new(false, false, sizeof(Tuple));
    clique->candidates = g_array_new(false, false, sizeof(Tuple));
    return clique;
}

static void clear_graph(Clique *clique) {
    bitmatrix_clear(&clique->implying);
    ints_clear(&clique->roots);
    ints_clear(&clique->root_starts);
    bitmatrix_clear(&clique->friends);
    g_clear_pointer(&clique->members, g_free);
    g_clear_pointer(&clique->scratch, g_free);
}

void clique_free(Clique *clique) {
    if (!clique)
        return;
    clear_graph(clique);
    partial_free(clique->partial);
    g_free(clique->reach);
    g_array_unref(clique->best);
    g_array_unref(clique->candidates);
    g_free(clique);
}

const GArray *clique_members(const Clique *clique) {
    return clique->best;
}

/* Each row has a few seats, and an interaction takes a random one from a weaker holder. */
typedef struct {
    Clique *clique;
    int seats_per_row;
    Tuple *seats;
    float *merits;
} Election;

static void nominate(const Tuple *tuple, int holder, void *context) {
    Election *election = context;
    Clique *clique = election->clique;
    if (holder < clique->covering->fixed_count)
        return;
    float merit = 1 + (float)random_unit(&clique->random);
    for (int i = 0; i < tuple->count; i++)
        merit *= sqrtf((float)clique->reach[tuple->at[i]]);
    int seat =
        holder * election->seats_per_row + random_below(&clique->random, election->seats_per_row);
    if (merit > election->merits[seat]) {
        election->merits[seat] = merit;
        election->seats[seat] = *tuple;
    }
}

static void elect_candidates(Clique *clique, const BitMatrix *rows, Budget *budget) {
    Election election = {clique,
                         .seats_per_row = MAX(FEWEST_PER_ROW, FEWEST_CANDIDATES / rows->rows)};
    int seats = election.seats_per_row * rows->rows;
    election.seats = g_new(Tuple, seats);
    election.merits = g_new0(float, seats);
    g_autoptr(Grid) grid = grid_new(rows);
    grid_find_scarce(grid, &clique->covering->targets, NULL, NO_LITERAL, nominate, &election,
                     budget);
    size_t most = clique->covering->memory * 8 / (size_t)rows->columns;
    g_array_set_size(clique->candidates, 0);
    g_array_append_vals(clique->candidates, clique->best->data, clique->best->len);
    for (int rank = 0; rank < election.seats_per_row; rank++)
        for (int seat = rank; seat < seats; seat += election.seats_per_row)
            if (election.merits[seat] > 0 && clique->candidates->len < most)
                g_array_append_val(clique->candidates, election.seats[seat]);
    g_free(election.seats);
    g_free(election.merits);
}

static bool build_graph(Clique *clique, Budget *budget) {
    Partial *partial = clique->partial;
    int count = (int)clique->candidates->len;
    clear_graph(clique);
    clique->implying = bitmatrix_new(2 * partial->space->variable_count, count);
    ints_push(&clique->root_starts, 0);
    for (int candidate = 0; candidate < count; candidate++) {
        const Tuple *tuple = &g_array_index(clique->candidates, Tuple, candidate);
        partial_undo(partial, 0);
        for (int i = 0; i < tuple->count; i++)
            partial_assume(partial, tuple->at[i]);
        for (int i = 0; i < partial->trail.count; i++)
            bitset_add(bitmatrix_row(&clique->implying, partial->trail.at[i]), candidate);
        ints_append(&clique->roots, partial->roots.at, partial->roots.count);
        ints_push(&clique->root_starts, clique->roots.count);
        if (!budget_spend(budget, 50 + 12 * (int64_t)partial->trail.count))
            return false;
    }
    clique->friends = bitmatrix_new((int)g_bit_storage((gulong)count) + 1, count);
    clique->members = bitset_new(count);
    clique->scratch = bitset_new(count);
    clique->size = 0;
    for (int slot = 0; slot < TABU_SLOTS; slot++)
        clique->tabu[slot] = -1;
    return count > 0;
}

/* Leaves in `scratch` the candidates that may share a row with this one, itself among them. */
static inline void find_friends(Clique *clique, int candidate, Budget *budget) {
    int words = clique->friends.words;
    bitset_fill(clique->scratch, clique->friends.columns);
    for (int i = clique->root_starts.at[candidate]; i < clique->root_starts.at[candidate + 1];
         i++) {
        Literal opposite = literal_not(clique->roots.at[i]);
        bitset_subtract(clique->scratch, bitmatrix_row(&clique->implying, opposite), words);
        budget_spend(budget, 10 + words / 2);
    }
}

/* Adds or removes a member. Its friends' counts go up or down with a rippling carry. */
BITSET_KERNEL static void toggle(Clique *clique, int candidate, bool joins, Budget *budget) {
    find_friends(clique, candidate, budget);
    Word *restrict carry = clique->scratch;
    int words = clique->friends.words;
    Word invert = joins ? 0 : ~(Word)0;
    Word carrying = 1;
    for (int digit = 0; carrying; digit++) {
        Word *restrict bits = bitmatrix_row(&clique->friends, digit);
        carrying = 0;
        for (int word = 0; word < words; word++) {
            Word before = bits[word];
            bits[word] = before ^ carry[word];
            carrying |= carry[word] &= before ^ invert;
        }
        budget_spend(budget, 10 + words / 2);
    }
    bitset_put(clique->members, candidate, joins);
    clique->size += joins ? 1 : -1;
}

static int random_member(const Word *set, int words, Random *random) {
    int count = bitset_count(set, words);
    if (!count)
        return -1;
    int rank = random_below(random, count);
    int word = 0;
    for (; rank >= __builtin_popcountll(set[word]); word++)
        rank -= __builtin_popcountll(set[word]);
    Word rest = set[word];
    while (rank--)
        rest &= rest - 1;
    return word * WORD_BITS + __builtin_ctzll(rest);
}

/* A candidate that is compatible with no member, else with one, else -1. */
BITSET_KERNEL static int choose_entrant(Clique *clique, Budget *budget) {
    const BitMatrix *friends = &clique->friends;
    Word *restrict near = clique->scratch;
    bitset_fill(near, friends->columns);
    int digits = (int)g_bit_storage((gulong)clique->size);
    for (int digit = 1; digit < digits; digit++)
        bitset_subtract(near, bitmatrix_row(friends, digit), friends->words);
    budget_spend(budget, 100 + (int64_t)(digits + 6) * friends->words / 2);
    const Word *odd = bitmatrix_row(friends, 0);
    if (!bitset_is_subset(near, odd, friends->words)) {
        bitset_subtract(near, odd, friends->words);
    } else {
        bitset_subtract(near, clique->members, friends->words);
        for (int slot = 0; slot < TABU_SLOTS; slot++)
            if (clique->tabu[slot] >= 0)
                bitset_remove(near, clique->tabu[slot]);
    }
    return random_member(near, friends->words, &clique->random);
}

/* Members that are compatible with the entrant make way, so the members are always a clique. */
static void admit(Clique *clique, int entrant, Budget *budget) {
    find_friends(clique, entrant, budget);
    bitset_intersect(clique->scratch, clique->members, clique->friends.words);
    g_auto(Ints) leaving = {0};
    BITSET_FOR_EACH (member, clique->scratch, clique->friends.words)
        ints_push(&leaving, member);
    for (int i = 0; i < leaving.count; i++) {
        toggle(clique, leaving.at[i], false, budget);
        clique->tabu[random_below(&clique->random, TABU_SLOTS)] = leaving.at[i];
    }
    toggle(clique, entrant, true, budget);
}

static void record_members(Clique *clique) {
    g_array_set_size(clique->best, 0);
    BITSET_FOR_EACH (member, clique->members, clique->friends.words)
        g_array_append_val(clique->best, g_array_index(clique->candidates, Tuple, member));
}

static void search(Clique *clique, int ceiling, Budget *budget) {
    while (clique->size < ceiling && budget_remains(budget)) {
        int entrant = choose_entrant(clique, budget);
        bool stale = ++clique->moves - clique->last_change > 500 + 4 * (int64_t)clique->size;
        if (entrant < 0 || stale) {
            if (clique->size >= (int)clique->best->len)
                record_members(clique);
            entrant = random_below(&clique->random, clique->friends.columns);
            clique->last_change = clique->moves;
        }
        int before = clique->size;
        admit(clique, entrant, budget);
        if (clique->size > before && clique->size >= (int)clique->best->len) {
            clique->last_change = clique->moves;
        }
    }
    if (clique->size >= (int)clique->best->len)
        record_members(clique);
}

static bool renew_candidates(Clique *clique, const BitMatrix *rows, Budget *budget) {
    Budget setup = *budget;
    setup.steps = INT64_MAX;
    elect_candidates(clique, rows, &setup);
    bool ready = budget_remains(&setup) && build_graph(clique, &setup);
    for (int member = 0; ready && member < (int)clique->best->len; member++)
        toggle(clique, member, true, &setup);
    if (ready)
        clique->nomination_steps = INT64_MAX - setup.steps;
    else
        clear_graph(clique);
    return ready;
}

void clique_improve(Clique *clique, const BitMatrix *rows, Budget *budget) {
    int ceiling = rows->rows - clique->covering->fixed_count;
    if (clique->members && budget->steps < 2 * clique->nomination_steps) {
        search(clique, ceiling, budget);
        return;
    }
    /* Fresh candidates help more than a long search among the same ones. */
    while (budget_remains(budget) && (int)clique->best->len < ceiling &&
           renew_candidates(clique, rows, budget)) {
        Budget stint = *budget;
        stint.steps = MIN(budget->steps, 2 * clique->nomination_steps);
        int64_t allowed = stint.steps;
        search(clique, ceiling, &stint);
        budget_spend(budget, clique->nomination_steps + allowed - stint.steps);
    }
}
