/*
 * A result file: Google Benchmark's JSON, with lode's own record under context.lode.
 * docs/benchmarking.md describes every field.
 *
 *     results_start(&results, "lode bench", error);
 *     results_add(&results, &row, error);              for each case
 *     results_finish(&results, 1);
 *     results_write(&results, "out.json", error);
 *     results_free(&results);
 */
#ifndef RECORD_RESULTS_H
#define RECORD_RESULTS_H

#include "error.h"
#include "row.h"
#include "system_load.h"

#include <jansson.h>

/* Raised only when a field changes its meaning or goes. New fields leave it alone. */
enum { RESULTS_FORMAT = 1 };

struct results {
    json_t *document;
    json_t *record; /* context.lode, within the document */
    struct system_load start;
};

/* Records the machine, warns of what is wrong with it, and starts to watch it. */
bool results_start(struct results *results, const char *program, struct error *error);

/* Copies a row in. */
bool results_add(struct results *results, const struct row *row, struct error *error);

/* Adds a sentence to the record's "warnings". Nothing here prints. */
__attribute__((format(printf, 2, 3))) void results_warn(struct results *results, const char *format,
                                                        ...);

/* Ends the watch and adds its warnings. `processes` is how many on this machine are the run's. */
void results_finish(struct results *results, int processes);

/* Whole or not at all. */
bool results_write(const struct results *results, const char *path, struct error *error);

/* Harmless on a zeroed struct. */
void results_free(struct results *results);

/* A row whose spread exceeds this is called noisy. */
#define NOISY_SPREAD 0.05

#endif
