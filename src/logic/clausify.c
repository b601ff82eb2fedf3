#include "logic/clausify.h"

/* A disjunction is multiplied out into at most this many clauses, unless one operand alone has
 * more. */
enum { MOST_MULTIPLIED = 16 };

/* Clauses, each ended by NO_LITERAL. */
typedef struct {
    Literals literals;
    int count;
} Cnf;

static void cnf_clear(Cnf *cnf) {
    ints_clear(&cnf->literals);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Cnf, cnf_clear)

static int clause_size(const Literal *clause) {
    int size = 0;
    while (clause[size] != NO_LITERAL)
        size++;
    return size;
}

static void cnf_end_clause(Cnf *cnf) {
    ints_push(&cnf->literals, NO_LITERAL);
    cnf->count++;
}

/* Appends the clauses of (a or b). */
static void cnf_add_product(Cnf *cnf, const Cnf *a, const Cnf *b) {
    const Literal *left = a->literals.at;
    for (int i = 0; i < a->count; i++, left += clause_size(left) + 1) {
        const Literal *right = b->literals.at;
        for (int j = 0; j < b->count; j++, right += clause_size(right) + 1) {
            ints_append(&cnf->literals, left, clause_size(left));
            ints_append(&cnf->literals, right, clause_size(right));
            cnf_end_clause(cnf);
        }
    }
}

void clausifier_clear(Clausifier *clausifier) {
    g_clear_pointer(&clausifier->defined, g_hash_table_unref);
    ints_clear(&clausifier->scratch);
}

static Literal define(Clausifier *clausifier, const Formula *formula);

static Literal build_gate(Clausifier *clausifier, const Formula *formula) {
    Gates *gates = clausifier->gates;
    g_autofree Literal *inputs = g_new0(Literal, formula->count + 2);
    for (int i = 0; i < formula->count; i++)
        inputs[i] = define(clausifier, formula->operands[i]);
    switch (formula->kind) {
    case FORMULA_NOT:
        return literal_not(inputs[0]);
    case FORMULA_AND:
        return gate_and(gates, inputs, formula->count);
    case FORMULA_OR:
        return gate_or(gates, inputs, formula->count);
    case FORMULA_IMPLIES:
        return gate_choose(gates, inputs[0], inputs[1], ALWAYS);
    case FORMULA_IFF:
        return gate_choose(gates, inputs[0], inputs[1], literal_not(inputs[1]));
    default: {
        Literal output = gate_weighted_at_most(gates, inputs, formula_weights(formula),
                                               formula->count, formula_bound(formula));
        clausifier->too_large |= output == NO_LITERAL;
        return output == NO_LITERAL ? NEVER : output;
    }
    }
}

/* A literal that is equivalent to the formula. */
static Literal define(Clausifier *clausifier, const Formula *formula) {
    if (formula->kind == FORMULA_LITERAL)
        return formula->literal;
    if (clausifier->too_large)
        return NEVER;
    if (!clausifier->defined)
        clausifier->defined = g_hash_table_new(NULL, NULL);
    void *known = NULL;
    if (g_hash_table_lookup_extended(clausifier->defined, formula, NULL, &known))
        return GPOINTER_TO_INT(known);
    Literal literal = build_gate(clausifier, formula);
    g_hash_table_insert(clausifier->defined, (void *)formula, GINT_TO_POINTER(literal));
    return literal;
}

/* A formula or its negation. Inside an equivalence, which is expanded twice, further ones are
 * defined instead, or their cost would double with each level. */
typedef struct {
    const Formula *formula;
    bool negated;
    bool in_equivalence;
} Part;

static Part operand_of(Part part, int position) {
    bool flips = part.formula->kind == FORMULA_NOT ||
                 (part.formula->kind == FORMULA_IMPLIES && position == 0);
    return (Part){part.formula->operands[position], part.negated != flips, part.in_equivalence};
}

static Literal define_part(Clausifier *clausifier, Part part) {
    return define(clausifier, part.formula) ^ part.negated;
}

static void expand(Clausifier *clausifier, Part part, Cnf *out);

static void expand_disjunction(Clausifier *clausifier, const Part *parts, int count, Cnf *out) {
    g_auto(Cnf) common = {0}; /* the one clause that the simple operands make */
    g_auto(Cnf) product = {0};
    cnf_end_clause(&product);
    for (int i = 0; i < count; i++) {
        g_auto(Cnf) operand = {0};
        expand(clausifier, parts[i], &operand);
        if (operand.count == 1) {
            ints_append(&common.literals, operand.literals.at, operand.literals.count - 1);
        } else if (product.count > 1 && (int64_t)product.count * operand.count > MOST_MULTIPLIED) {
            ints_push(&common.literals, define_part(clausifier, parts[i]));
        } else {
            g_auto(Cnf) factor = product;
            product = (Cnf){0};
            cnf_add_product(&product, &factor, &operand);
        }
    }
    if (product.count > MOST_MULTIPLIED && common.literals.count > MOST_MULTIPLIED) {
        common.literals.at[0] =
            gate_or(clausifier->gates, common.literals.at, common.literals.count);
        common.literals.count = 1;
    }
    cnf_end_clause(&common);
    cnf_add_product(out, &common, &product);
}

static void expand_equivalence(Clausifier *clausifier, Part part, Cnf *out) {
    for (int side = 0; side < 2; side++) {
        Part implication[] = {{part.formula->operands[0], side == 0, true},
                              {part.formula->operands[1], (side == 1) != part.negated, true}};
        expand_disjunction(clausifier, implication, 2, out);
    }
}

/* Appends the part's clauses. */
static void expand(Clausifier *clausifier, Part part, Cnf *out) {
    FormulaKind kind = part.formula->kind;
    if (kind == FORMULA_IFF && !part.in_equivalence) {
        expand_equivalence(clausifier, part, out);
    } else if (kind == FORMULA_LITERAL || kind == FORMULA_IFF || kind == FORMULA_AT_MOST) {
        ints_push(&out->literals, define_part(clausifier, part));
        cnf_end_clause(out);
    } else if (kind == FORMULA_NOT || (kind == FORMULA_AND) != part.negated) {
        for (int i = 0; i < part.formula->count; i++)
            expand(clausifier, operand_of(part, i), out);
    } else {
        g_autofree Part *parts = g_new(Part, part.formula->count);
        for (int i = 0; i < part.formula->count; i++)
            parts[i] = operand_of(part, i);
        expand_disjunction(clausifier, parts, part.formula->count, out);
    }
}

/* Most constraints are a clause already, and a DIMACS file has nothing else. */
static bool gather_clause(Literals *clause, const Formula *formula) {
    if (formula->kind != FORMULA_OR && formula->kind != FORMULA_IMPLIES)
        return false;
    clause->count = 0;
    for (int i = 0; i < formula->count; i++) {
        Part operand = operand_of((Part){.formula = formula}, i);
        if (operand.formula->kind != FORMULA_LITERAL)
            return false;
        ints_push(clause, operand.formula->literal ^ operand.negated);
    }
    return true;
}

void clausify(Clausifier *clausifier, Rule rule, const Formula *formula) {
    if (gather_clause(&clausifier->scratch, formula)) {
        gates_add_clause(clausifier->gates, rule, clausifier->scratch.at,
                         clausifier->scratch.count);
        return;
    }
    g_auto(Cnf) cnf = {0};
    expand(clausifier, (Part){.formula = formula}, &cnf);
    const Literal *clause = cnf.literals.at;
    for (int i = 0; i < cnf.count; i++, clause += clause_size(clause) + 1)
        gates_add_clause(clausifier->gates, rule, clause, clause_size(clause));
}
