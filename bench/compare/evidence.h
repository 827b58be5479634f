/*
 * The gate judges the mean cost of a call in a program's default run. Dozens of such long runs
 * would take too much time. Short runs, called slices, are cheap but can mislead: a table built on
 * first use dominates them, and they miss a flush that comes every few thousand calls.
 *
 * So the interval comes from slices, and their verdict counts only if a long run confirms it.
 * Otherwise the slices are lengthened and more long runs follow, until the two agree or the long
 * runs are enough to decide alone.
 */
#ifndef COMPARE_EVIDENCE_H
#define COMPARE_EVIDENCE_H

#include "gate.h"

struct paired_runs {
    struct changes changes;
    double costs[SIDES]; /* geometric means */
};

/* What is known of one case. It starts as zero but for the first two members. */
struct evidence {
    struct standard standard;
    bool has_long_runs; /* otherwise the slices decide alone */
    struct paired_runs slices, long_runs;
    struct finding of_slices; /* at their last look; without freedom before their first */
    bool rests_on_long_runs;  /* the latest finding has their change, and not the slices' */
};

/* False when out of memory. */
bool paired_runs_add(struct paired_runs *runs, const double costs[SIDES]);

/* Of the long runs if there are any, or else of the slices; NAN without either. */
double evidence_change(const struct evidence *evidence);

/*
 * Looks at the samples that are due, or at the end at any that are new. `samples` gets the number
 * behind the finding.
 */
struct finding evidence_weigh(struct evidence *evidence, bool slices_can_grow, bool at_end,
                              size_t *samples);

/* These are for a case that is undecided. The first is true if the slices have their verdict. */
bool evidence_wants_long_run(const struct evidence *evidence);
bool evidence_slices_mislead(const struct evidence *evidence);
bool evidence_slices_are_noisy(const struct evidence *evidence);

/* The looks that were spent stay spent. */
void evidence_forget_slices(struct evidence *evidence);

void evidence_free(struct evidence *evidence);

#endif
