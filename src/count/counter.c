#include "count/counter.h"

#include <pthread.h>

#include "base/error.h"
#include "count/cases.h"
#include "count/counts.h"

enum { PATIENCE_NANOSECONDS = 10 * 1000 * 1000, NANOSECONDS = 1000 * 1000 * 1000 };
enum { MOST_EARLIER_CASES = 4 };

struct Counter {
    const Logic *logic;
    CompileOptions options;

    pthread_mutex_t lock; /* over all but the last */
    pthread_cond_t changed;
    Circuit *circuit; /* of the whole model */
    Effort spent;     /* in vain */
    bool compiling;
    Compilation *core;  /* what a quick effort left; immutable once set */
    GPtrArray *earlier; /* of Cases, for bounds to start from; the most recent last */

    Compilation *compilation; /* belongs to the thread that is compiling */
};

Counter *counter_new(const Logic *logic, int megabytes) {
    return counter_new_with(logic, &(CompileOptions){.megabytes = megabytes});
}

Counter *counter_new_with(const Logic *logic, const CompileOptions *options) {
    Counter *counter = g_new0(Counter, 1);
    counter->logic = logic;
    counter->options = *options;
    if (options->megabytes <= 0)
        counter->options.megabytes = COUNTER_DEFAULT_MEGABYTES;
    counter->earlier = g_ptr_array_new_with_free_func((GDestroyNotify)cases_free);
    pthread_mutex_init(&counter->lock, NULL);
    pthread_cond_init(&counter->changed, NULL);
    return counter;
}

void counter_free(Counter *counter) {
    if (!counter)
        return;
    g_ptr_array_unref(counter->earlier);
    compilation_free(counter->core);
    compilation_free(counter->compilation);
    circuit_unref(counter->circuit);
    pthread_cond_destroy(&counter->changed);
    pthread_mutex_destroy(&counter->lock);
    g_free(counter);
}

/* A task cannot signal us when it is cancelled, so we wake now and then to look. */
static void wait_a_little(Counter *counter) {
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_nsec += PATIENCE_NANOSECONDS;
    until.tv_sec += until.tv_nsec / NANOSECONDS;
    until.tv_nsec %= NANOSECONDS;
    pthread_cond_timedwait(&counter->changed, &counter->lock, &until);
}

static bool advance(Counter *counter, Effort effort, const Task *task) {
    if (!counter->compilation) {
        g_autoptr(Problem) problem = compile_problem(counter->logic, &counter->options, task);
        if (task_cancelled(task))
            return false;
        counter->compilation =
            compilation_new(g_steal_pointer(&problem), counter->options.megabytes);
    }
    return compilation_advance(counter->compilation, effort, task);
}

/* Takes the compilation one level of effort further. Called, and returns, with the lock held. */
static void take_turn(Counter *counter, const Task *task) {
    Effort effort = counter->spent + 1;
    counter->compiling = true;
    pthread_mutex_unlock(&counter->lock);
    bool finished = advance(counter, effort, task);
    pthread_mutex_lock(&counter->lock);
    if (finished) {
        Circuit *circuit = compilation_circuit(counter->compilation);
        counter->circuit = circuit ? circuit_ref(circuit) : NULL;
        counter->spent = effort;
        if (circuit || effort == EFFORT_FULL)
            g_clear_pointer(&counter->compilation, compilation_free);
        else
            counter->core = compilation_fork(counter->compilation, NULL);
    }
    counter->compiling = false;
    pthread_cond_broadcast(&counter->changed);
}

/* The circuit of the whole model, borrowed; NULL if this effort does not reach it. */
static Circuit *whole_circuit(Counter *counter, Effort effort, const Task *task) {
    pthread_mutex_lock(&counter->lock);
    while (!counter->circuit && counter->spent < effort && !task_cancelled(task)) {
        if (counter->compiling)
            wait_a_little(counter);
        else
            take_turn(counter, task);
    }
    Circuit *circuit = counter->circuit;
    pthread_mutex_unlock(&counter->lock);
    return circuit;
}

bool counter_prepare(Counter *counter, const Task *task, GError **error) {
    return whole_circuit(counter, EFFORT_FULL, task) || task_proceed(task, error);
}

/* For a model that a quick effort did not compile: decisions may have made it easier. */
static Circuit *decided_circuit(const Counter *counter, const Literals *decisions, Effort effort,
                                const Task *task) {
    if (!decisions || decisions->count == 0)
        return NULL;
    g_autoptr(Compilation) compilation = compilation_fork(counter->core, decisions);
    compilation_advance(compilation, effort, task);
    Circuit *circuit = compilation_circuit(compilation);
    return circuit ? circuit_ref(circuit) : NULL;
}

static Circuit *find_circuit(Counter *counter, const Literals *decisions, Effort effort,
                             const Task *task, GError **error) {
    bool decided = decisions && decisions->count > 0;
    Circuit *circuit = whole_circuit(counter, decided ? EFFORT_QUICK : effort, task);
    if (circuit)
        return circuit_ref(circuit);
    if (!task_cancelled(task))
        circuit = decided_circuit(counter, decisions, effort, task);
    if (!circuit && task_proceed(task, error))
        compile_error(error, counter->options.megabytes);
    return circuit;
}

Circuit *counter_circuit(Counter *counter, const Literals *decisions, const Task *task,
                         GError **error) {
    return find_circuit(counter, decisions, EFFORT_FULL, task, error);
}

Circuit *counter_quick_circuit(Counter *counter, const Literals *decisions, const Task *task,
                               GError **error) {
    return find_circuit(counter, decisions, EFFORT_QUICK, task, error);
}

/* The earlier cases that are nearest to these decisions, narrowed to them. */
static Cases *recall_cases(Counter *counter, const Literals *decisions) {
    pthread_mutex_lock(&counter->lock);
    if (counter->earlier->len == 0) {
        size_t bytes = ((size_t)counter->options.megabytes << 20) / 2;
        g_ptr_array_add(counter->earlier, cases_new(counter->core, bytes));
    }
    const Cases *nearest = counter->earlier->pdata[0];
    for (guint i = 1; i < counter->earlier->len; i++) {
        const Cases *other = counter->earlier->pdata[i];
        if (cases_cover(other, decisions) &&
            cases_decisions(other)->count >= cases_decisions(nearest)->count)
            nearest = other;
    }
    Cases *cases = cases_narrow(nearest, decisions);
    pthread_mutex_unlock(&counter->lock);
    return cases;
}

/* Takes them over. The first place is kept for the cases without decisions, which cover any. */
static void remember_cases(Counter *counter, Cases *cases) {
    pthread_mutex_lock(&counter->lock);
    GPtrArray *earlier = counter->earlier;
    if (cases_decisions(cases)->count == 0) {
        g_ptr_array_remove_index(earlier, 0);
        g_ptr_array_insert(earlier, 0, cases);
    } else {
        g_ptr_array_add(earlier, cases);
    }
    if (earlier->len > MOST_EARLIER_CASES)
        g_ptr_array_remove_index(earlier, 1);
    pthread_mutex_unlock(&counter->lock);
}

/* One request for bounds. */
typedef struct {
    Counter *counter;
    const Literals *decisions;
    int digits;
    CountsWatcher watcher;
    void *audience;
    const Task *task;
    Cases *cases;
    Counts *bounds;
} Bounding;

static bool bounds_suffice(const Bounding *bounding) {
    mpz_t gap;
    mpz_init(gap);
    mpz_sub(gap, counts_upper(bounding->bounds), counts_lower(bounding->bounds));
    /* One digit more, since bounds this close may still differ on the last. */
    bool close = mpz_sgn(gap) == 0 ||
                 (bounding->digits > 0 && mpz_sizeinbase(gap, 10) + (size_t)bounding->digits + 1 <
                                              mpz_sizeinbase(counts_lower(bounding->bounds), 10));
    mpz_clear(gap);
    return close;
}

/* Refines the cases once. False when there is no more to do. */
static bool tighten(Bounding *bounding) {
    if (bounds_suffice(bounding) || !cases_refine(bounding->cases, bounding->task))
        return false;
    g_autoptr(Counts) before = bounding->bounds;
    bounding->bounds = cases_bounds(bounding->cases);
    if (bounding->watcher && (mpz_cmp(counts_lower(bounding->bounds), counts_lower(before)) > 0 ||
                              mpz_cmp(counts_upper(bounding->bounds), counts_upper(before)) < 0))
        bounding->watcher(counts_ref(bounding->bounds), bounding->audience);
    return true;
}

/* The circuits that are there give bounds at once. Then comes a quick try for an exact count, and
 * only then the compiling of new cases, which the whole model's circuit may yet overtake. */
static Counts *bound(Bounding *bounding) {
    Counter *counter = bounding->counter;
    const Task *task = bounding->task;
    while (!cases_need_compiling(bounding->cases) && tighten(bounding))
        continue;
    g_autoptr(Circuit) decided = decided_circuit(counter, bounding->decisions, EFFORT_QUICK, task);
    Circuit *circuit = decided;
    while (!circuit && tighten(bounding))
        circuit = whole_circuit(counter, EFFORT_NONE, task);
    if (task_cancelled(task))
        return NULL;
    if (circuit)
        return counts_new(circuit, bounding->decisions, task);
    if (mpz_cmp(counts_lower(bounding->bounds), counts_upper(bounding->bounds)) == 0)
        return cases_sum(bounding->cases, task);
    return counts_ref(bounding->bounds);
}

Counts *counter_bound(Counter *counter, const Literals *decisions, int digits,
                      CountsWatcher watcher, void *audience, const Task *task, GError **error) {
    Counts *counts = NULL;
    Circuit *circuit = whole_circuit(counter, EFFORT_QUICK, task);
    if (circuit) {
        counts = counts_new(circuit, decisions, task);
    } else if (!task_cancelled(task)) {
        Bounding bounding = {counter, decisions, digits, watcher, audience, .task = task};
        bounding.cases = recall_cases(counter, decisions);
        bounding.bounds = cases_bounds(bounding.cases);
        counts = bound(&bounding);
        counts_unref(bounding.bounds);
        remember_cases(counter, bounding.cases);
    }
    if (!counts)
        error_cancelled(error);
    return counts;
}

Counts *counter_count(Counter *counter, const Literals *decisions, CountsWatcher watcher,
                      void *audience, const Task *task, GError **error) {
    g_autoptr(Circuit) circuit = NULL;
    if (watcher) {
        g_autoptr(Counts) counts = counter_bound(counter, decisions, COUNTER_DEFAULT_DIGITS,
                                                 watcher, audience, task, error);
        if (!counts || counts_exact(counts))
            return g_steal_pointer(&counts);
        /* Bounds are the last word only once the whole model has had its full chance. */
        Circuit *whole = whole_circuit(counter, EFFORT_FULL, task);
        if (!whole)
            return task_proceed(task, error) ? g_steal_pointer(&counts) : NULL;
        circuit = circuit_ref(whole);
    } else if (!(circuit = counter_circuit(counter, decisions, task, error))) {
        return NULL;
    }
    Counts *exact = counts_new(circuit, decisions, task);
    if (!exact)
        error_cancelled(error);
    return exact;
}
