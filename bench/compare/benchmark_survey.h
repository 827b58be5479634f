/* Finding the benchmarks of two Google Benchmark programs, by running each once, briefly. */
#ifndef COMPARE_BENCHMARK_SURVEY_H
#define COMPARE_BENCHMARK_SURVEY_H

#include "benchmark_run.h"

/* The least time that a benchmark is asked to run for. */
#define BRIEF_SECONDS 0.003

/* Seconds before a run counts as hung, unless --timeout says otherwise. */
#define BENCHMARK_TIMEOUT 60

/* The cases that one filter runs. There are several only if they share a name. */
struct selection {
    const char *filter;
    size_t first_case, case_count;
    /* Of the two brief runs, which were seated anywhere. */
    double seconds;
    size_t peak_bytes;
    bool used_threads, slept;
    double stretch; /* how many times longer than its min_time it runs, by the clock: 1 or more */
};

struct survey {
    struct selection *selections; /* in the gate's pool; each has a case that both sides timed */
    size_t count;
};

/* Adds the gate's cases. Those that are still undecided get a first, rough change. */
bool benchmark_survey(struct gate *gate, struct survey *survey, struct error *error);

#endif
