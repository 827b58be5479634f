/*
 * A slice must be short, so that both sides meet the same noise, yet an input that outgrows a large
 * cache takes far too long. So the memory-bound inputs are modest, and are flushed from the caches
 * before each solve. That makes them memory-bound on any machine, whatever its caches.
 */
#include "worker_cases.h"

#include "call.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#ifdef __x86_64__
#include <cpuid.h>
#endif

enum { CACHE_LINE = 64 };

#define UNIFORM(problem, type, rows, cols, seed, sweep)                                            \
    .input.workload = {&problem##_problem, "uniform", LODE_##type, rows, cols, 1, seed,            \
                       LODE_SWEEP_##sweep, LODE_MAX}

/* Cases with the same seed have the same input. */
static const struct worker_case all_cases[] = {
    {"gold/right/cached/threads:1", false, false, UNIFORM(gold, U8, 400, 600, 1, RIGHT)},
    {"gold/down/cached/threads:1", false, false, UNIFORM(gold, U8, 400, 600, 1, DOWN)},
    {"gold/right/memory/threads:1", true, false, UNIFORM(gold, U8, 1000, 1500, 2, RIGHT)},
    {"gold/down/memory/threads:1", true, false, UNIFORM(gold, U8, 1000, 1500, 2, DOWN)},
    {"gold/down/path/threads:1", .path = true, UNIFORM(gold, U8, 400, 600, 1, DOWN)},
    {"gold/right/batch/threads:1", .batch = 1000, UNIFORM(gold, U8, 12000, 20, 8, RIGHT)},
    {"gold/right/thin/threads:1", UNIFORM(gold, U8, 6, 100000, 9, RIGHT)},
    {"fishing/cached/threads:1", false, false, UNIFORM(fishing, I32, 50000, 1, 3, RIGHT)},
    {"fishing/memory/threads:1", true, false, UNIFORM(fishing, U8, 1500000, 1, 4, RIGHT)},
    {"starry/cached/threads:1", false, false, UNIFORM(starry, U8, 100, 100, 5, RIGHT)},
    {"gold/down/memory/threads:all", true, true, UNIFORM(gold, U8, 250, 16000, 7, DOWN)},
    {"fishing/memory/threads:all", true, true, UNIFORM(fishing, U8, 1500000, 1, 4, RIGHT)},
    {"starry/cached/threads:all", false, true, UNIFORM(starry, U8, 48, 4000, 6, RIGHT)},
};
_Static_assert(sizeof all_cases / sizeof *all_cases <= MOST_WORKER_CASES, "all have room");

static lode_status solve_here(struct worker_case *item, const char *kernel)
{
    const struct input whole = shared_input_borrow(&item->input);
    const size_t count = max_size(item->batch, 1);
    int64_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        lode_grid grid = shared_input_part(&item->input, i, count);
        const struct input part = input_borrow(whole.problem, &grid, whole.colours);
        int64_t score = 0;
        const lode_status status = call_once(&item->input.workload, kernel, &part, &score);
        if (status != LODE_OK)
            return status;
        sum += score;
    }
    item->answer = sum;
    return LODE_OK;
}

/*
 * The first answer comes from `scalar`, which is quick. But this program may itself be NEW, with a
 * fault in code that its kernels share, so any dissent is put to the reference.
 */
bool worker_case_accepts(struct worker_case *item, int64_t score)
{
    if (score != item->answer && !item->answer_is_certain)
        item->answer_is_certain = solve_here(item, "reference") == LODE_OK;
    return score == item->answer;
}

bool worker_cases_add(struct gate *gate, int file, struct worker_case *cases, struct error *error)
{
    size_t file_bytes = 0;
    for (size_t i = 0; i < sizeof all_cases / sizeof *all_cases; i++) {
        if (!gate_add(gate, all_cases[i].name, (struct attempt[SIDES]){0}))
            continue;
        struct worker_case *item = &cases[gate->count - 1], *twin = cases;
        *item = all_cases[i];
        struct shared_input *input = &item->input;
        while (twin->input.workload.seed != input->workload.seed)
            twin++;
        bool is_new = twin == item;
        input->offset = is_new ? file_bytes : twin->input.offset;
        if (is_new)
            file_bytes += round_up(shared_input_bytes(input), (size_t)sysconf(_SC_PAGESIZE));
        if (ftruncate(file, (off_t)file_bytes) != 0 ||
            !shared_input_map(input, file, PROT_READ | PROT_WRITE))
            return FAIL(error, "no memory for the input of %s: %s", item->name, strerror(errno));
        if (is_new)
            workload_fill(&input->workload, 0, 0, 0, &input->grid, input->colours);
        lode_status status = solve_here(item, "scalar");
        if (status != LODE_OK)
            return FAIL(error, "cannot solve %s: %s", item->name, lode_status_text(status));
    }
    return true;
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
#endif

/* On other CPUs a program cannot flush, and these cases run from the last cache if they fit it. */
void worker_case_evict(const struct worker_case *item)
{
    __attribute__((unused)) const uint8_t *line = item->input.grid.cells,
                                          *end = line + shared_input_bytes(&item->input);
#ifdef __x86_64__
    for (bool overlapped = has_clflushopt(); line < end; line += CACHE_LINE) {
        if (overlapped)
            __asm__ volatile("clflushopt %0" : : "m"(*line));
        else
            __asm__ volatile("clflush %0" : : "m"(*line));
    }
    __asm__ volatile("mfence" : : : "memory");
#elif defined(__aarch64__)
    for (; line < end; line += CACHE_LINE)
        __asm__ volatile("dc civac, %0" : : "r"(line) : "memory");
    __asm__ volatile("dsb ish" : : : "memory");
#endif
}
