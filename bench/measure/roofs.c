#include "roofs.h"

#include "cells.h"
#include "fill.h"
#include "interrupt.h"
#include "read_roof.h"
#include "shim.h"

#include <math.h>
#include <string.h>

enum { TIMINGS = 9, ROUNDS_PER_START = 1 << 13, ROW_BYTES = 4096 };

/* ---- Arithmetic ---- */

struct computing {
    uint64_t (*probe)(uint64_t rounds);
    int threads;
    uint64_t operations;
};

static bool compute(void *context)
{
    struct computing *computing = context;
    uint64_t operations = 0;
#pragma omp parallel num_threads(computing->threads) reduction(+ : operations)
    operations += computing->probe(ROUNDS_PER_START);
    computing->operations = operations;
    return true;
}

/* The results' entry for this roof, which starts at 0. NULL when out of memory. */
static struct compute_roof *recorded_roof(struct results *results, struct compute_roof wanted)
{
    for (size_t i = 0; i < results->compute_roof_count; i++) {
        struct compute_roof *roof = &results->compute_roofs[i];
        if (strcmp(roof->instruction_set, wanted.instruction_set) == 0 &&
            roof->lane_bits == wanted.lane_bits && roof->threads == wanted.threads)
            return roof;
    }
    POOL_APPEND(&results->pool, results->compute_roofs, results->compute_roof_count, wanted);
    return results->pool.failed ? NULL : &results->compute_roofs[results->compute_roof_count - 1];
}

double roofs_compute(struct run *run, enum isa isa, int width, int threads)
{
    struct compute_roof *roof = recorded_roof(
        &run->results, (struct compute_roof){isa_name(isa), 8U << width, (size_t)threads, 0});
    if (!roof)
        return 0;
    double *best = &roof->operations_per_second;
    struct computing computing = {probes_of(isa)->compute[width], threads, 0};
    struct shim_timing timing = {0};
    for (int left = *best > 0 ? 1 : TIMINGS; left > 0; left--) {
        if (shim_time(compute, NULL, &computing, timing.iterations, run->timing.seconds / 10,
                      &timing))
            *best = fmax(*best, (double)computing.operations / timing.seconds);
    }
    return *best;
}

/* ---- Reading ---- */

static const char *describe_way(const struct read_way *way, struct pool *pool)
{
    static const char *const prefetches[] = {"no prefetch", "near prefetch", "far prefetch"};
    return pool_text(pool, "%s, %d %s%s, %s", isa_name(way->isa), way->streams,
                     way->by_rows ? "row" : "stream", way->streams > 1 ? "s" : "",
                     prefetches[way->prefetch]);
}

static void measure_level(struct run *run, const char *level, size_t bytes, int threads)
{
    /* Swept right, so that the threads touch the rows that they will read. */
    struct workload block = workload_of(&gold_problem, "uniform", bytes / ROW_BYTES, ROW_BYTES);
    struct results *results = &run->results;
    struct input input;
    if (block.rows == 0)
        return;
    if (!allocate_input(&block, memory_budget(), &input)) {
        results_leave_out(results, pool_text(&results->pool, "roof/%s/threads:%d", level, threads),
                          NO_MEMORY_REASON);
        return;
    }
    fill_input(&block, &input, threads);
    struct read_survey survey;
    read_survey_start(&survey, &input, threads, run->timing.seconds / 20);
    for (int i = 0; i < TIMINGS; i++)
        read_survey_sample(&survey, run->timing.seconds / 4);
    struct read_way best = read_survey_best(&survey);
    if (best.probes && !interrupt_seen()) {
        struct read_roof roof = {level, describe_way(&best, &results->pool), (size_t)threads,
                                 input_bytes(&input), best.bytes_per_second};
        POOL_APPEND(&results->pool, results->read_roofs, results->read_roof_count, roof);
    }
    input_free(&input);
}

void roofs_measure_all(struct run *run, int threads)
{
    static const char *const levels[] = {"L1", "L2", "L3"};
    size_t below = 0;
    for (int level = 1; level <= 3; level++) {
        /* Half of a level fits in it with room to spare; far less would fit the level below. */
        size_t bytes = pinning_cache_bytes(run->pinning, level, threads);
        size_t probe = below ? min_size(bytes / 2, 6 * below) : bytes / 2;
        if (probe > below)
            measure_level(run, levels[level - 1], probe, threads);
        below = bytes;
    }
    size_t beyond =
        max_size(4 * pinning_last_cache_bytes(run->pinning, threads), (size_t)128 << 20);
    measure_level(run, "memory", beyond, threads);

    for (enum isa isa = isa_widest() + 1; isa-- > ISA_generic;) {
        for (int width = 0; width < LANE_WIDTHS && !interrupt_seen(); width++)
            roofs_compute(run, isa, width, threads);
    }
}
