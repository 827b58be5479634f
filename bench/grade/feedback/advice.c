#include "advice.h"

#include "quantity.h"
#include "tips.h"

#include <string.h>

enum { LINE_WIDTH = 70 };

/* A rung that is no further ahead than this has been reached, but for noise. */
static const double AHEAD = 1.1;

/* The slowest row ahead of the submission. lode's product counts only past the last rung. */
static const struct timed_row *next_rung(const struct timing *timing)
{
    const struct timed_row *next[2] = {NULL, NULL};
    for (const struct timed_row *row = timing->rows; row->rung; row++) {
        const struct timed_row **best =
            &next[row->rung->kernel && row->rung->kernel->role != KERNEL_RUNG];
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

static void put_roof(FILE *stream, const struct timing *timing)
{
    int threads = own_row(timing)->of.threads;
    fprintf(stream,
            "  Roof: %.3g%% of the speed at which %d thread%s can merely read the input (%s).\n",
            100 * roof_share(timing), threads, threads == 1 ? "" : "s",
            format_rate(timing->read_bytes_a_second, "B/s").text);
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
        fputs(" your code starts no threads", stream);
    else if (lone == own)
        fputs(" it was timed on one; --threads 1,2 shows how it scales", stream);
    for (const struct timed_row *row = lone + 1; grade->has_threads && row <= own; row++)
        fprintf(stream, "%s %.2fx as fast on %d as on one, which is %.0f%% of the ideal",
                row > lone + 1 ? ";" : "", lone->seconds / row->seconds, row->of.threads,
                100 * efficiency(timing, row));
    if (grade->profile.waits >= 1)
        fprintf(stream,
                ".\n    A call has %.0f barriers, parallel regions and joins, over all its threads",
                grade->profile.waits);
    fputs(".\n", stream);
}

/* Of the loop that starts last at or above the hot line. The compiler's reasons for outer loops
 * mislead. */
static void put_remark(FILE *stream, const struct grade *grade, const struct hot_loop *hot)
{
    const struct loop_remark *loop = NULL;
    for (size_t i = 0; i < grade->loop_count; i++) {
        if (grade->loops[i].file == hot->file && grade->loops[i].line <= hot->line)
            loop = &grade->loops[i];
    }
    if (!loop || loop->is_vectorised || loop->is_outer || !loop->reason)
        return;
    const char *line = code_line(loop->file, loop->line);
    fprintf(stream, "    %s:%ld: %.*s\n        not vectorised%s%s (\"%.*s\")\n", loop->file->name,
            loop->line, (int)min_size(strcspn(line, "\r\n"), LINE_WIDTH), line,
            loop->meaning ? ": " : "", loop->meaning ? loop->meaning : "", LINE_WIDTH,
            loop->reason);
}

static void put_hot_loop(FILE *stream, const struct grade *grade, const struct hot_loop *loop)
{
    const struct machine_loop *code = &loop->code;
    fprintf(stream, "  Hot loop: %.0f%% of the time", 100 * code->share);
    if (loop->file)
        fprintf(stream, ", at %s:%ld", loop->file->name, loop->line);
    fprintf(stream, ". It has %zu instructions, ", code->instructions);
    if (!code->vector_bits)
        fputs("no vectors", stream);
    else
        fprintf(stream, code->lane_bits ? "%d-bit vectors of %d-bit lanes" : "%d-bit vectors",
                code->vector_bits, code->lane_bits);
    if (code->branches)
        fprintf(stream, ", and %zu branch%s within it.\n", code->branches,
                code->branches > 1 ? "es" : "");
    else
        fputs(", and no branch within it.\n", stream);
    if (!code->vector_bits && !code->holds_loops)
        put_remark(stream, grade, loop);
    if (grade->settings->shows_assembly)
        fputs(loop->assembly, stream);
}

static void put_profile(FILE *stream, const struct grade *grade)
{
    const struct profile *profile = &grade->profile;
    if (!profile->is_known) {
        fputs("  Hot loop: not known. Finding it takes x86-64, objdump, and a timer that can "
              "sample.\n",
              stream);
        return;
    }
    for (size_t i = 0; i < profile->loop_count; i++)
        put_hot_loop(stream, grade, &profile->loops[i]);
    if (profile->library_share >= LEAST_HOT_SHARE)
        fprintf(stream,
                "  Libraries: %.0f%% of the time, in calls such as %smemcpy, memset and malloc.\n",
                100 * profile->library_share, grade->has_threads ? "barriers, " : "");
    if (profile->own_bytes >= 1 << 20)
        fprintf(stream, "  Memory: a call uses %s beside the input.\n",
                format_bytes(profile->own_bytes).text);
}

void advice_write(FILE *stream, const struct grade *grade)
{
    const struct timing *timing = &grade->timings[grade->settings->rubric.size_count - 1];
    const struct workload *workload = &timing->rows->of.workload;
    fprintf(stream, "\nWhere the time goes at %s\n",
            problem_size_name(workload->problem, workload->rows, workload->cols).text);
    put_pace(stream, timing);
    put_roof(stream, timing);
    put_scaling(stream, grade, timing);
    put_profile(stream, grade);
    if (tip_for(grade))
        fprintf(stream, "  Try next: %s.\n", tip_for(grade));
}
