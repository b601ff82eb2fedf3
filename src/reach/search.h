/* One technique at work on one test: what the files behind study.h share. */
#pragma once

#include "reach/study.h"
#include "sat/solver.h"

typedef struct {
    Exploration *test;
    Technique technique;
    const Plan *plan;
    const Domain *domain;     /* what configurations are drawn from */
    const Executor *executor; /* may be NULL */
    int run_limit;            /* no more executions once the test has this many runs */
    Run *flights;             /* per job: the run under way, if it has a configuration */
    int *entries;             /* per job: the open node at which that run leaves the known tree */
    int flying;
    const Task *task;
    GError *error; /* the first failure, which halts the search */
} Search;

/* A solver in which the domain's decisions hold. */
Sat *search_solver(const Domain *domain);

/* Makes a solver try this value first for every feature. */
void search_prefer(const Search *search, Sat *sat, bool on);

/* Whether the assumptions can hold. Cancellation halts the search. */
bool search_solve(Search *search, Sat *sat, const Literals *assumptions);

/* Whether another run could start now. */
bool search_has_free_job(const Search *search);

/* Starts a run of a configuration that arrives at an open node, at which no run under way does.
 * False if there is no run to be had. */
bool search_launch(Search *search, const Word *configuration, int entry);

/* Waits for any run under way and adds it to the tree. Returns the node at which it ends, and sets
 * the one that it was launched at. */
int search_land(Search *search, int *entry);

/* Notes that the technique has come to a node, and returns the run that ends there. At an open one
 * that is NULL, and the technique is unfinished. Runs are valid until the next one lands. */
Run *search_arrive(Search *search, int node);

/* Arrives where a configuration leads, after running the test if need be. */
Run *search_visit(Search *search, const Word *configuration);

/* Runs, several at a time, what visits to these rows will need. */
void search_prepare_rows(Search *search, const BitMatrix *rows);

/* Adds the features that a run read to a set; true if any was new. */
bool search_note_reads(const Run *run, Word *features);

bool search_halted(const Search *search);
bool search_unfinished(const Search *search);

/* Which branches a sweep follows, and which of the paths that it meets are samples. */
typedef struct {
    bool value;         /* what features are given where nothing else decides */
    bool shuffled;      /* take branches in random order, so that a cap leaves a fair spread */
    bool order_matters; /* which paths are samples depends on the order in which they are met */
    bool (*follows)(void *state, const Literals *prefix); /* NULL for all */
    bool (*samples)(void *state, const Literals *reads);  /* NULL for all */
    void *state;
} Sweep;

/* SPLat: runs the test, and then for each value read, the other one if the domain allows it. */
void search_sweep(Search *search, const Sweep *sweep);

void search_one_differing(Search *search, bool on);
void search_random(Search *search);
void search_extreme(Search *search, bool on);
void search_pairwise(Search *search);
