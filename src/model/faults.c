#include "model/faults.h"

#include "base/text.h"
#include "base/vector.h"
#include "model/model.h"

FaultTable *faults_new(const char *label) {
    FaultTable *faults = g_new0(FaultTable, 1);
    faults->arena = arena_new();
    faults->label = arena_text(faults->arena, label, -1);
    atomic_init(&faults->references, 1);
    return faults;
}

FaultTable *faults_ref(FaultTable *faults) {
    if (faults)
        faults->references++;
    return faults;
}

void faults_unref(FaultTable *faults) {
    if (!faults || --faults->references > 0)
        return;
    faults_unref(faults->whole);
    arena_free(faults->arena);
    g_free(faults->at);
    g_free(faults);
}

void faults_add(FaultTable *faults, const Fault *fault) {
    VECTOR_PUSH(*faults, *fault);
}

/* The distinct texts in one field of the faults, in order of appearance. */
static GPtrArray *distinct_texts(const FaultTable *faults, size_t field) {
    GPtrArray *texts = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (int i = 0; i < faults->count; i++) {
        char *text = G_STRUCT_MEMBER(char *, &faults->at[i], field);
        if (text && g_hash_table_add(seen, text))
            g_ptr_array_add(texts, text);
    }
    return texts;
}

GPtrArray *faults_versions(const FaultTable *faults) {
    GPtrArray *versions = distinct_texts(faults, offsetof(Fault, version));
    text_sort_naturally(versions);
    return versions;
}

GPtrArray *faults_severities(const FaultTable *faults) {
    return distinct_texts(faults, offsetof(Fault, severity));
}

FaultTable *faults_select(FaultTable *faults, const char *version, const char *severity) {
    FaultTable *selection = faults_new(version ? version : faults->label);
    selection->whole = faults_ref(faults);
    for (int i = 0; i < faults->count; i++) {
        const Fault *fault = &faults->at[i];
        if ((!version || g_strcmp0(fault->version, version) == 0) &&
            (!severity || g_strcmp0(fault->severity, severity) == 0))
            faults_add(selection, fault);
    }
    return selection;
}

int64_t faults_total(const FaultTable *faults) {
    int64_t total = 0;
    for (int i = 0; i < faults->count; i++)
        total += faults->at[i].count;
    return total;
}

int64_t faults_detected(const FaultTable *faults, const BitMatrix *rows) {
    int64_t detected = 0;
    for (int i = 0; i < faults->count; i++)
        for (int row = 0; row < rows->rows; row++)
            if (formula_holds(faults->at[i].condition, bitmatrix_row(rows, row))) {
                detected += faults->at[i].count;
                break;
            }
    return detected;
}

bool fault_is_interaction(const Fault *fault) {
    return fault->condition->kind != FORMULA_LITERAL;
}

/* Appends the literals that help the formula to have the `wanted` value, each once. */
static void append_wanted(const Formula *formula, bool wanted, Literals *literals) {
    if (formula->kind == FORMULA_LITERAL) {
        Literal literal = literal_of(literal_variable(formula->literal),
                                     literal_is_on(formula->literal) == wanted);
        if (ints_find(literals, literal) < 0)
            ints_push(literals, literal);
        return;
    }
    for (int i = 0; i < formula->count; i++) {
        bool negated = formula->kind == FORMULA_NOT ||
                       (formula->kind == FORMULA_IMPLIES && i == 0) ||
                       (formula->kind == FORMULA_AT_MOST && formula_weights(formula)[i] > 0);
        append_wanted(formula->operands[i], wanted != negated, literals);
    }
}

Literals fault_literals(const Fault *fault) {
    Literals literals = {0};
    if (fault->found_in != NO_FEATURE)
        ints_push(&literals, literal_of(fault->found_in, true));
    else
        append_wanted(fault->condition, true, &literals);
    return literals;
}

void fault_features(const Fault *fault, Ints *features) {
    g_auto(Literals) literals = fault_literals(fault);
    for (int i = 0; i < literals.count; i++)
        if (literal_is_on(literals.at[i]))
            ints_push(features, literal_variable(literals.at[i]));
}

int64_t *faults_per_feature(const FaultTable *faults, int feature_count) {
    int64_t *counts = g_new0(int64_t, feature_count + 1);
    g_auto(Ints) features = {0};
    for (int i = 0; i < faults->count; i++) {
        features.count = 0;
        fault_features(&faults->at[i], &features);
        for (int j = 0; j < features.count; j++)
            counts[features.at[j]] += faults->at[i].count;
    }
    return counts;
}
