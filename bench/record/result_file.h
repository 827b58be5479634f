/* Google Benchmark's JSON, from any project and release, reduced to wall times by benchmark. */
#ifndef RECORD_RESULT_FILE_H
#define RECORD_RESULT_FILE_H

#include "error.h"

#include <stddef.h>

enum { RESULT_MAX_BYTES = 256 << 20, RESULT_TEXT_BYTES = 200 };

/* All times are seconds per iteration, finite and above 0. */
struct result_case {
    char *name;
    double *times; /* one for each repetition */
    size_t count;
    /* From the aggregate rows, which are all that some files hold. Each is 0 if absent. */
    double mean, median, deviation, repetitions;
    char failure[RESULT_TEXT_BYTES]; /* why it has no valid time, or "" */
    bool skipped;
};

/* The parts of the context that should match between two runs, in words. "" if absent. */
enum { RESULT_FACTS = 6 };
#define RESULT_CLOCK_FACT "clock MHz"
struct result_fact {
    const char *label;
    char value[RESULT_TEXT_BYTES];
};

struct result_file {
    struct result_case *cases; /* sorted by name */
    size_t count;
    struct result_fact facts[RESULT_FACTS];
    bool partial; /* `lode bench` was interrupted */
};

/* Parses any bytes; `label` names them in messages. After a failure there is nothing to free. */
bool result_file_parse(const char *label, const char *text, size_t length, struct result_file *file,
                       struct error *error);

/* Reads the rest of a descriptor and parses that. */
bool result_file_read(const char *label, int descriptor, struct result_file *file,
                      struct error *error);

/* NULL if there is none of that name. */
struct result_case *result_file_find(const struct result_file *file, const char *name);

void result_file_free(struct result_file *file);

#endif
