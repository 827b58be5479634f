/*
 * Google Benchmark's --benchmark_* options. The library sees one repetition at a time, so lode
 * reads them itself; they mean the same whichever version it was built with.
 */
#ifndef MEASURE_GBENCH_FLAGS_H
#define MEASURE_GBENCH_FLAGS_H

#include "run_state.h"
#include "write.h"

struct gbench_flags {
    struct pool pool; /* for the caller to free */
    struct timing_options timing;
    bool dry_run;
    const char *filter;
    const char *out;
    struct result_form form;
    bool json;                  /* on standard output, in place of the table */
    bool shows_aggregates_only; /* there */
    int table_unit;             /* as the console takes it */
    bool list;
    enum colour_choice colour;
};

bool gbench_flags_parse(char *const *words, int count, struct gbench_flags *flags,
                        struct error *error);

#endif
