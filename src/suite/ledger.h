/* A suite under change, with exact accounts of what it lacks and of what each cell is worth. */
#pragma once

#include "suite/covering.h"
#include "suite/gaps.h"
#include "suite/repair.h"

/* Read the fields freely. */
typedef struct {
    const Targets *targets;
    Grid *grid;
    Gaps gaps;
    /* Per variable, then row: the weight of the targets that would be lost with that cell. */
    Price *losses;
    size_t stride;      /* from one variable's losses to the next's */
    BitMatrix critical; /* per literal: the rows that hold it at a loss above zero */
    int64_t *row_losses;
} Ledger;

/* For a complete suite. NULL if it is too large for the memory, or the budget runs out first. */
Ledger *ledger_new(const Covering *covering, const BitMatrix *rows, Budget *budget);
void ledger_free(Ledger *ledger);

/* If the budget expires, either change is left half done, and the ledger can only be freed. */

/* The last row takes the place of the deleted one. */
void ledger_delete_row(Ledger *ledger, int row, Budget *budget);
/* Gives the row these literals in place of their opposites. The result must be valid. */
void ledger_flip(Ledger *ledger, int row, const Literals *flips, Budget *budget);

static inline Price *ledger_losses(const Ledger *ledger, Literal literal) {
    return ledger->losses + (size_t)literal_variable(literal) * ledger->stride;
}
