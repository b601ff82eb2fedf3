/* Puts an argument's reasons in the order in which a person would follow them. */
#pragma once

#include "analysis/argument.h"

typedef enum {
    ENDING_CLAIM,         /* the last inference concludes the claim */
    ENDING_CONTRADICTION, /* the last reason cannot hold after those before it */
    ENDING_CASES          /* it takes a case analysis to see that the reasons cannot all hold */
} Ending;

typedef struct {
    Reason reason;
    Literals concluded; /* from this reason and earlier conclusions alone */
} Inference;

typedef struct {
    GArray *inferences;
    Ending ending;
} Chain;

/* The reasons must be minimal, and sorted by kind. */
Chain chain_build(const Model *model, Argument *argument);
void chain_clear(Chain *chain);

/* The chain in words. The claim is left to the caller. */
Explanation *chain_narrate(const Chain *chain, const Model *model, const Rulebook *book);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Chain, chain_clear)
