#include "row.h"

#include "cells.h"
#include "stats.h"
#include "words.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct gen_spec workload_spec(const struct workload *workload, size_t index)
{
    return (struct gen_spec){workload->problem, workload->pattern, workload->type,
                             workload->rows,    workload->cols,    GEN_DEFAULT_SEED + index};
}

size_t workload_item_bytes(const struct workload *workload)
{
    return cell_bytes(workload->type) + (workload->problem == LODE_FISHING);
}

static double ratio(double top, double bottom)
{
    return bottom > 0 ? top / bottom : 0;
}

static struct row_figures summarise(const struct row *row, bool cpu_time)
{
    struct row_figures figures = {0};
    size_t count = row->sample_count;
    double *times = calloc(count, sizeof *times);
    if (!times)
        return figures;
    for (size_t i = 0; i < count; i++) {
        times[i] = cpu_time ? row->samples[i].cpu_seconds : row->samples[i].seconds;
        figures.mean += times[i] / (double)count;
    }
    figures.median = stats_median(times, count);
    figures.spread = stats_spread(times, count);
    double squares = 0;
    for (size_t i = 0; i < count; i++)
        squares += (times[i] - figures.mean) * (times[i] - figures.mean);
    figures.deviation = sqrt(ratio(squares, (double)count - 1));
    free(times);
    return figures;
}

struct row_figures row_figures(const struct row *row)
{
    struct row_figures figures = summarise(row, false);
    figures.speedup = ratio(row->baseline_seconds, figures.median);
    figures.read_share = ratio((double)row->bytes, row->read_roof * figures.median);
    figures.compute_share = ratio(row->operations, row->compute_roof * figures.median);
    figures.roof_share = fmax(figures.read_share, figures.compute_share);
    return figures;
}

struct row_figures row_cpu_figures(const struct row *row)
{
    return summarise(row, true);
}

__attribute__((format(printf, 2, 3))) static void append(struct name *name, const char *format, ...)
{
    size_t used = strlen(name->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(name->text + used, sizeof name->text - used, format, arguments);
    va_end(arguments);
}

struct name workload_name(const struct workload *workload)
{
    struct name name = {""};
    append(&name, "%s/", problem_names[workload->problem]);
    if (workload->problem == LODE_GOLD)
        append(&name, "%s/%s/", sweep_names[workload->sweep],
               workload->goal == LODE_MIN ? "min" : "max");
    append(&name, "%s/%s/", type_names[workload->type], workload->pattern);
    if (workload->count > 1)
        append(&name, "%zux", workload->count);
    append(&name, "%zu", workload->rows);
    if (workload->problem != LODE_FISHING)
        append(&name, "x%zu", workload->cols);
    return name;
}

struct name case_name(const struct bench_case *of)
{
    struct name name = workload_name(&of->workload);
    append(&name, "%s/%s", of->path ? "/path" : "", of->kernel);
    if (of->ranks > 0)
        append(&name, "/ranks:%d", of->ranks);
    if (of->threads > 0)
        append(&name, "/threads:%d", of->threads);
    else
        append(&name, "/threads:%s", of->threads == THREADS_ALL ? "all" : "auto");
    return name;
}
