/* Tests a problem's kernels against its reference. It forks: see isolate.h. */
#ifndef CHECK_CHECK_H
#define CHECK_CHECK_H

#include "counterexample.h"

struct check_options {
    const struct kernel *kernel; /* NULL for every kernel that this CPU runs */
    const struct input *input;   /* tried in every setting; NULL for seeded cases in some */
    uint64_t seed;
    bool quick;
    unsigned timeout; /* seconds for one trial */
    /* Receives each kernel's first fault, shrunk. That kernel is then left out. */
    void (*found)(void *context, const struct counterexample *example);
    void *context;
};

struct tally {
    size_t trials;
    bool failed;
};

/* Adds to `tallies`, which has an entry for each row of the kernel table. */
bool check_problem(const struct problem *problem, const struct check_options *options,
                   struct tally *tallies, struct error *error);

#endif
