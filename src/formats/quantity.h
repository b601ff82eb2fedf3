/* Exact arithmetic over constant attributes. A quantity depends on the configuration only through
 * which features are on, so comparing two of them is a Boolean formula. */
#pragma once

#include "model/formula.h"

typedef struct Quantity Quantity;

/* Owns quantities, and bounds the work on them. When it runs into a limit it sets `trouble`, and
 * results are meaningless from then on. Begin with `{arena}`. */
typedef struct {
    Arena *arena; /* for formulas */
    const char *trouble;
    GPtrArray *owned;
    int64_t work; /* on the current formula */
    int64_t earlier_work;
} Calculator;

/* Frees the quantities and forgets the trouble, but not the work done. */
void calculator_clear(Calculator *calculator);

typedef enum { COMPARE_EQUAL, COMPARE_UNEQUAL, COMPARE_LESS, COMPARE_AT_MOST } Comparison;

Quantity *quantity_zero(Calculator *calculator);
/* Adds a decimal while `when` holds (always, for NULL) to a quantity from quantity_zero. */
void quantity_add_term(Calculator *calculator, Quantity *sum, const char *decimal,
                       const Formula *when);

/* Operands are used up. A quotient is undefined while its divisor is zero. */
Quantity *quantity_add(Calculator *calculator, Quantity *left, Quantity *right);
Quantity *quantity_negate(Quantity *operand);
Quantity *quantity_multiply(Calculator *calculator, Quantity *left, Quantity *right);
Quantity *quantity_divide(Calculator *calculator, Quantity *left, Quantity *right);
Quantity *quantity_floor(Calculator *calculator, Quantity *operand, int feature_count);

/* False while either side is undefined. It is at most QUANTITY_DEPTH deeper than any `when`. */
const Formula *quantity_compare(Calculator *calculator, Quantity *left, Comparison comparison,
                                Quantity *right);
enum { QUANTITY_DEPTH = 6 };
