/* After the first suite, the search runs in rounds. In each, this thread shrinks the suite while
 * a second raises the bound. They exchange results only between rounds, and rounds are measured
 * in steps, so the outcome does not depend on which thread is faster. */
#include "suite/sample.h"

#include <pthread.h>

#include "base/error.h"
#include "base/number.h"
#include "base/text.h"
#include "suite/bound.h"
#include "suite/census.h"
#include "suite/coverage.h"
#include "suite/fill.h"
#include "suite/pairs.h"
#include "suite/shrink.h"

enum { FIRST_ROUND_STEPS = 1000 * 1000, LONGEST_ROUND_STEPS = 200 * 1000 * 1000 };
static const double SECONDS_BETWEEN_SHOWINGS = 0.1;

typedef struct {
    Covering *covering;
    const SampleOptions *options;
    const Task *task;
    BitMatrix best;
    int lower_bound;
    int64_t interactions;
    double shown_at;
    int shown_gap; /* between the rows and the bound, when last shown */
} Search;

/* The second thread's part of a round. */
typedef struct {
    Bound *bound;
    BitMatrix rows;
    Budget budget;
} BoundJob;

const char *sample_name(int strength) {
    static const char *const names[] = {"pairwise", "1-wise", "pairwise", "3-wise", "4-wise"};
    return names[strength];
}

char *sample_describe(const Sample *sample) {
    int rows = sample->suite->rows.rows;
    g_autofree char *count = number_grouped(rows);
    g_autofree char *needed = number_grouped(sample->lower_bound);
    if (sample_is_optimal(sample))
        return g_strdup_printf("%s row%s, optimal", count, text_plural(rows));
    if (!sample->complete)
        return g_strdup_printf("%s row%s, incomplete; at least %s needed", count, text_plural(rows),
                               needed);
    return g_strdup_printf("%s rows, at least %s needed", count, needed);
}

static Sample make_sample(const Search *search, int64_t covered) {
    const char *label = sample_name(search->options->strength);
    return (Sample){.suite = space_export(search->covering->space, &search->best, label),
                    .lower_bound = search->lower_bound,
                    .interactions = search->interactions,
                    .covered = covered,
                    .complete = covered == search->interactions};
}

static bool exceeds_max_rows(const Search *search, int rows) {
    return search->options->max_rows > 0 && rows > search->options->max_rows;
}

static void show_progress(Search *search) {
    int gap = search->best.rows - search->lower_bound;
    if (gap == search->shown_gap || task_clock() < search->shown_at + SECONDS_BETWEEN_SHOWINGS)
        return;
    task_progress(search->task, -1, "%d rows, at least %d needed", search->best.rows,
                  search->lower_bound);
    if (search->options->watcher && !exceeds_max_rows(search, search->best.rows)) {
        g_auto(Sample) sample = make_sample(search, search->interactions);
        search->options->watcher(&sample, search->options->audience);
    }
    search->shown_gap = gap;
    search->shown_at = task_clock();
}

static void *run_bound_job(void *argument) {
    BoundJob *job = argument;
    bound_improve(job->bound, &job->rows, &job->budget);
    return NULL;
}

static bool worth_shrinking(const Search *search) {
    return search->best.rows > search->lower_bound &&
           !exceeds_max_rows(search, search->lower_bound);
}

static void shrink_and_bound(Search *search, Bound *bound, Budget *budget) {
    g_autoptr(Shrinker) shrinker = NULL;
    Budget round = {.deadline = budget->deadline, .task = budget->task};
    BoundJob job = {.bound = bound, .budget = round};
    for (int64_t steps = FIRST_ROUND_STEPS; worth_shrinking(search) && budget_remains(budget);
         steps = MIN(2 * steps, LONGEST_ROUND_STEPS)) {
        /* What a thread overdraws in one round, it lacks in the next. */
        round.steps = MIN(round.steps, 0) + MIN(steps, budget->steps);
        job.budget.steps = MIN(job.budget.steps, 0) + MIN(steps, budget->steps) * 9 / 10;
        job.rows = bitmatrix_copy(&search->best);
        pthread_t thread;
        bool threaded = pthread_create(&thread, NULL, run_bound_job, &job) == 0;

        if (steps == FIRST_ROUND_STEPS)
            shrinker = shrinker_new(search->covering, &search->best, search->options->seed, budget);
        while (shrinker && worth_shrinking(search) && budget_remains(&round) &&
               shrinker_improve(shrinker, &search->best, &round))
            show_progress(search);

        if (threaded)
            pthread_join(thread, NULL);
        else
            run_bound_job(&job);
        bitmatrix_clear(&job.rows);
        search->lower_bound = bound->rows;
        if (bound->optimum.rows && bound->optimum.rows < search->best.rows) {
            bitmatrix_clear(&search->best);
            search->best = bitmatrix_copy(&bound->optimum);
        }
        show_progress(search);
        budget->steps -= steps;
        budget_check(budget);
    }
}

/* Grows with the suite, from an instant to a second or two. */
static int64_t default_steps(const Covering *covering) {
    double cells = (double)covering->first.rows * covering->space->scoped_count;
    double steps = 5e7 + 5e4 * cells * (covering->targets.strength > 2 ? 4 : 1);
    return (int64_t)MIN(steps, 1e9);
}

static Budget budget_of(const Search *search, double start, double share) {
    Budget budget = budget_unlimited(search->task);
    if (search->options->budget == BUDGET_SECONDS)
        budget.deadline = start + share * search->options->seconds;
    else
        budget.steps = default_steps(search->covering);
    if (search->options->budget == BUDGET_NONE || task_clock() >= budget.deadline)
        budget.steps = 0;
    return budget;
}

static void set_partners(Covering *covering, BitMatrix (*list)(const Space *)) {
    if (covering->targets.strength != 2)
        return;
    bitmatrix_clear(&covering->targets.partners);
    covering->targets.partners = list(covering->space);
}

/* The first suite is greedy, so it starts well; a shrunk one is better when most of it stays.
 * Returns the interactions covered. */
static int64_t fill_rows(Search *search, Budget *budget) {
    Covering *covering = search->covering;
    int rows = search->options->max_rows;
    if (2 * rows < search->best.rows) {
        bitmatrix_clear(&search->best);
        search->best = bitmatrix_copy(&covering->first);
    }
    search->best.rows = rows;
    set_partners(covering, space_pairs);
    fill_improve(covering, &search->best, search->options->seed, budget);
    return census_held(covering, &search->best, NULL);
}

static bool check_fixed(const Domain *domain, const SampleOptions *options, const Task *task,
                        GError **error) {
    if (!options->fixed)
        return true;
    if (options->max_rows > 0 && options->fixed->rows > options->max_rows)
        return error_set(error, ERROR_INPUT, "there are %d rows to keep, more than the %d allowed",
                         options->fixed->rows, options->max_rows);
    return coverage_require_valid(domain, options->fixed, task, error);
}

bool sample_generate(const Domain *domain, const SampleOptions *options, Sample *sample,
                     const Task *task, GError **error) {
    double start = task_clock();
    *sample = (Sample){0};
    if (!check_fixed(domain, options, task, error))
        return false;
    g_autoptr(Covering) covering = covering_new(domain, options->strength ? options->strength : 2,
                                                options->fixed, options->seed, task, error);
    if (!covering)
        return false;
    g_autoptr(Bound) bound = bound_new(covering, options->seed);
    Search search = {
        covering,       options, task, .lower_bound = bound->rows, .shown_at = -INFINITY,
        .shown_gap = -1};
    search.interactions = census_total(covering, task);
    if (search.interactions < 0)
        return error_cancelled(error);
    search.best = bitmatrix_copy(&covering->first);
    show_progress(&search);

    Budget budget = budget_of(&search, start, options->max_rows > 0 ? 0.5 : 1);
    if (worth_shrinking(&search) && budget_remains(&budget)) {
        set_partners(covering, pairs_undominated);
        shrink_and_bound(&search, bound, &budget);
    }
    int64_t covered = search.interactions;
    if (exceeds_max_rows(&search, search.best.rows)) {
        budget = budget_of(&search, start, 1);
        covered = fill_rows(&search, &budget);
    }
    *sample = make_sample(&search, covered);
    bitmatrix_clear(&search.best);
    return true;
}

void sample_clear(Sample *sample) {
    g_clear_pointer(&sample->suite, suite_unref);
}
