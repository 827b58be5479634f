/*
 * What planted inputs must know of a teacher's rule. A bright path tells nothing under a rule that
 * avoids it, and a halo is tried only by a path that moves as fast as the rule allows.
 */
#ifndef GRADE_RULE_H
#define GRADE_RULE_H

#include "workload.h"

enum { MOST_REACH = 16 };

/* All zero is lode's own rule. */
struct rule {
    bool seeks_smallest;
    size_t
        extra_reach[2]; /* places beyond one that a step can move: to higher ones, and to lower */
};

static inline size_t rule_reach(struct rule rule, bool leftward)
{
    return 1 + rule.extra_reach[leftward];
}

typedef bool rule_score_fn(void *context, const struct input *input, int64_t *score);

/* Finds it out from the scores of a few hundred small inputs. False if one could not be had. */
bool rule_find(const struct workload *like, rule_score_fn *score, void *context, struct rule *rule,
               struct error *error);

#endif
