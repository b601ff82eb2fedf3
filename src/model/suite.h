/* A suite: configurations in the order in which they are tested. Immutable once shared;
 * references are counted atomically. (Check has taken the name Suite.) */
#pragma once

#include <glib.h>
#include <stdatomic.h>

#include "base/bitset.h"

typedef enum { OUTCOME_UNTESTED, OUTCOME_PASSED, OUTCOME_FAILED } Outcome;

typedef struct {
    Outcome outcome;
    double seconds;
} RowResult;

typedef struct {
    BitMatrix rows;     /* a row per configuration, a column per feature */
    RowResult *results; /* one per row once it has been run, otherwise NULL; owned */
    char *label;        /* where it came from: "pairwise", "suite.csv"; owned */
    atomic_int references;
    int *former_order; /* once prioritized: the rows in the order that they first had; owned */
} TestSuite;

TestSuite *suite_new(int feature_count, const char *label);
/* With a copy of the rows. */
TestSuite *suite_of_rows(const BitMatrix *rows, const char *label);
TestSuite *suite_ref(TestSuite *suite);
void suite_unref(TestSuite *suite);

/* The given rows, with their results, in the given order. */
TestSuite *suite_pick(const TestSuite *suite, const int *rows, int count, const char *label);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TestSuite, suite_unref)
