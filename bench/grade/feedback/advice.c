#include "advice.h"

#include "affinity.h"
#include "quantity.h"

#include <string.h>

enum { MOST_LOOPS_SHOWN = 8, LINE_WIDTH = 70 };

/* A rung that is no further ahead than this has been reached, but for noise. */
static const double AHEAD = 1.1;

static const double NEAR_THE_ROOF = 0.7, POOR_EFFICIENCY = 0.65;

/* The one change that each teaching rung makes. */
static const char *const ideas[][2] = {
    {"rung-table", "do less for each cell: even the textbook table is faster"},
    {"rung-rolling", "keep one line of scores in place of a table, and test no edges in the loop"},
    {"rung-autovec",
     "read one padded line of 32-bit scores and write another, so that the loop vectorises"},
    {"rung-intrinsics", "use the widest vectors, on one line that is updated in place"},
    {"rung-narrow", "hold scores in 16 bits less a base, whenever a bound shows that they fit"},
    {"rung-tiles", "take a few thousand columns down many rows, so that they stay in the cache"},
    {"rung-threads", "give each thread its own tiles, with one barrier for many rows"},
    {"rung-column", "keep one column of scores in place of a table"},
    {"rung-slab",
     "copy 64 columns at a time so that each lies side by side, and vectorise along them"},
    {"rung-shuffle", "transpose 16 x 16 cells at a time in registers"},
    {"rung-leaders", "keep just the best total, and the best that ends in another colour"},
    {"rung-branchless", "choose with masks in place of branches, which random colours defeat"},
    {"rung-streams", "cut the row where nothing carries over, and play a piece in each lane"},
    {"rung-planes",
     "vectorise along a plane of 32-bit scores, and skip the planes that no path has reached"},
    {"rung-pruned", "drop the lowest planes once each of their states is beaten on its own square"},
};

static const char *idea_of(const struct timed_row *row)
{
    for (size_t i = 0; row->rung->kernel && i < sizeof ideas / sizeof *ideas; i++) {
        if (strcmp(ideas[i][0], row->of.kernel) == 0)
            return ideas[i][1];
    }
    return NULL;
}

static const struct timed_row *own_row(const struct timing *timing)
{
    return &timing->rows[timing->count - 1];
}

/* The slowest row ahead of the submission. lode's product counts only past the last rung. */
static const struct timed_row *next_rung(const struct timing *timing)
{
    const struct timed_row *next[2] = {NULL, NULL};
    for (const struct timed_row *row = timing->rows; row->rung; row++) {
        const struct timed_row **best = &next[!row->rung->solution && !idea_of(row)];
        bool on_most_threads = row[1].rung != row->rung;
        if (on_most_threads && row->seconds * AHEAD < own_row(timing)->seconds &&
            (!*best || row->seconds > (*best)->seconds))
            *best = row;
    }
    return next[0] ? next[0] : next[1];
}

static const char *items_of(const struct timed_row *row)
{
    return row->of.workload.problem->has_colours ? "fish" : "cells";
}

static double items_a_cycle(const struct timing *timing, const struct timed_row *row)
{
    return workload_items(&row->of.workload) / (row->seconds * timing->hertz);
}

static void put_pace(FILE *stream, const struct timing *timing)
{
    const struct timed_row *own = own_row(timing), *next = next_rung(timing);
    if (timing->hertz <= 0)
        return;
    fprintf(stream, "  Pace: %.3g %s a cycle at %.1f GHz; ", items_a_cycle(timing, own),
            items_of(own), 1e-9 * timing->hertz);
    if (next)
        fprintf(stream, "the next rung, %s, does %.3g.\n", next->of.kernel,
                items_a_cycle(timing, next));
    else
        fputs("no rung is clearly faster.\n", stream);
}

static double roof_share(const struct timing *timing)
{
    const struct timed_row *own = own_row(timing);
    return workload_bytes(&own->of.workload) / own->seconds / timing->read_bytes_a_second;
}

static void put_roof(FILE *stream, const struct timing *timing)
{
    int threads = own_row(timing)->of.threads;
    fprintf(stream,
            "  Roof: %.3g%% of the speed at which %d thread%s can merely read the input (%s).\n",
            100 * roof_share(timing), threads, threads == 1 ? "" : "s",
            format_rate(timing->read_bytes_a_second, "B/s").text);
}

/* The submission's rows come last, and the first of them is on one thread. */
static const struct timed_row *lone_row(const struct timing *timing)
{
    const struct timed_row *row = timing->rows;
    while (row->rung)
        row++;
    return row;
}

static double efficiency(const struct timing *timing, const struct timed_row *row)
{
    return lone_row(timing)->seconds / row->seconds / row->of.threads;
}

static void put_scaling(FILE *stream, const struct grade *grade, const struct timing *timing)
{
    const struct timed_row *lone = lone_row(timing), *own = own_row(timing);
    fputs("  Threads:", stream);
    if (!grade->has_threads)
        fputs(" it starts none", stream);
    else if (lone == own)
        fputs(" it was timed on one; --threads 1,2 shows how it scales", stream);
    for (const struct timed_row *row = lone + 1; grade->has_threads && row <= own; row++)
        fprintf(stream, "%s %.2fx as fast on %d as on one, which is %.0f%% of the ideal",
                row > lone + 1 ? ";" : "", lone->seconds / row->seconds, row->of.threads,
                100 * efficiency(timing, row));
    fputs(".\n", stream);
}

static bool is_missed(const struct loop_remark *loop)
{
    return loop->is_left && !loop->is_outer;
}

static bool is_done(const struct loop_remark *loop)
{
    return loop->is_vectorised && !is_missed(loop);
}

/* Returns how many the compiler vectorised. */
static size_t put_loops(FILE *stream, const struct grade *grade, bool has_intrinsics)
{
    size_t vectorised = 0, missed = 0, shown = 0;
    for (size_t i = 0; i < grade->loop_count; i++) {
        vectorised += is_done(&grade->loops[i]);
        missed += is_missed(&grade->loops[i]);
    }
    if (vectorised + missed == 0) {
        fputs("  Loops: the compiler reports on none; with these flags it may not vectorise.\n",
              stream);
        return 0;
    }
    fprintf(stream, "  Loops: the compiler vectorised %zu and left %zu%s.\n", vectorised, missed,
            has_intrinsics && missed ? "; a loop of intrinsics needs no more" : "");
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < grade->loop_count; i++) {
            const struct loop_remark *loop = &grade->loops[i];
            if (!(pass ? is_done(loop) : is_missed(loop)) || shown++ >= MOST_LOOPS_SHOWN)
                continue;
            const char *line = code_line(loop->file, loop->line);
            int length = (int)strcspn(line, "\r\n");
            fprintf(stream, "    %s:%ld: %.*s\n        %svectorised", loop->file->name, loop->line,
                    length < LINE_WIDTH ? length : LINE_WIDTH, line, pass ? "" : "not ");
            if (!pass && loop->is_vectorised)
                fputs(" in every case", stream);
            if (!pass && loop->meaning)
                fprintf(stream, ": %s", loop->meaning);
            if (!pass && loop->reason)
                fprintf(stream, " (\"%.*s\")", LINE_WIDTH, loop->reason);
            fputc('\n', stream);
        }
    }
    if (shown > MOST_LOOPS_SHOWN)
        fprintf(stream, "    and %zu more\n", shown - MOST_LOOPS_SHOWN);
    return vectorised;
}

/* One thread's speed comes first, since threads only multiply it. */
static const char *what_to_try(const struct grade *grade, const struct timing *timing,
                               bool has_vectors)
{
    const struct timed_row *own = own_row(timing), *next = next_rung(timing);
    bool may_scale = own->of.threads > 1 && own->of.threads <= usable_threads();
    if (roof_share(timing) > NEAR_THE_ROOF)
        return "nothing in the arithmetic: reading the input is now the limit";
    if (may_scale && grade->has_threads && efficiency(timing, own) < POOR_EFFICIENCY)
        return "meet at fewer barriers, in one parallel region, and keep each thread on its own "
               "memory";
    if (next && idea_of(next))
        return idea_of(next);
    if (!has_vectors)
        return "make the innermost loop vectorise: no branches, and nothing carried between "
               "iterations";
    if (may_scale && !grade->has_threads)
        return "share the work among threads with OpenMP";
    return "narrower lanes or fewer loads; --keep gives a program in which perf finds the hot spot";
}

void advice_write(FILE *stream, const struct grade *grade)
{
    const struct timing *timing = &grade->timings[grade->settings->rubric.size_count - 1];
    const struct workload *workload = &timing->rows->of.workload;
    bool has_intrinsics = code_mentions(&grade->source, "_mm*_*|vector_size");
    fprintf(stream, "\nWhere the time goes at %s\n",
            problem_size_name(workload->problem, workload->rows, workload->cols).text);
    put_pace(stream, timing);
    put_roof(stream, timing);
    put_scaling(stream, grade, timing);
    bool has_vectors = put_loops(stream, grade, has_intrinsics) > 0 || has_intrinsics;
    fprintf(stream, "  Try next: %s.\n", what_to_try(grade, timing, has_vectors));
}
