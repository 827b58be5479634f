/* Reading runs. Of each file only one figure for each case is kept. */
#include "history.h"

#include "printable.h"
#include "progress.h"

#include <omp.h>
#include <stdatomic.h>
#include <string.h>

/* Each holds a whole file in memory. */
static int reader_count(void)
{
    return omp_get_max_threads() < 4 ? omp_get_max_threads() : 4;
}

static const char *printable_copy(const char *text, struct pool *pool)
{
    char *copy = pool_copy(pool, text, strlen(text) + 1);
    if (!copy)
        return "";
    make_printable(copy);
    return copy;
}

static const char *commit_of(const struct result_file *file, struct pool *pool)
{
    const char *commit = file_fact(file, "?(git[-_])commit?([-_]@(hash|sha|id))", pool);
    commit = commit ? commit : file_fact(file, "@(git[-_]@(hash|sha|revision)|revision)", pool);
    return commit && strcmp(commit, "unknown") != 0 ? commit : NULL;
}

static struct stored_run describe_run(const char *path, const struct result_file *file,
                                      struct pool *pool)
{
    struct stored_run run = {path, .commit = commit_of(file, pool),
                             .date = file_fact(file, "date", pool)};
    if (!run.commit)
        run.label = printable_copy(path, pool);
    else if (run.commit[strspn(run.commit, "0123456789abcdef")] == 0)
        run.label = pool_text(pool, "%.12s", run.commit);
    else
        run.label = run.commit;
    return run;
}

/* Made if it is new. Figures in another unit are another case. NULL once memory has run out. */
static struct history_case *case_of(struct history *history, const char *name, struct scale scale)
{
    struct pool *pool = &history->pool, scratch = {0};
    const char *key =
        !scale.unit ? name : pool_text(&scratch, "%s\n%d%s", name, scale.better, scale.unit);
    const json_t *place = json_object_get(history->case_places, key);
    size_t index = place ? (size_t)json_integer_value(place) : history->case_count;
    if (!place) {
        pool->failed |= json_object_set_new_nocheck(history->case_places, key,
                                                    json_integer((json_int_t)index)) != 0;
        scale.unit = scale.unit ? pool_text(pool, "%s", scale.unit) : NULL;
        POOL_APPEND(pool, history->cases, history->case_count,
                    (struct history_case){pool_text(pool, "%s", name), printable_copy(name, pool),
                                          scale, .first_run = history->run_count});
    }
    pool->failed |= scratch.failed;
    pool_free(&scratch);
    return pool->failed ? NULL : &history->cases[index];
}

static bool add_run(struct history *history, const char *path, const struct result_file *file,
                    struct error *error)
{
    struct pool *pool = &history->pool;
    bool has_figure = false;
    for (size_t i = 0; i < file->times.count; i++) {
        struct benchmark *benchmark = &file->times.benchmarks[i];
        double figure = benchmark->failure ? 0 : benchmark_median(benchmark);
        struct scale scale;
        has_figure |= figure > 0;
        if (figure <= 0 || !name_filter_keeps(&history->filter, benchmark->name))
            continue;
        if (!benchmark_scale(&file->times, benchmark, history->metric.better, &scale, error))
            return false;
        struct history_case *item = case_of(history, benchmark->name, scale);
        if (!item)
            break;
        item->last_run = history->run_count;
        POOL_APPEND(pool, item->points, item->point_count,
                    (struct point){.run = history->run_count, .value = log(figure)});
    }
    if (!has_figure)
        HISTORY_WARN(history, "%s holds no valid %s", printable_copy(path, pool),
                     printable_copy(history_figure_name(history), pool));
    size_t environment_count = history->run_count;
    POOL_APPEND(pool, history->environments, environment_count, environment_of(file, pool));
    POOL_APPEND(pool, history->runs, history->run_count, describe_run(path, file, pool));
    return true;
}

const char *history_figure_name(const struct history *history)
{
    return strcmp(history->metric.name, NEED_TIMES) == 0 ? "time" : history->metric.name;
}

/* Parsing takes most of a history's time. So threads parse ahead, and add their runs in order. */
bool history_read(struct history *history, char *const *paths, int count, struct error *error)
{
    history->case_places = json_object();
    atomic_bool stopped = false;
#pragma omp parallel for ordered schedule(dynamic) num_threads(reader_count())
    for (int i = 0; i < count; i++) {
        if (stopped)
            continue;
        struct result_file file;
        struct error fault = {""};
        bool sound = result_file_read(paths[i], history->metric.name, &file, &fault);
#pragma omp ordered
        if (sound) {
            progress_show("reading run %d of %d", i + 1, count);
            stopped = stopped || !add_run(history, paths[i], &file, error);
        } else if (!stopped) {
            make_printable(fault.text);
            HISTORY_WARN(history, "left out %s", fault.text);
            *error = fault;
            stopped = !history->skips_damaged || file.out_of_memory;
        }
        if (sound)
            result_file_free(&file);
    }
    progress_clear();
    return !stopped && (history->run_count > 0 || history->pool.failed);
}

void history_free(struct history *history)
{
    name_filter_free(&history->filter);
    json_decref(history->case_places);
    pool_free(&history->pool);
    *history = (struct history){0};
}
