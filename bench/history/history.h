/*
 * Runs over time, and what changed in them.
 *
 *     history_read(&history, paths, count, error);
 *     history_analyse(&history, error);
 *     history_write_table(&history, stdout);
 *     history_free(&history);
 */
#ifndef HISTORY_HISTORY_H
#define HISTORY_HISTORY_H

#include "changes.h"
#include "environment.h"
#include "metric.h"
#include "name_filter.h"

/* A history without a step has one reported with about this chance, however many cases it has. */
#define HISTORY_ALPHA 0.02

/* A `label` is safe to print. */
struct stored_run {
    const char *file;          /* as given */
    const char *label;         /* its commit, or else its file's name */
    const char *commit, *date; /* NULL if the file does not say */
};

struct history_case {
    const char *name, *label;
    struct scale scale;
    struct point *points; /* once analysed, by environment and then by run */
    size_t point_count;
    size_t first_run, last_run;
    struct changes changes; /* oldest first */
    double net_change;      /* of its steps and drifts together */
    double noise;           /* in the environment with most runs; NAN if none has enough */
};

/* A run whose environment is not that of the run before. */
struct environment_change {
    size_t run;
    const char *what;  /* such as "compiler: GNU 12 to GNU 13" */
    double size;       /* the median shift of the cases' levels; NAN if none is in both runs */
    const char *worst; /* the label of the case that shifted most for the worse, */
    double worst_size; /* and by how much */
    bool shown;        /* in the table and the page: a pool of machines changes too often */
};

/* Starts as zero but for the options. */
struct history {
    double threshold; /* in percent */
    struct metric metric;
    struct name_filter filter;
    bool ignored[FACTS];
    bool skips_damaged;

    struct pool pool;
    json_t *case_places; /* from name to index, until the analysis */
    struct stored_run *runs;
    struct environment *environments; /* one for each run */
    struct history_case *cases;       /* once analysed, the worst first */
    struct environment_change *environment_changes;
    const char **warnings;
    size_t run_count, case_count, environment_change_count, warning_count;
};

#define HISTORY_WARN(history, ...)                                                                 \
    POOL_APPEND(&(history)->pool, (history)->warnings, (history)->warning_count,                   \
                pool_text(&(history)->pool, __VA_ARGS__))

/* Takes the files oldest first, and keeps their names. */
bool history_read(struct history *history, char *const *paths, int count, struct error *error);

/* "time", or the metric if that is another. */
const char *history_figure_name(const struct history *history);

bool history_analyse(struct history *history, struct error *error);

void history_free(struct history *history);

void history_write_table(const struct history *history, FILE *stream);
void history_write_page(const struct history *history, FILE *stream);

/* False when out of memory. */
bool history_write_json(const struct history *history, FILE *stream);

#endif
