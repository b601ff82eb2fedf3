/* Unit propagation over a space, into a partial row. Implications are applied a word at a time;
 * the remaining clauses have two watched literals. Read the fields freely. */
#pragma once

#include "suite/grid.h"
#include "suite/space.h"

typedef struct {
    const Space *space;
    Word *row;
    Literals trail; /* the row's literals, oldest first */
    Literals roots; /* those that were assumed or forced by a clause; they imply the rest */
    int64_t steps;  /* spent since the caller last reset this */
    Literals clauses;
    Ints *watches; /* per literal: pairs of a literal that may satisfy a clause, and its start */
} Partial;

Partial *partial_new(const Space *space);
void partial_free(Partial *partial);

/* Adds the literal and what follows from it. On a conflict, changes nothing and returns false. */
bool partial_assume(Partial *partial, Literal literal);

/* Literal by literal; those before a conflict stay. */
bool partial_assume_all(Partial *partial, const Tuple *tuple);

/* Takes back all but the first `kept` literals of the trail. */
void partial_undo(Partial *partial, int kept);

/* Adds a clause of two or more literals, the first two of which are not false. */
void partial_learn(Partial *partial, const Literal *literals, int count);

static inline bool partial_holds(const Partial *partial, Literal literal) {
    return bitset_has(partial->row, literal);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Partial, partial_free)
