#include "timed_case.h"

#include "shim.h"

#include <stdlib.h>
#include <string.h>

/* ---- Scratch memory, counted. Linux grants more than it has and kills later, so this refuses. */

union block_header {
    size_t bytes;
    max_align_t alignment;
};

static void *allocate(void *context, size_t bytes)
{
    struct timed_case *timed = context;
    bool fits = bytes <= *timed->memory_left;
    union block_header *header = fits ? malloc(sizeof *header + bytes) : NULL;
    if (!header)
        return NULL;
    header->bytes = bytes;
    *timed->memory_left -= bytes;
    timed->scratch_bytes += bytes;
    timed->row.scratch_bytes = max_size(timed->row.scratch_bytes, timed->scratch_bytes);
    return header + 1;
}

static void release(void *context, void *block)
{
    if (!block)
        return;
    struct timed_case *timed = context;
    union block_header *header = (union block_header *)block - 1;
    *timed->memory_left += header->bytes;
    timed->scratch_bytes -= header->bytes;
    free(header);
}

/* ---- Solving ---- */

bool timed_case_open(struct timed_case *timed, int threads, const int *cpus, size_t cpu_count)
{
    const struct bench_case *of = &timed->of;
    timed->call = (struct call){of->workload,
                                of->task,
                                of->kernel,
                                threads,
                                cpus,
                                cpu_count,
                                .allocator = {allocate, release, timed}};
    size_t path_bytes = answer_bytes(&timed->call, timed->input);
    bool fits = path_bytes <= *timed->memory_left &&
                answer_allocate(&timed->answer, &timed->call, timed->input);
    *timed->memory_left -= fits ? path_bytes : 0;
    timed->status = fits ? call_open(&timed->call) : LODE_ERROR_MEMORY;
    return timed->status == LODE_OK;
}

void timed_case_close(struct timed_case *timed)
{
    call_close(&timed->call);
    answer_free(&timed->answer);
}

static bool solve(void *context)
{
    struct timed_case *timed = context;
    timed->status = call_run(&timed->call, timed->input, &timed->answer);
    return timed->status == LODE_OK;
}

static void read_counters(void *context, bool is_end)
{
    struct timed_case *timed = context;
    if (!is_end)
        memset(timed->latest_counts, 0, sizeof timed->latest_counts);
    counters_add(timed->counters, is_end ? 1 : -1, timed->latest_counts);
}

bool timed_case_time(struct timed_case *timed, uint64_t iterations, double seconds,
                     struct sample *sample)
{
    struct shim_timing timing;
    if (!shim_time(solve, read_counters, timed, iterations, seconds, &timing)) {
        timed->status = timed->status == LODE_OK ? LODE_ERROR_MEMORY : timed->status;
        return false;
    }
    *sample = (struct sample){timing.iterations, timing.seconds, timing.cpu_seconds};
    return true;
}

void timed_case_keep(struct timed_case *timed, struct sample sample)
{
    timed->samples[timed->row.repetitions++] = sample;
    timed->counted_solves += sample.iterations;
    for (int i = 0; i < COUNTER_COUNT; i++) {
        timed->counts[i].count += timed->latest_counts[i].count;
        timed->counts[i].enabled_ns += timed->latest_counts[i].enabled_ns;
        timed->counts[i].running_ns += timed->latest_counts[i].running_ns;
    }
}

struct row timed_case_row(const struct timed_case *timed)
{
    struct row row = timed->row;
    row.samples = timed->samples;
    double *const figures[COUNTER_COUNT] = {&row.cycles, &row.instructions, &row.cache_misses};
    for (int i = 0; i < COUNTER_COUNT; i++)
        *figures[i] = counter_estimate(timed->counts[i]) / (double)timed->counted_solves;
    return row;
}

double timed_case_seconds(const struct timed_case *timed)
{
    size_t count = timed->row.repetitions;
    return count ? samples_summarise(timed->samples, count, false).median : 0;
}

void timed_case_free(struct timed_case *timed)
{
    timed_case_close(timed);
    free(timed->samples);
    free((char *)timed->row.cpus);
}
