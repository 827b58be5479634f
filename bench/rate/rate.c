#include "rate.h"

#include "clock.h"
#include "core_clock.h"
#include "fill.h"
#include "frozen_plan.h"
#include "interrupt.h"
#include "quantity.h"
#include "read_roof.h"
#include "topology.h"

#include <math.h>
#include <omp.h>
#include <sched.h>
#include <stdlib.h>

/* A copy looks at the clock this often on the reference machine, so that looking costs nothing. */
#define BATCH_SECONDS 100e-6

/* Of a turn: long enough to load the caches, and for the clock to settle under wide vectors. */
#define WARM_UP_SHARE 0.25

bool rate_start(struct rate *rate, struct run *run, const struct plan *plan, int threads,
                struct error *error)
{
    const size_t count = (size_t)pinning_threads(run->pinning, threads);
    *rate = (struct rate){run, calloc(count, sizeof *rate->copies), count,
                          .cases = calloc(plan->count, sizeof *rate->cases)};
    if (!rate->copies || !rate->cases)
        return FAIL(error, "not enough memory");
    unsigned cases = 0;
    for (const struct bench_case *of = plan->cases; of < plan->cases + plan->count; of++) {
        if (of->threads != threads)
            continue;
        rate->cases[rate->case_count++] =
            (struct rate_case){of, frozen_index_of(of), .isa = frozen_isa_of(of)};
        cases |= 1U << frozen_index_of(of);
    }
    copies_plan(topology_get(), &run->pinning->plan, cases, rate->copies, count);
    double bytes = 0;
    for (size_t i = 0; i < count; i++)
        bytes += (double)copy_bytes(&rate->copies[i]);
    return bytes <= (double)memory_budget() ||
           FAIL(error,
                "the inputs of %zu thread%s must outgrow the caches, which takes %s of "
                "memory, and a run may take only %s here",
                count, count > 1 ? "s" : "", format_bytes(bytes).text,
                format_bytes((double)memory_budget()).text);
}

/* A copy's inputs depend only on its CPU, so the command meets the same ones. */
static void report_faults(struct rate *rate, const struct bench_case *of)
{
    struct results *results = &rate->run->results;
    for (struct copy *copy = rate->copies; copy < rate->copies + rate->copy_count; copy++) {
        if (!*copy->fault.text)
            continue;
        const enum isa isa = frozen_isa_of(of);
        const char *workload = pool_text(&results->pool, "%s", workload_name(&of->workload).text);
        const struct wrong_answer wrong = {
            (size_t)copy->cpu, workload, pool_text(&results->pool, "%s", copy->fault.text),
            pool_text(&results->pool, "lode bench --suite soak --pin %d --kernel %s --filter %s/",
                      copy->cpu, isa == ISA_generic ? "scalar" : isa_name(isa), workload)};
        POOL_APPEND(&results->pool, results->wrong_answers, results->wrong_answer_count, wrong);
        rate->run->wrong_answers++;
        copy->fault = (struct error){""};
    }
}

/* A thread that is not pinned is wherever it is now. */
static void locate(const struct rate *rate, struct copy *copy)
{
    if (!rate->run->pinning->pins)
        copy->cpu = sched_getcpu();
}

/* The thread that first touches a page decides its NUMA node, so each copy makes its own inputs. */
bool rate_open(struct rate *rate, struct error *error)
{
    const int count = (int)rate->copy_count;
    omp_set_dynamic(false); /* every copy must have its thread in every turn */
    if (!pinning_enter(rate->run->pinning, count, error))
        return false;
    int granted = 0, opened = 0;
    const struct bench_case *wrong = NULL;
#pragma omp parallel num_threads(count) reduction(+ : granted, opened)
    {
        struct copy *copy = &rate->copies[omp_get_thread_num()];
        struct error ignored;
        enum ring_state state =
            input_allocate(&copy->memory, &gold_problem, LODE_U8, 1, copy_bytes(copy), 1, &ignored)
                ? RING_READY
                : RING_NO_MEMORY;
        char *next = state == RING_READY ? (char *)copy->memory.grids->cells : NULL;
        unsigned filled = 0;
        for (size_t i = 0; i < rate->case_count && state == RING_READY; i++) {
            struct ring *ring = &copy->rings[rate->cases[i].frozen];
            if (filled >> rate->cases[i].frozen & 1)
                continue;
            filled |= 1U << rate->cases[i].frozen;
            state = ring_fill(ring, next, (uint64_t)copy->cpu << 32);
            next += ring_bytes(ring);
            if (state == RING_WRONG) {
                locate(rate, copy);
                error_set(&copy->fault, "the scalar kernel and the reference disagree");
#pragma omp atomic write
                wrong = rate->cases[i].of;
            }
        }
        opened += state != RING_NO_MEMORY;
        granted++;
    }
    if (wrong)
        report_faults(rate, wrong);
    return granted < count
               ? FAIL(error, "OpenMP gave %d of %d threads; unset OMP_THREAD_LIMIT", granted, count)
               : opened == count || FAIL(error, "not enough memory");
}

void rate_close(struct rate *rate)
{
    if (rate->run->pinning->entered)
        pinning_leave(rate->run->pinning);
    for (size_t i = 0; i < rate->copy_count; i++)
        input_free(&rate->copies[i].memory);
}

/* ---- Turns ---- */

/* Does `count` units of a copy's work. False ends the copy's turn. */
typedef bool work_fn(struct copy *copy, const void *context, size_t count);

static double work_until(struct copy *copy, work_fn *work, const void *context, size_t batch,
                         double deadline)
{
    double done = 0;
    do
        done += (double)batch;
    while (!*copy->fault.text && work(copy, context, batch) && clock_seconds() < deadline &&
           !interrupt_seen());
    return done;
}

/*
 * All copies are timed from one start, so one that starts late is not credited with a CPU that the
 * others have left. Each works until the same deadline, so the slow ones never run alone.
 */
static struct sample time_copies(struct rate *rate, work_fn *work, const void *context,
                                 size_t batch, struct counter_reading *counts)
{
    const struct timing_options *timing = &rate->run->timing;
    const double seconds = timing->iterations ? 0 : timing->seconds;
    const double warm = clock_seconds() + fmax(WARM_UP_SHARE * seconds, timing->warm_up_seconds);
    double start = 0, cpu_start = 0, solves = 0, speed = 0;
#pragma omp parallel num_threads((int)rate->copy_count) reduction(+ : solves, speed)
    {
        struct copy *copy = &rate->copies[omp_get_thread_num()];
        work_until(copy, work, context, batch, warm);
#pragma omp barrier
#pragma omp single
        {
            counters_add(&rate->run->counters, -1, counts);
            cpu_start = clock_cpu_seconds(), start = clock_seconds();
        }
        copy->solves = work_until(copy, work, context,
                                  timing->iterations ? timing->iterations : batch, start + seconds);
        copy->seconds = clock_seconds() - start;
        solves += copy->solves, speed += copy->solves / copy->seconds;
        locate(rate, copy);
    }
    const double cpu_seconds = clock_cpu_seconds() - cpu_start;
    counters_add(&rate->run->counters, 1, counts);
    return (struct sample){(uint64_t)solves, 1 / speed, cpu_seconds / solves};
}

static size_t batch_of(const struct rate_case *timed)
{
    return (size_t)ceil(BATCH_SECONDS / frozen_cases[timed->frozen].reference_seconds);
}

static bool solve(struct copy *copy, const void *context, size_t count)
{
    const struct rate_case *timed = context;
    struct ring *ring = &copy->rings[timed->frozen];
    if (ring_solve(ring, timed->isa, count))
        return true;
    ring_describe_fault(ring, &copy->fault);
    return false;
}

struct sample rate_turn(struct rate *rate, struct rate_case *timed)
{
    const struct sample sample = time_copies(rate, solve, timed, batch_of(timed), timed->counts);
    timed->solves += (double)sample.iterations;
    report_faults(rate, timed->of);
    return sample;
}

struct reading {
    size_t frozen;
    int streams;
    enum prefetch prefetch;
};

static bool read_slots(struct copy *copy, const void *context, size_t count)
{
    const struct reading *way = context;
    struct ring *ring = &copy->rings[way->frozen];
    const size_t length = ring->slot_bytes / (size_t)way->streams;
    for (size_t i = 0; i < count; i++, ring->next = (ring->next + 1) % ring->slots) {
        const uint8_t *slot = (uint8_t *)ring->first_slot + ring->next * ring->slot_bytes;
        probes_of(isa_widest())
            ->read(&(struct streams){slot, length, length, way->streams, way->prefetch});
    }
    return true;
}

void rate_read_roofs(struct rate *rate)
{
    static const int streams[] = {4, 1, 8};
    const size_t turn = rate->read_turns++;
    for (struct rate_case *timed = rate->cases; timed < rate->cases + rate->case_count; timed++) {
        if (frozen_cases[timed->frozen].level < LEVEL_L3 || timed->of->series == SERIES_COMMON)
            continue;
        const struct reading way = {timed->frozen, streams[turn % 3],
                                    (enum prefetch)(turn / 3 % PREFETCH_KINDS)};
        const struct sample read = time_copies(rate, read_slots, &way, batch_of(timed),
                                               (struct counter_reading[COUNTER_COUNT]){0});
        timed->read_roof = fmax(
            timed->read_roof, (double)rate->copies->rings[timed->frozen].slot_bytes / read.seconds);
    }
}

void rate_read_clocks(struct rate *rate)
{
#pragma omp parallel num_threads((int)rate->copy_count)
    rate->copies[omp_get_thread_num()].clock_hertz = core_clock_hertz();
}

size_t rate_cores(const struct rate *rate)
{
    size_t cores = 0;
    for (size_t i = 0; i < rate->copy_count; i++)
        cores += rate->copies[i].opens_core;
    return cores;
}

void rate_finish(struct rate *rate)
{
    for (const struct rate_case *timed = rate->cases; timed < rate->cases + rate->case_count;
         timed++) {
        struct row row = {
            timed->samples,
            timed->sample_count,
            .items = (size_t)workload_items(&timed->of->workload),
            .bytes = (size_t)workload_bytes(&timed->of->workload),
            .kernel_used = frozen_kernel_name(timed->isa),
            .threads = rate->copy_count,
            .baseline = "reference",
            .read_roof = timed->read_roof,
            .level = level_names[frozen_cases[timed->frozen].level],
            .cycles = counter_estimate(timed->counts[COUNTER_CYCLES]) / timed->solves,
            .instructions = counter_estimate(timed->counts[COUNTER_INSTRUCTIONS]) / timed->solves,
            .cache_misses = counter_estimate(timed->counts[COUNTER_CACHE_MISSES]) / timed->solves};
        for (size_t i = 0; i < rate->copy_count; i++)
            row.working_bytes += ring_bytes(&rate->copies[i].rings[timed->frozen]);
        if (timed->sample_count > 0)
            results_add(&rate->run->results, timed->of, row);
    }
    free(rate->copies);
    free(rate->cases);
    *rate = (struct rate){0};
}
