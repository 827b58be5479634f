/* Finding the benchmarks of two Google Benchmark programs, by running each once, briefly. */
#ifndef GOOGLE_SURVEY_H
#define GOOGLE_SURVEY_H

#include "run.h"

/* The least time that a benchmark is usually asked to run for. */
#define BRIEF_SECONDS 0.003

/* The state of a group: the benchmarks that one filter runs, which are several if they share a
 * name. */
struct selection {
    const char *filter;
    double stretch; /* how many times longer than its min_time it runs, by the clock: 1 or more */
    double longest_min_time; /* that it has run for in good time */
    /* Of the two brief runs, which had all the cores. */
    double survey_seconds;
    size_t peak_bytes;
    bool survey_used_threads, survey_slept;
    /* The rest is for the measuring. */
    enum pair_placement placement;
    enum pair_placement quietest; /* that it may still move to */
    bool sleeps_untimed;          /* it sleeps, but not while it is timed */
    bool used_threads[SIDES];     /* in any run */
    double spent, others_spent;   /* its seconds, and other programs' CPU seconds meanwhile */
};

/*
 * Adds the gate's cases, with a first, rough change for those that are undecided. Their groups get
 * only their cases and a selection, in the gate's pool.
 */
bool benchmark_survey(struct pair *pair, struct error *error);

#endif
