/* Unit propagation, one reason at a time. The newest conclusion is followed up first, so that each
 * step continues the one before. The opposite of the claim is supposed only when reasoning
 * forwards has come to a halt. */
#include "analysis/chain.h"

typedef struct {
    Argument *argument;
    Chain chain;
    Ints order;        /* by inference: its reason */
    Buckets mentions;  /* by reason: the solver's variables for the features that it names */
    Buckets mentioned; /* the inverse */
    int named_count;   /* the book's variables that have a name */
    Literal claim;     /* in the solver; NO_LITERAL when the aim is a contradiction */

    Ints agenda;
    Literals known;
    bool *is_known; /* by variable of the solver */
    Literal *implied;
} Deduction;

static void index_mentions(Deduction *deduction, const Model *model) {
    const Argument *argument = deduction->argument;
    g_auto(Ints) by_reason = {0};
    g_auto(Ints) by_variable = {0};
    for (int i = 0; i < argument->reason_count; i++) {
        const Reason *reason = &argument->reasons[i];
        g_auto(Ints) named = {0};
        if (reason->kind != REASON_RULE && reason->kind != REASON_BROKEN) {
            ints_push(&named, literal_variable(reason->literal));
        } else {
            Rule rule = rulebook_rule(argument->book, reason->rule);
            if (rule.kind == RULE_CONSTRAINT)
                formula_variables(model->constraints[rule.index].formula, &named);
            else
                rule_features(model, rule, &named);
        }
        for (int k = 0; k < named.count; k++) {
            Literal local = argument_literal(argument, literal_of(named.at[k], true));
            if (local == NO_LITERAL)
                continue;
            buckets_pair(&by_reason, i, literal_variable(local));
            buckets_pair(&by_variable, literal_variable(local), i);
        }
    }
    deduction->mentions = buckets_new(argument->reason_count, &by_reason);
    deduction->mentioned = buckets_new(argument->originals.count, &by_variable);
}

static void add_inference(Deduction *deduction, int reason, Literals concluded) {
    Inference inference = {deduction->argument->reasons[reason], concluded};
    g_array_append_val(deduction->chain.inferences, inference);
    ints_push(&deduction->order, reason);
}

static void learn(Deduction *deduction, Literal literal, int source) {
    int variable = literal_variable(literal);
    deduction->is_known[variable] = true;
    ints_push(&deduction->known, literal);
    for (int i = buckets_size(&deduction->mentioned, variable) - 1; i >= 0; i--) {
        int reason = buckets_items(&deduction->mentioned, variable)[i];
        if (reason != source && deduction->argument->reasons[reason].kind != REASON_CONTRARY)
            ints_push(&deduction->agenda, reason);
    }
}

/* Draws the conclusions of one reason. True when that ends the chain. */
static bool apply(Deduction *deduction, int reason) {
    const Argument *argument = deduction->argument;
    ints_push(&deduction->known, literal_of(reason, true));
    int count = sat_propagate(argument->sat, deduction->known.at, deduction->known.count,
                              deduction->implied);
    deduction->known.count--;
    if (count < 0) {
        add_inference(deduction, reason, (Literals){0});
        deduction->chain.ending = ENDING_CONTRADICTION;
        return true;
    }

    Literals concluded = {0};
    for (int i = 0; i < count; i++) {
        Literal literal = deduction->implied[i];
        int original = argument->originals.at[literal_variable(literal)];
        if (original < 0 || original >= deduction->named_count ||
            deduction->is_known[literal_variable(literal)])
            continue;
        ints_push(&concluded, literal);
        learn(deduction, literal, reason);
        if (literal == deduction->claim)
            deduction->chain.ending = ENDING_CLAIM;
    }
    if (concluded.count > 0 || argument->reasons[reason].kind == REASON_BROKEN)
        add_inference(deduction, reason, concluded);
    return deduction->chain.ending == ENDING_CLAIM;
}

static void deduce(Deduction *deduction) {
    int count = deduction->argument->reason_count;
    for (int reason = count - 1; reason >= 0; reason--)
        ints_push(&deduction->agenda, reason);
    while (deduction->agenda.count > 0)
        if (apply(deduction, deduction->agenda.at[--deduction->agenda.count]))
            return;
    for (int reason = 0; reason < count; reason++)
        if (ints_find(&deduction->order, reason) < 0)
            add_inference(deduction, reason, (Literals){0});
}

/* Whether an inference that no later one relies on must be shown all the same. */
static bool stands_alone(const Deduction *deduction, int position) {
    int reason = deduction->order.at[position];
    if (ints_find(&deduction->order, reason) < position)
        return position == deduction->order.count - 1;
    return deduction->argument->reasons[reason].kind != REASON_GIVEN;
}

/* Keeps the conclusions that are used, and restates them in the book's variables. */
static void prune(Deduction *deduction) {
    const Ints *originals = &deduction->argument->originals;
    GArray *inferences = deduction->chain.inferences;
    g_autofree bool *used = g_new0(bool, originals->count + 1);
    if (deduction->chain.ending == ENDING_CLAIM)
        used[literal_variable(deduction->claim)] = true;
    for (int position = (int)inferences->len - 1; position >= 0; position--) {
        Literals *concluded = &g_array_index(inferences, Inference, position).concluded;
        int kept = 0;
        for (int i = 0; i < concluded->count; i++) {
            int variable = literal_variable(concluded->at[i]);
            if (used[variable])
                concluded->at[kept++] =
                    literal_of(originals->at[variable], literal_is_on(concluded->at[i]));
        }
        concluded->count = kept;
        ints_sort(concluded);
        if (kept == 0 && !stands_alone(deduction, position)) {
            g_array_remove_index(inferences, position);
            continue;
        }
        int reason = deduction->order.at[position];
        for (int i = 0; i < buckets_size(&deduction->mentions, reason); i++)
            used[buckets_items(&deduction->mentions, reason)[i]] = true;
    }
}

static void clear_inference(void *inference) {
    ints_clear(&((Inference *)inference)->concluded);
}

Chain chain_build(const Model *model, Argument *argument) {
    g_autofree bool *is_known = g_new0(bool, argument->originals.count);
    g_autofree Literal *implied = g_new(Literal, argument->originals.count);
    Deduction deduction = {
        .argument = argument,
        .chain = {g_array_new(false, false, sizeof(Inference)), ENDING_CASES},
        .named_count = model->feature_count + model->helper_count,
        .claim = NO_LITERAL,
        .is_known = is_known,
        .implied = implied,
    };
    g_array_set_clear_func(deduction.chain.inferences, clear_inference);
    for (int i = 0; i < argument->reason_count; i++)
        if (argument->reasons[i].kind == REASON_CONTRARY)
            deduction.claim = argument_literal(argument, literal_not(argument->reasons[i].literal));

    index_mentions(&deduction, model);
    deduce(&deduction);
    prune(&deduction);

    ints_clear(&deduction.order);
    buckets_clear(&deduction.mentions);
    buckets_clear(&deduction.mentioned);
    ints_clear(&deduction.agenda);
    ints_clear(&deduction.known);
    return deduction.chain;
}

void chain_clear(Chain *chain) {
    g_clear_pointer(&chain->inferences, g_array_unref);
}
