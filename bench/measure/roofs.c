#include "roofs.h"

#include "cells.h"
#include "cpu.h"
#include "fill.h"
#include "interrupt.h"
#include "json_fields.h"
#include "read_roof.h"
#include "shim.h"

#include <math.h>
#include <string.h>

enum { TIMINGS = 9, ROUNDS_PER_START = 1 << 13, ROW_BYTES = 4096 };

static json_t *roof_list(const struct session *session, const char *kind)
{
    return json_object_get(json_object_get(session->results.record, "roofs"), kind);
}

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

/* The record's figure for this ceiling, which starts at 0. */
static json_t *recorded_ceiling(json_t *list, const char *set, int lane_bits, int threads)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *roof = json_array_get(list, i);
        if (strcmp(text_at(roof, "instruction_set"), set) == 0 &&
            number_at(roof, "lane_bits") == lane_bits && number_at(roof, "threads") == threads)
            return json_object_get(roof, "operations_per_second");
    }
    json_t *roof = json_pack("{ss si si sf}", "instruction_set", set, "lane_bits", lane_bits,
                             "threads", threads, "operations_per_second", 0.0);
    bool added = json_array_append_new(list, roof) == 0;
    return added ? json_object_get(roof, "operations_per_second") : NULL;
}

/* Lanes have 8 << width bits. Each call times it again, so a slow spell cannot lower it for good.
 */
static double ceiling(struct session *session, enum isa isa, int width, int threads)
{
    json_t *recorded =
        recorded_ceiling(roof_list(session, "compute"), isa_name(isa), 8 << width, threads);
    double best = json_real_value(recorded);
    struct computing computing = {probes_of(isa)->compute[width], threads, 0};
    struct shim_timing timing = {0};
    for (int left = best > 0 ? 1 : TIMINGS; left > 0; left--) {
        if (shim_time(compute, &computing, timing.iterations, session->pace.seconds / 10, &timing))
            best = fmax(best, (double)computing.operations / timing.seconds);
    }
    json_real_set(recorded, best);
    return best;
}

double roofs_compute(struct session *session, enum isa isa, lode_type type, int threads)
{
    return ceiling(session, isa, (int)type, threads);
}

/* ---- Reading ---- */

static json_t *describe_way(const struct read_way *way)
{
    static const char *const prefetches[] = {"no prefetch", "near prefetch", "far prefetch"};
    return json_sprintf("%s, %d %s%s, %s", isa_name(way->isa), way->streams,
                        way->by_rows ? "row" : "stream", way->streams > 1 ? "s" : "",
                        prefetches[way->prefetch]);
}

static void measure_level(struct session *session, const char *level, size_t bytes, int threads)
{
    /* Swept right, so that the threads touch the rows that they will read. */
    struct workload block = {.pattern = "uniform", .rows = bytes / ROW_BYTES, .cols = ROW_BYTES};
    struct input input;
    struct error ignored;
    if (block.rows == 0)
        return;
    if (bytes > memory_budget() ||
        !input_allocate(&input, LODE_GOLD, LODE_U8, block.rows, block.cols, 1, &ignored)) {
        char name[64];
        snprintf(name, sizeof name, "roof/%s/threads:%d", level, threads);
        session_leave_out(session, name, NO_MEMORY_REASON);
        return;
    }
    workload_fill(&block, &input, threads);
    struct read_roof roof;
    read_roof_survey(&roof, &input, threads, session->pace.seconds / 20);
    for (int i = 0; i < TIMINGS; i++)
        read_roof_sample(&roof, session->pace.seconds / 4);
    struct read_way best = read_roof_best(&roof);
    if (best.probes && !interrupt_seen())
        json_array_append_new(roof_list(session, "read"),
                              json_pack("{ss si sI sf so}", "level", level, "threads", threads,
                                        "bytes", (json_int_t)input_bytes(&input),
                                        "bytes_per_second", best.bytes_per_second, "way",
                                        describe_way(&best)));
    input_free(&input);
}

void roofs_measure_all(struct session *session, int threads)
{
    static const char *const levels[] = {"L1", "L2", "L3"};
    size_t below = 0;
    for (int level = 1; level <= 3; level++) {
        /* Half of a level fits in it with room to spare; far less would fit the level below. */
        size_t bytes = crew_cache_bytes(session->crew, level, threads);
        size_t probe = below ? min_size(bytes / 2, 6 * below) : bytes / 2;
        if (probe > below)
            measure_level(session, levels[level - 1], probe, threads);
        below = bytes;
    }
    size_t beyond = max_size(4 * crew_last_cache_bytes(session->crew, threads), (size_t)128 << 20);
    measure_level(session, "memory", beyond, threads);

    for (enum isa isa = isa_widest() + 1; isa-- > ISA_generic;) {
        for (int width = 0; width < LANE_WIDTHS && !interrupt_seen(); width++)
            ceiling(session, isa, width, threads);
    }
}
