#include "logic/gates.h"

static const Rule definition = {RULE_DEFINITION, 0};

void gates_clear(Gates *gates) {
    ints_clear(&gates->seen_in);
}

void gates_add_clause(Gates *gates, Rule rule, const Literal *literals, int count) {
    Logic *logic = gates->logic;
    while (gates->seen_in.count < 2 * logic->variable_count)
        ints_push(&gates->seen_in, 0);
    int *seen_in = gates->seen_in.at;
    int clause = ++gates->offered;

    ints_reserve(&logic->literals, count);
    int end = logic->literals.count;
    for (int i = 0; i < count; i++) {
        Literal literal = literals[i];
        if (literal == NEVER)
            continue;
        if (literal == ALWAYS || seen_in[literal_not(literal)] == clause)
            return;
        if (seen_in[literal] != clause)
            logic->literals.at[end++] = literal;
        seen_in[literal] = clause;
    }
    logic->literals.count = end;
    ints_push(&logic->clause_starts, end);
    if (logic->clause_count == logic->rule_capacity) {
        logic->rule_capacity = 2 * logic->rule_capacity + 64;
        logic->clause_rules = g_renew(Rule, logic->clause_rules, logic->rule_capacity);
    }
    logic->clause_rules[logic->clause_count++] = rule;
}

static Literal new_helper(Gates *gates) {
    return literal_of(gates->logic->variable_count++, true);
}

/* With `flip` 1, the disjunction of the negated literals. */
static Literal disjunction(Gates *gates, const Literal *literals, int count, int flip) {
    g_auto(Literals) inputs = {0};
    for (int i = 0; i < count; i++) {
        Literal input = literals[i] ^ flip;
        if (input == ALWAYS)
            return ALWAYS;
        if (input != NEVER)
            ints_push(&inputs, input);
    }
    if (inputs.count <= 1)
        return inputs.count ? inputs.at[0] : NEVER;
    Literal output = new_helper(gates);
    for (int i = 0; i < inputs.count; i++)
        ADD_CLAUSE(gates, definition, literal_not(inputs.at[i]), output);
    ints_push(&inputs, literal_not(output));
    gates_add_clause(gates, definition, inputs.at, inputs.count);
    return output;
}

Literal gate_or(Gates *gates, const Literal *literals, int count) {
    return disjunction(gates, literals, count, 0);
}

Literal gate_and(Gates *gates, const Literal *literals, int count) {
    return literal_not(disjunction(gates, literals, count, 1));
}

Literal gate_choose(Gates *gates, Literal condition, Literal then, Literal otherwise) {
    if (condition == ALWAYS || then == otherwise)
        return then;
    if (condition == NEVER)
        return otherwise;
    if (otherwise == ALWAYS || otherwise == NEVER)
        return otherwise == NEVER ? gate_and(gates, (Literal[]){condition, then}, 2)
                                  : gate_or(gates, (Literal[]){literal_not(condition), then}, 2);
    if (then == ALWAYS || then == NEVER)
        return gate_choose(gates, literal_not(condition), otherwise, then);
    Literal output = new_helper(gates);
    for (int flip = 0; flip < 2; flip++) {
        ADD_CLAUSE(gates, definition, literal_not(condition), literal_not(then) ^ flip,
                   output ^ flip);
        ADD_CLAUSE(gates, definition, condition, literal_not(otherwise) ^ flip, output ^ flip);
        /* Implied, but it lets propagation see branches that agree. */
        ADD_CLAUSE(gates, definition, literal_not(then) ^ flip, literal_not(otherwise) ^ flip,
                   output ^ flip);
    }
    return output;
}
