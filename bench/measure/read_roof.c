#include "read_roof.h"

#include "cells.h"
#include "interrupt.h"
#include "shim.h"

#include <omp.h>

enum {
    /* A thread reads at least this much in one parallel region, which hides the cost of starting.
     */
    BYTES_PER_START = 4 << 20,
    /* Streams a multiple of a page apart compete for cache sets; an odd count of lines spreads
       them. */
    STAGGER_BYTES = 9 * LINE_BYTES,
    PAGE_BYTES = 4096,
    SHORTEST_ROW_SHARE = 1024,
};

#define DECLARE(isa, ...) extern const struct probes probes_##isa;
#define ADDRESS(isa, ...) &probes_##isa,
DECLARE(generic, )
FOR_EACH_VECTOR_ISA(DECLARE)

const struct probes *probes_of(enum isa isa)
{
    static const struct probes *const all[ISA_COUNT] = {
        &probes_generic,
#if LODE_X86_KERNELS
        FOR_EACH_VECTOR_ISA(ADDRESS)
#endif
    };
    return all[isa];
}

struct read_way read_way(enum isa isa, int streams, enum prefetch prefetch, bool by_rows)
{
    return (struct read_way){isa, probes_of(isa), streams, prefetch, by_rows, 0};
}

/* ---- One thread's pass ---- */

struct reader {
    const struct read_way *way;
    size_t me;
    size_t team;
};

static uint8_t read_streams(const struct read_way *way, const uint8_t *start, size_t length,
                            size_t gap, int count)
{
    return way->probes->read(&(struct streams){start, length, gap, count, way->prefetch});
}

/* Cuts a block into the way's streams, which start on cache lines, and the ends that remain. */
static uint8_t read_block(const struct read_way *way, const uint8_t *start, size_t bytes)
{
    if (bytes < (size_t)way->streams * 4 * LINE_BYTES)
        return read_streams(way, start, bytes, 0, 1);
    size_t head = -(uintptr_t)start % LINE_BYTES;
    size_t length = (bytes - head) / (size_t)way->streams / LINE_BYTES * LINE_BYTES;
    if (way->streams > 1 && length > 64 * PAGE_BYTES)
        length -= (length - STAGGER_BYTES) % PAGE_BYTES;
    size_t done = head + length * (size_t)way->streams;
    uint8_t seen = head ? read_streams(way, start, head, 0, 1) : 0;
    seen |= read_streams(way, start + head, length, length, way->streams);
    return done < bytes ? seen | read_streams(way, start + done, bytes - done, 0, 1) : seen;
}

/* Where a thread's share of `bytes` starts: on a whole line, so that no two threads share one. */
static size_t share_edge(size_t bytes, size_t team, size_t thread)
{
    if (thread == 0 || thread == team)
        return thread ? bytes : 0;
    return share_start(bytes / LINE_BYTES, team, thread) * LINE_BYTES;
}

static uint8_t read_share(struct reader reader, const void *start, size_t bytes)
{
    size_t first = share_edge(bytes, reader.team, reader.me);
    size_t end = share_edge(bytes, reader.team, reader.me + 1);
    return read_block(reader.way, (const uint8_t *)start + first, end - first);
}

static uint8_t read_rows(struct reader reader, const lode_grid *grid)
{
    size_t row_bytes = grid->cols * cell_bytes(grid->type);
    size_t stride = grid->stride * cell_bytes(grid->type);
    size_t first = share_edge(row_bytes, reader.team, reader.me);
    size_t length = share_edge(row_bytes, reader.team, reader.me + 1) - first;
    uint8_t seen = 0;
    for (size_t row = 0; row < grid->rows;) {
        int count = grid->rows - row >= (size_t)reader.way->streams ? reader.way->streams : 1;
        seen |= read_streams(reader.way, (const uint8_t *)grid->cells + row * stride + first,
                             length, stride, count);
        row += (size_t)count;
    }
    return seen;
}

static size_t grid_extent(const lode_grid *grid)
{
    return ((grid->rows - 1) * grid->stride + grid->cols) * cell_bytes(grid->type);
}

/* The bytes of all the grids if they lie back to back, and otherwise 0. */
static size_t packed_bytes(const struct input *input)
{
    size_t bytes = 0;
    for (size_t i = 0; !input->colours && i < input->count; i++) {
        if (input->grids[i].cells != (const uint8_t *)input->grids[0].cells + bytes)
            return 0;
        bytes += grid_extent(&input->grids[i]);
    }
    return bytes;
}

static uint8_t read_case(struct reader reader, const struct input *input, size_t index)
{
    const lode_grid *grid = &input->grids[index];
    if (grid->rows == 0)
        return 0;
    uint8_t seen = input->colours ? read_share(reader, input->colours[index], grid->rows) : 0;
    return seen | read_share(reader, grid->cells, grid_extent(grid));
}

struct reading {
    const struct input *input;
    const struct read_way *way;
    size_t packed_bytes;
    size_t passes;
    int threads;
    uint8_t seen;
};

static uint8_t read_pass(const struct reading *reading, struct reader reader)
{
    const struct input *input = reading->input;
    if (reader.way->by_rows)
        return read_rows(reader, input->grids);
    if (reading->packed_bytes)
        return read_share(reader, input->grids->cells, reading->packed_bytes);
    if (input->count == 1)
        return read_case(reader, input, 0);
    uint8_t seen = 0;
    size_t end = share_start(input->count, reader.team, reader.me + 1);
    for (size_t i = share_start(input->count, reader.team, reader.me); i < end; i++)
        seen |= read_case((struct reader){reader.way, 0, 1}, input, i);
    return seen;
}

static bool read_passes(void *context)
{
    struct reading *reading = context;
    unsigned seen = 0;
#pragma omp parallel num_threads(reading->threads) reduction(| : seen)
    {
        struct reader reader = {reading->way, (size_t)omp_get_thread_num(),
                                (size_t)omp_get_num_threads()};
        for (size_t pass = 0; pass < reading->passes; pass++)
            seen |= read_pass(reading, reader);
    }
    reading->seen = (uint8_t)seen;
    return true;
}

uint8_t read_input(const struct input *input, const struct read_way *way, int threads)
{
    struct reading reading = {input, way, packed_bytes(input), 1, threads, 0};
    read_passes(&reading);
    return reading.seen;
}

/* ---- Finding the fastest way ---- */

static void time_way(const struct read_survey *survey, struct read_way *way, double seconds)
{
    size_t bytes = input_bytes(survey->input);
    size_t share = max_size(bytes / (size_t)survey->threads, PAGE_BYTES);
    struct reading reading = {
        survey->input,   way, packed_bytes(survey->input), divide_up(BYTES_PER_START, share),
        survey->threads, 0};
    struct shim_timing timing;
    if (interrupt_seen() || !shim_time(read_passes, NULL, &reading, 0, seconds, &timing))
        return;
    double speed = (double)bytes * (double)reading.passes / timing.seconds;
    if (speed > way->bytes_per_second)
        way->bytes_per_second = speed;
}

static void try_way(struct read_survey *survey, struct read_way way, double seconds)
{
    time_way(survey, &way, seconds);
    for (int place = 0; place < READ_FINALISTS; place++) {
        if (way.bytes_per_second > survey->finalists[place].bytes_per_second) {
            struct read_way beaten = survey->finalists[place];
            survey->finalists[place] = way;
            way = beaten;
        }
    }
}

static bool has_long_rows(const struct input *input, int threads)
{
    const lode_grid *grid = input->grids;
    return input->count == 1 &&
           grid->cols * cell_bytes(grid->type) >= (size_t)threads * SHORTEST_ROW_SHARE;
}

void read_survey_start(struct read_survey *survey, const struct input *input, int threads,
                       double seconds)
{
    static const int stream_counts[] = {1, 4, 8};
    *survey = (struct read_survey){.input = input, .threads = threads};
    for (int by_rows = 0; by_rows <= has_long_rows(input, threads); by_rows++) {
        /* One thread that takes a row at a time reads one stream, which has been tried. */
        for (int i = by_rows && threads == 1; i < 3; i++) {
            for (enum prefetch prefetch = 0; prefetch < PREFETCH_KINDS; prefetch++)
                try_way(survey, read_way(isa_widest(), stream_counts[i], prefetch, by_rows),
                        seconds);
        }
    }
    /* Wide loads lower the clock of some CPUs, so narrower ones get a try at the best way. */
    struct read_way best = survey->finalists[0];
    for (enum isa isa = isa_widest(); best.probes && isa-- > ISA_generic;)
        try_way(survey, read_way(isa, best.streams, best.prefetch, best.by_rows), seconds);
}

void read_survey_sample(struct read_survey *survey, double seconds)
{
    struct read_way *way = &survey->finalists[survey->turns++ % READ_FINALISTS];
    if (way->probes)
        time_way(survey, way, seconds);
}

struct read_way read_survey_best(const struct read_survey *survey)
{
    struct read_way best = survey->finalists[0];
    for (int i = 1; i < READ_FINALISTS; i++) {
        if (survey->finalists[i].bytes_per_second > best.bytes_per_second)
            best = survey->finalists[i];
    }
    return best;
}
