/* Steps, and moving between them. */
#include "session/parts.h"

/* A step keeps its model, not its revision, so that old edits hold on to no circuit. */
typedef struct {
    Model *model;
    Literals decisions;
    char *label;
} SessionStep;

static void step_free(void *data) {
    SessionStep *step = data;
    model_unref(step->model);
    ints_clear(&step->decisions);
    g_free(step->label);
    g_free(step);
}

static void add_step(Session *session, Model *model, const Literals *decisions, const char *label) {
    SessionStep *step = g_new(SessionStep, 1);
    *step = (SessionStep){model_ref(model), ints_copy(decisions), g_strdup(label)};
    g_ptr_array_add(session->steps, step);
}

static void go_to_step(Session *session, guint position) {
    const SessionStep *step = session->steps->pdata[position];
    Snapshot *now = &session->now;
    bool model_changed = step->model != session_model(session);
    if (model_changed && step->model == revision_model(now->saved)) {
        revision_unref(now->revision);
        now->revision = revision_ref(now->saved);
    } else if (model_changed) {
        snapshot_set_model(now, step->model);
    }
    ints_clear(&now->decisions);
    now->decisions = ints_copy(&step->decisions);
    session->position = position;
    session->generation++;
    reason_clear(&session->reason);
    outlook_update(session, model_changed);
    session->listener(session->audience, EVENT_STEPPED);
}

static void take_step(Session *session, Model *model, const Literals *decisions,
                      const char *label) {
    g_ptr_array_set_size(session->steps, (int)session->position + 1);
    add_step(session, model, decisions, label);
    go_to_step(session, session->position + 1);
}

Session *session_new(Jobs *jobs, const Snapshot *start, void (*listener)(void *, SessionEvent),
                     void *audience) {
    Session *session = g_new(Session, 1);
    *session = (Session){.now = snapshot_copy(start),
                         .generation = 1,
                         .jobs = jobs,
                         .listener = listener,
                         .audience = audience,
                         .steps = g_ptr_array_new_with_free_func(step_free)};
    session_mark_saved(session);
    add_step(session, session_model(session), &start->decisions, "");
    reason_clear(&session->reason);
    outlook_update(session, true);
    return session;
}

void session_free(Session *session) {
    if (!session)
        return;
    job_abandon(&session->probing);
    reason_clear(&session->reason);
    outlook_clear(&session->outlook);
    g_ptr_array_unref(session->steps);
    snapshot_clear(&session->now);
    g_free(session);
}

bool session_edited(const Session *session) {
    return session->now.revision != session->now.saved;
}

void session_mark_saved(Session *session) {
    revision_unref(session->now.saved);
    session->now.saved = revision_ref(session->now.revision);
    job_abandon(&session->outlook.comparing);
    g_clear_pointer(&session->outlook.difference, difference_free);
}

Literals decisions_without(const Literals *decisions, int feature) {
    Literals others = {0};
    for (int i = 0; i < decisions->count; i++)
        if (literal_variable(decisions->at[i]) != feature)
            ints_push(&others, decisions->at[i]);
    return others;
}

void session_decide(Session *session, const Literals *decisions, const char *label) {
    take_step(session, session_model(session), decisions, label);
}

void session_retract(Session *session, int feature) {
    g_auto(Literals) others = decisions_without(&session->now.decisions, feature);
    g_autofree char *label =
        g_strdup_printf("%s undecided", session_model(session)->features[feature].name);
    session_decide(session, &others, label);
}

void session_edit(Session *session, Model *model, const char *label) {
    take_step(session, model, &session->now.decisions, label);
}

const char *session_step_label(const Session *session) {
    return ((const SessionStep *)session->steps->pdata[session->position])->label;
}

const char *session_undo(Session *session) {
    if (session->position == 0)
        return NULL;
    const char *label = session_step_label(session);
    go_to_step(session, session->position - 1);
    return label;
}

const char *session_redo(Session *session) {
    if (session->position + 1 == session->steps->len)
        return NULL;
    go_to_step(session, session->position + 1);
    return session_step_label(session);
}

void session_set_suite(Session *session, TestSuite *suite) {
    suite_ref(suite);
    suite_unref(session->now.suite);
    session->now.suite = suite;
}

void session_set_faults(Session *session, FaultTable *history, FaultTable *faults) {
    faults_ref(history);
    faults_ref(faults);
    faults_unref(session->now.history);
    faults_unref(session->now.faults);
    session->now.history = history;
    session->now.faults = faults;
    session->generation++;
}
