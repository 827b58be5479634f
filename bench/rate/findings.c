#include "findings.h"

#include "quantity.h"
#include "text.h"

#include <math.h>
#include <stdlib.h>

/* A laptop holds its turbo clock for about half a minute, so the start is shorter than that. */
#define START_SECONDS 10

/* Smaller changes are within the noise of a shared machine. */
#define LEAST_LOSS 0.03
#define LEAST_CLOCK_LOSS 0.02
#define SLOW_CORE 0.1

enum { LEAST_POINTS = 8, MOST_NAMED = 8 };

#define FIND(results, ...)                                                                         \
    POOL_APPEND(&(results)->pool, (results)->soak.findings, (results)->soak.finding_count,         \
                pool_text(&(results)->pool, __VA_ARGS__))

/* The medians of the points in a span of time, or of the first after it. `room` holds one for each.
 */
static struct soak_point median_between(const struct soak_record *soak, double from, double to,
                                        double *room)
{
    size_t first = 0, count = 1;
    while (first + 1 < soak->point_count && soak->points[first].seconds < from)
        first++;
    while (first + count < soak->point_count && soak->points[first + count].seconds <= to)
        count++;
    struct soak_point median = {0};
    for (size_t i = 0; i < count; i++)
        room[i] = soak->points[first + i].score;
    median.score = stats_median(room, count);
    for (size_t i = 0; i < count; i++)
        room[i] = soak->points[first + i].clock_hertz;
    median.clock_hertz = stats_median(room, count);
    return median;
}

/* Heat slows a core by lowering its clock or by pausing it, and the measured clock shows both. */
static void find_loss(struct results *results, double *room)
{
    struct soak_record *soak = &results->soak;
    if (soak->point_count < LEAST_POINTS) {
        FIND(results, "The run was too short to tell whether its speed holds.");
        return;
    }
    const struct soak_point start = soak->start =
        median_between(soak, 0, fmin(START_SECONDS, soak->seconds / 4), room);
    const struct soak_point end = soak->end =
        median_between(soak, 0.75 * soak->seconds, INFINITY, room);
    const double loss = 1 - end.score / start.score,
                 clock_loss = 1 - end.clock_hertz / start.clock_hertz;
    if (loss < LEAST_LOSS)
        FIND(results, "No speed was lost to heat: it was %.0f at the start and %.0f at the end.",
             start.score, end.score);
    else if (clock_loss >= LEAST_CLOCK_LOSS)
        FIND(results,
             "Speed fell by %.0f%%, from %.0f to %.0f. The clock fell from %.2f to %.2f GHz, so up "
             "to %.0f%% was lost to heat or a power limit.",
             100 * loss, start.score, end.score, start.clock_hertz / 1e9, end.clock_hertz / 1e9,
             100 * fmin(loss, clock_loss));
    else
        FIND(results, "Speed fell by %.0f%%, from %.0f to %.0f. %s", 100 * loss, start.score,
             end.score,
             start.clock_hertz > 0
                 ? "The clock held, so the likely cause is other work on the machine, and not heat."
                 : "The clock is not known, so neither is the cause.");
}

static void find_slow_cores(struct results *results, double *room)
{
    struct soak_record *soak = &results->soak;
    char named[256] = "";
    size_t compared = 0, slow = 0;
    for (struct soak_cpu *cpu = soak->cpus; cpu < soak->cpus + soak->cpu_count; cpu++) {
        size_t others = 0;
        for (const struct soak_cpu *other = soak->cpus; other < soak->cpus + soak->cpu_count;
             other++) {
            if (other != cpu && other->like == cpu->like && other->score > 0)
                room[others++] = other->score;
        }
        cpu->relative = others ? cpu->score / stats_median(room, others) : 0;
        cpu->slow = others && cpu->relative < 1 - SLOW_CORE;
        compared += others > 0;
        if (cpu->slow && slow++ < MOST_NAMED)
            APPEND_TEXT(named, "%sCPU %zu by %.0f%%", *named ? ", " : "", cpu->cpu,
                        100 * (1 - cpu->relative));
    }
    if (slow > 0)
        FIND(results, "%zu of %zu CPUs %s slower than others of the same kind: %s%s.", slow,
             soak->cpu_count, slow > 1 ? "are" : "is", named,
             slow > MOST_NAMED ? ", and more" : "");
    else if (compared > 0)
        FIND(results, "No CPU is over %.0f%% slower than others of the same kind.",
             100 * SLOW_CORE);
}

void soak_find(struct results *results, bool pinned)
{
    struct soak_record *soak = &results->soak;
    double *room = calloc(soak->point_count + soak->cpu_count + 1, sizeof *room);
    results->pool.failed |= !room;
    if (!room)
        return;
    if (results->wrong_answer_count > 0)
        FIND(results, "The soak failed: CPU %zu gave a wrong answer after %.0f s.",
             results->wrong_answers->cpu, soak->seconds);
    else
        FIND(results, "All %.0f answers were right, over %.0f s on %zu thread%s of %zu core%s.",
             soak->answers, soak->seconds, soak->threads, soak->threads > 1 ? "s" : "", soak->cores,
             soak->cores > 1 ? "s" : "");
    find_loss(results, room);
    if (pinned && soak->cpu_count > 0)
        find_slow_cores(results, room);
    free(room);
}
