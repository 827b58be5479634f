/*
 * Google Benchmark's --benchmark_* options. The library sees one repetition at a time, so lode
 * reads them itself; they mean the same whichever version it was built with.
 */
#ifndef MEASURE_GBENCH_FLAGS_H
#define MEASURE_GBENCH_FLAGS_H

#include "session.h"

struct gbench_flags {
    struct pace pace;
    const char *filter;
    const char *out;
    const char *context; /* "key=value,..." */
    bool json;           /* on standard output, in place of the table */
    bool list;
    bool aggregates_only;
    int time_unit; /* 0 to 3: ns, us, ms, s */
    enum colour_choice colour;
};

bool gbench_flags_parse(char *const *words, int count, struct gbench_flags *flags,
                        struct error *error);

/* Applies the context, the time unit and the choice of rows to finished results. */
void gbench_flags_apply(const struct gbench_flags *flags, struct results *results);

#endif
