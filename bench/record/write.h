/* The one writer of result files: Google Benchmark's JSON, with lode's record under context.lode.
 */
#ifndef RECORD_WRITE_H
#define RECORD_WRITE_H

#include "overwrite.h"
#include "results.h"

#include <jansson.h>

/* Which of Google Benchmark's rows a case gets. */
enum benchmark_rows {
    ROWS_ALL,        /* each repetition, and of several their mean, median and deviation */
    ROWS_AGGREGATES, /* those three alone, or the one repetition */
    ROWS_MEDIANS,    /* the median dressed as a plain run, as dashboards judge every row they get */
};

/* "ns", "us", "ms" and "s", ended by NULL. */
extern const char *const time_units[];

/* All zero is the default. */
struct result_form {
    enum benchmark_rows rows;
    int time_unit;       /* an index of time_units */
    const char *context; /* "key=value,...", to add where the context has no such key */
};

/* The result files of one program, such as "lode bench", with any further members. */
#define RESULT_FILES(program, ...)                                                                 \
    {                                                                                              \
        .start = "^[[:space:]]*[{].*\"program\": *\"" program "\"",                                \
        .partial = "\"partial\": true", __VA_ARGS__                                                \
    }

/* Whole or not at all; "-" is standard output. */
bool results_write(const struct results *results, const char *path, const struct result_form *form,
                   struct error *error);

/* False when memory ran out, or the stream failed. */
bool results_print(const struct results *results, const struct result_form *form, FILE *stream);

/* New objects, as the file has them. `pairs` is NULL, or as the context of a result_form. */
json_t *context_to_json(const struct results *results, const char *pairs);
json_t *placement_to_json(const struct placement_record *placement);

#endif
