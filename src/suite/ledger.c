#include "suite/ledger.h"

enum { BATCH = 64 };

static inline void charge(Ledger *ledger, int row, const Tuple *tuple, int weight) {
    ledger->row_losses[row] += weight;
    for (int i = 0; i < tuple->count; i++) {
        Price loss = ledger_losses(ledger, tuple->at[i])[row] += (Price)weight;
        Word *word = bitmatrix_row(&ledger->critical, tuple->at[i]) + (unsigned)row / WORD_BITS;
        unsigned bit = (unsigned)row % WORD_BITS;
        *word = (*word & ~((Word)1 << bit)) | (Word)(loss != 0) << bit;
    }
}

static void on_initial(const Tuple *tuple, int holder, void *context) {
    if (holder != NO_ROW)
        charge(context, holder, tuple, 1);
}

Ledger *ledger_new(const Covering *covering, const BitMatrix *rows, Budget *budget) {
    size_t cells = (size_t)rows->rows * (size_t)covering->space->variable_count;
    if (cells * sizeof(Price) > covering->memory)
        return NULL;
    Ledger *ledger = g_new(Ledger, 1);
    *ledger = (Ledger){.targets = &covering->targets,
                       .grid = grid_new(rows),
                       .gaps = gaps_new(),
                       .losses = g_new0(Price, cells),
                       .stride = (size_t)rows->rows,
                       .critical = bitmatrix_new(rows->columns, rows->rows),
                       .row_losses = g_new0(int64_t, rows->rows)};
    if (!grid_find_scarce(ledger->grid, ledger->targets, NULL, NO_LITERAL, on_initial, ledger,
                          budget))
        g_clear_pointer(&ledger, ledger_free);
    return ledger;
}

void ledger_free(Ledger *ledger) {
    if (!ledger)
        return;
    grid_free(ledger->grid);
    gaps_clear(&ledger->gaps);
    g_free(ledger->losses);
    bitmatrix_clear(&ledger->critical);
    g_free(ledger->row_losses);
    g_free(ledger);
}

/* The scarce tuples that one row has let go of, or is about to take. They are booked in batches,
 * so that the waits for their weights overlap. */
typedef struct {
    Ledger *ledger;
    int row;
    bool taking;
    int count;
    Tuple tuples[BATCH];
    int holders[BATCH];
} Entries;

static void book(Entries *entries) {
    Gaps *gaps = &entries->ledger->gaps;
    for (int i = 0; i < entries->count; i++) {
        const Tuple *tuple = &entries->tuples[i];
        if (entries->holders[i] == NO_ROW)
            charge(entries->ledger, entries->row, tuple,
                   entries->taking ? gaps_close(gaps, tuple) : -gaps_open(gaps, tuple));
        else
            charge(entries->ledger, entries->holders[i], tuple,
                   (entries->taking ? -1 : 1) * gaps_weight(gaps, tuple));
    }
    entries->count = 0;
}

static void enter(const Tuple *tuple, int holder, void *context) {
    Entries *entries = context;
    gaps_prefetch(&entries->ledger->gaps, tuple);
    entries->tuples[entries->count] = *tuple;
    entries->holders[entries->count] = holder;
    if (++entries->count == BATCH)
        book(entries);
}

static void account(Ledger *ledger, int row, const Word *literals, Literal anchor, bool taking,
                    Budget *budget) {
    Entries entries; /* too large to clear */
    entries.ledger = ledger;
    entries.row = row;
    entries.taking = taking;
    entries.count = 0;
    grid_find_scarce(ledger->grid, ledger->targets, literals, anchor, enter, &entries, budget);
    book(&entries);
}

/* Into a row that has no losses. */
static void move_losses(Ledger *ledger, int from, int to) {
    BITSET_FOR_EACH (literal, bitmatrix_row(&ledger->grid->rows, to), ledger->grid->rows.words) {
        Word *critical = bitmatrix_row(&ledger->critical, literal);
        if (bitset_has(critical, from)) {
            bitset_remove(critical, from);
            bitset_add(critical, to);
            ledger_losses(ledger, literal)[to] = ledger_losses(ledger, literal)[from];
        }
    }
    ledger->row_losses[to] = ledger->row_losses[from];
}

void ledger_delete_row(Ledger *ledger, int row, Budget *budget) {
    const BitMatrix *rows = &ledger->grid->rows;
    g_autofree Word *literals =
        g_memdup2(bitmatrix_row(rows, row), sizeof(Word) * (size_t)rows->words);
    grid_set_row(ledger->grid, row, NULL);
    account(ledger, row, literals, NO_LITERAL, false, budget);
    grid_delete_row(ledger->grid, row);
    if (row < rows->rows)
        move_losses(ledger, rows->rows, row);
    budget_spend(budget, 4 * (int64_t)rows->columns);
}

/* All the old literals go before any new one comes, so the row never holds an invalid tuple. */
void ledger_flip(Ledger *ledger, int row, const Literals *flips, Budget *budget) {
    const Word *literals = bitmatrix_row(&ledger->grid->rows, row);
    for (int i = 0; i < flips->count; i++) {
        grid_put(ledger->grid, row, literal_not(flips->at[i]), false);
        account(ledger, row, literals, literal_not(flips->at[i]), false, budget);
    }
    for (int i = 0; i < flips->count; i++) {
        account(ledger, row, literals, flips->at[i], true, budget);
        grid_put(ledger->grid, row, flips->at[i], true);
    }
}
