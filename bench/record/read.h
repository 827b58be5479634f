/* The one reader of result files, from lode, any other user of Google Benchmark, or formats/. */
#ifndef RECORD_READ_H
#define RECORD_READ_H

#include "results.h"
#include "wall_times.h"

/*
 * The part of a file that must be there, and sound: lode's record, with at least one case; or a
 * metric of the rows, by its key. Then what is damaged or absent elsewhere stays unknown.
 */
#define NEED_RECORD NULL
#define NEED_TIMES "real_time"

struct result_file {
    struct results results; /* whose rows have no samples, and whose pool holds the times too */
    struct wall_times times;
    bool tells_cpu_scaling; /* the context has that flag */
    json_t *machine_facts;  /* the plain members that the file has, even those of a later lode */
    json_t *context_facts;  /* likewise of the context, with those of --benchmark_context */
    bool out_of_memory;     /* why it could not be read, which says nothing of the file */
};

/* "-" is standard input. After a failure there is nothing to free. */
bool result_file_read(const char *path, const char *need, struct result_file *file,
                      struct error *error);

/* Likewise the rest of a descriptor, which messages call `label`. */
bool result_file_read_open(const char *label, int descriptor, const char *need,
                           struct result_file *file, struct error *error);

void result_file_free(struct result_file *file);

#endif
