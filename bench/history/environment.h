/* What can move a run's times besides the code: its machine, compiler and libraries. */
#ifndef HISTORY_ENVIRONMENT_H
#define HISTORY_ENVIRONMENT_H

#include "read.h"

enum fact {
    FACT_HOST,
    FACT_CPU,
    FACT_CPU_COUNT,
    FACT_CACHES,
    FACT_CLOCK,
    FACT_SCALING,
    FACT_COMPILER,
    FACT_BUILD_TYPE,
    FACT_LIBRARY,
    FACT_OPENMP,
    FACT_OTHER,
    FACTS,
};

/* Ends with NULL. */
extern const char *const fact_names[FACTS + 1];

struct environment {
    const char *facts[FACTS]; /* printable; "" where the file does not say */
    /* From environments_number(). */
    const char *counted[FACTS]; /* the facts without what varies by itself */
    size_t number;              /* the first run with the same counted facts */
};

/*
 * The facts of the context, or else of lode's record, whose keys match a pattern of fnmatch's
 * extended kind in any letter case: as one printable text, or NULL.
 */
const char *file_fact(const struct result_file *file, const char *keys, struct pool *pool);

struct environment environment_of(const struct result_file *file, struct pool *pool);

/* Takes one environment for each run. */
void environments_number(struct environment *environments, size_t count, const bool ignored[FACTS],
                         struct pool *pool);

/* Such as "host: a to b; cpu-count: 2 to 4". */
const char *environment_difference(const struct environment *from, const struct environment *to,
                                   struct pool *pool);

#endif
