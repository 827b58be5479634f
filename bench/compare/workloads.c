/*
 * A slice must be short, so that both sides meet the same noise, yet an input that outgrows a large
 * cache takes far too long. So the memory-bound inputs are modest, and are flushed from the caches
 * before each solve. That makes them memory-bound on any machine, whatever its caches.
 */
#include "workloads.h"

#include "cells.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#ifdef __x86_64__
#include <cpuid.h>
#endif

enum { CACHE_LINE = 64 };

static const struct workload small_mine = {&gold_problem, "uniform", LODE_U8,  400,
                                           600,           1,         .seed = 1};
static const struct workload large_mine = {&gold_problem, "uniform", LODE_U8,  1000,
                                           1500,          1,         .seed = 2};
static const struct workload wide_mine = {&gold_problem, "uniform", LODE_U8,  250,
                                          16000,         1,         .seed = 7};
static const struct workload few_fish = {&fishing_problem, "uniform", LODE_I32, 50000, 1, 1,
                                         .seed = 3};
static const struct workload many_fish = {&fishing_problem, "uniform", LODE_U8, 1500000, 1, 1,
                                          .seed = 4};
static const struct workload small_board = {&starry_problem, "uniform", LODE_U8, 100, 100, 1,
                                            .seed = 5};
static const struct workload wide_board = {&starry_problem, "uniform", LODE_U8, 48, 4000, 1,
                                           .seed = 6};

const struct slice_case workloads[] = {
    {"gold/right/cached/threads:1", &small_mine, LODE_SWEEP_RIGHT, false, false},
    {"gold/down/cached/threads:1", &small_mine, LODE_SWEEP_DOWN, false, false},
    {"gold/right/memory/threads:1", &large_mine, LODE_SWEEP_RIGHT, true, false},
    {"gold/down/memory/threads:1", &large_mine, LODE_SWEEP_DOWN, true, false},
    {"fishing/cached/threads:1", &few_fish, LODE_SWEEP_RIGHT, false, false},
    {"fishing/memory/threads:1", &many_fish, LODE_SWEEP_RIGHT, true, false},
    {"starry/cached/threads:1", &small_board, LODE_SWEEP_RIGHT, false, false},
    /* Last, so that a worker has no idle team while it is timed on one thread. */
    {"gold/down/memory/threads:all", &wide_mine, LODE_SWEEP_DOWN, true, true},
    {"fishing/memory/threads:all", &many_fish, LODE_SWEEP_RIGHT, true, true},
    {"starry/cached/threads:all", &wide_board, LODE_SWEEP_RIGHT, false, true},
};
const size_t workload_count = sizeof workloads / sizeof *workloads;
_Static_assert(sizeof workloads / sizeof *workloads <= MAX_WORKLOADS, "a store holds them all");

static size_t value_bytes(const struct workload *spec)
{
    return spec->rows * spec->cols * cell_bytes(spec->type);
}

static lode_status solve_here(struct prepared *prepared, const char *kernel)
{
    struct workload spec = *prepared->workload->input;
    spec.sweep = prepared->workload->sweep;
    lode_grid grid = {prepared->cells, spec.type, spec.rows, spec.cols, spec.cols};
    const uint8_t *colours = prepared->cells + value_bytes(&spec);
    struct input input = input_borrow(spec.problem, &grid, &colours);
    int64_t score = 0;
    lode_status status = call_once(&spec, kernel, &input, &score);
    if (status == LODE_OK)
        prepared->answer = score;
    return status;
}

/*
 * The first answer comes from `scalar`, which is quick. But this program may itself be NEW, with a
 * fault in code that its kernels share, so any dissent is put to the reference.
 */
bool prepared_accepts(struct prepared *prepared, int64_t score)
{
    if (score != prepared->answer && !prepared->answer_is_certain)
        prepared->answer_is_certain = solve_here(prepared, "reference") == LODE_OK;
    return score == prepared->answer;
}

bool workload_store_open(struct workload_store *store, struct error *error)
{
    *store = (struct workload_store){.file = memfd_create("inputs", MFD_CLOEXEC)};
    return store->file >= 0 || FAIL(error, "cannot make a file in memory: %s", strerror(errno));
}

/* Finds the input's place in the file, which is new unless an earlier workload has the same. */
static bool place_input(struct workload_store *store, struct prepared *prepared)
{
    for (size_t i = 0; i < store->count; i++) {
        if (store->prepared[i].workload->input == prepared->workload->input) {
            prepared->offset = store->prepared[i].offset;
            return false;
        }
    }
    prepared->offset = store->bytes;
    store->bytes += round_up(prepared->bytes, (size_t)sysconf(_SC_PAGESIZE));
    return true;
}

bool workload_store_add(struct workload_store *store, const struct slice_case *workload,
                        struct error *error)
{
    const struct workload *spec = workload->input;
    if (!workload_check(spec, error))
        return false;
    bool fishing = spec->problem->has_colours;
    struct prepared *prepared = &store->prepared[store->count];
    *prepared = (struct prepared){.workload = workload,
                                  .bytes = value_bytes(spec) + (fishing ? spec->rows : 0)};
    bool is_new = place_input(store, prepared);
    void *cells = MAP_FAILED;
    if (ftruncate(store->file, (off_t)store->bytes) == 0)
        cells = mmap(NULL, prepared->bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_POPULATE,
                     store->file, (off_t)prepared->offset);
    if (cells == MAP_FAILED)
        return FAIL(error, "no memory for the input of %s: %s", workload->name, strerror(errno));
    prepared->cells = cells;
    store->count++;
    if (is_new)
        workload_fill(spec, 0, 0, 0,
                      &(lode_grid){cells, spec->type, spec->rows, spec->cols, spec->cols},
                      fishing ? prepared->cells + value_bytes(spec) : NULL);
    lode_status status = solve_here(prepared, "scalar");
    return status == LODE_OK ||
           FAIL(error, "cannot solve %s: %s", workload->name, lode_status_text(status));
}

void workload_store_close(struct workload_store *store)
{
    for (size_t i = 0; i < store->count; i++)
        munmap(store->prepared[i].cells, store->prepared[i].bytes);
    if (store->file >= 0)
        close(store->file);
}

#ifdef __x86_64__
/* The older instruction waits for each line in turn on some CPUs, which is many times slower. */
static bool has_clflushopt(void)
{
    static int known = -1; /* asking costs a trip to the hypervisor */
    unsigned unused = 0;
    unsigned features = 0;
    if (known < 0)
        known = __get_cpuid_count(7, 0, &unused, &features, &unused, &unused) &&
                (features & bit_CLFLUSHOPT);
    return known;
}

void prepared_evict(const struct prepared *prepared)
{
    bool overlapped = has_clflushopt();
    for (size_t at = 0; at < prepared->bytes; at += CACHE_LINE) {
        if (overlapped)
            __asm__ volatile("clflushopt %0" : : "m"(prepared->cells[at]));
        else
            __asm__ volatile("clflush %0" : : "m"(prepared->cells[at]));
    }
    __asm__ volatile("mfence" : : : "memory");
}
#elif defined(__aarch64__)
void prepared_evict(const struct prepared *prepared)
{
    for (size_t at = 0; at < prepared->bytes; at += CACHE_LINE)
        __asm__ volatile("dc civac, %0" : : "r"(prepared->cells + at) : "memory");
    __asm__ volatile("dsb ish" : : : "memory");
}
#else
/* Elsewhere a program cannot flush, and these cases run from the last cache if they fit it. */
void prepared_evict(const struct prepared *prepared)
{
    (void)prepared;
}
#endif
