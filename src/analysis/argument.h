/* A handful of reasons that contradict each other, in a solver of their own. A question to it
 * costs the size of the argument, not of the model. */
#pragma once

#include "analysis/explain.h"
#include "analysis/rulebook.h"

typedef enum {
    REASON_GIVEN,    /* `literal` is supposed by the claim */
    REASON_BROKEN,   /* `rule` is supposed not to hold */
    REASON_DECISION, /* `literal` was decided */
    REASON_RULE,
    REASON_CONTRARY /* `literal` is the opposite of the claim */
} ReasonKind;

typedef struct {
    ReasonKind kind;
    union {
        Literal literal;
        int rule; /* its number in the rulebook */
    };
} Reason;

/* The solver's first variables are the selectors of the reasons, in order. */
typedef struct {
    const Rulebook *book;
    const Reason *reasons;
    int reason_count;
    Sat *sat;
    Ints originals;    /* by variable of the solver: the book's variable, or -1 */
    GHashTable *local; /* the inverse */
} Argument;

/* The clauses that define each helper, for argument_new. */
Lists argument_definitions(const Rulebook *book);

/* Borrows the reasons, an array of Reason. */
Argument *argument_new(const Rulebook *book, const Lists *definitions, const GArray *reasons);
void argument_free(Argument *argument);

/* The solver's literal for one of the book's, or NO_LITERAL if the argument has no use for it. */
Literal argument_literal(const Argument *argument, Literal original);

/* The inverse, for a literal of a feature or of one of the model's helpers. */
Literal argument_original(const Argument *argument, Literal local);

/* As sat_propagate, from one reason and some literals of the solver. */
int argument_propagate(const Argument *argument, int reason, const Literals *premises,
                       Literal *implied);

/* The reasons, less every decision and rule that the contradiction can do without. NULL when
 * cancelled. It teaches the solver shortcuts, so chain_build needs a fresh argument. */
GArray *argument_minimize(Argument *argument, const Task *task);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Argument, argument_free)
