/* The relative speeds of runs, from their scores or else from the cases that they share. */
#ifndef REPORT_STANDINGS_H
#define REPORT_STANDINGS_H

#include "matching.h"

/* The first run is the baseline. */
struct standings {
    struct runs runs;
    bool by_score;
    struct measured *speeds[SCOPES]; /* one for each run; NULL in a scope that is not compared */
    struct matches matches[SCOPES];

    /* Unless they ran frozen work: in what their code differs, such as "compiler", or "". */
    const char *code_difference;
    bool has_submission; /* which is code that no file describes */
};

/* Of the largest group of the runs that can be compared. Of two the slower is the baseline. */
struct standings standings_of(struct runs runs);

/* As `code_difference`, whatever work they ran. */
const char *code_difference_of(struct runs runs);

/* Whether a difference in speed can be put down to the machines. */
static inline bool compares_machines(const struct standings *standings)
{
    return !*standings->code_difference && !standings->has_submission;
}

static inline struct measured ratio_of(const struct standings *standings, enum scope scope,
                                       size_t run, size_t over)
{
    return measured_over(standings->speeds[scope][run], standings->speeds[scope][over]);
}

/* The runs' indices, the fastest first. */
const size_t *ranking_of(const struct standings *standings, enum scope scope);

#endif
