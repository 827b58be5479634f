#include "call.h"

#include <malloc.h>
#include <time.h>

/* Taking the GIL to look for signals can cost a switch interval, which is 5 ms. */
static const double LOOK_SECONDS = 0.05;

/* A solver keeps its scratch memory for the next call, unless it has more than this. */
enum { MOST_KEPT_BYTES = 64 << 20 };

struct kept_solver {
    lode_solver *solver;
    size_t bytes;
    struct kept_solver *next;
};

/* The GIL guards it. There are as many as calls have ever run at once. */
static struct kept_solver *idle;

static void *allocate(void *context, size_t bytes)
{
    void *block = malloc(bytes);
    ((struct kept_solver *)context)->bytes += malloc_usable_size(block);
    return block;
}

static void release(void *context, void *block)
{
    ((struct kept_solver *)context)->bytes -= malloc_usable_size(block);
    free(block);
}

static struct kept_solver *take_solver(void)
{
    struct kept_solver *kept = idle ? idle : calloc(1, sizeof *kept);
    if (!kept)
        return NULL;
    idle = kept->next;
    kept->solver =
        kept->solver ? kept->solver : lode_solver_new_with_allocator(allocate, release, kept);
    return kept;
}

static void give_back(struct kept_solver *kept)
{
    if (kept->bytes > MOST_KEPT_BYTES) {
        lode_solver_free(kept->solver);
        kept->solver = NULL;
    }
    kept->next = idle;
    idle = kept;
}

static double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

bool python_call_go_on(struct python_call *call)
{
    if (!call->thread || seconds_now() < call->next_look)
        return true;
    PyEval_RestoreThread(call->thread);
    const bool goes_on = PyErr_CheckSignals() == 0;
    call->thread = PyEval_SaveThread();
    call->next_look = seconds_now() + LOOK_SECONDS;
    return goes_on;
}

static int hear_progress(void *context, double fraction)
{
    (void)fraction;
    return !python_call_go_on(context);
}

bool python_call_begin(struct python_call *call, int threads, size_t cells)
{
    struct kept_solver *kept = take_solver();
    *call = (struct python_call){kept ? kept->solver : NULL, .kept = kept};
    if (!call->solver || lode_set_threads(call->solver, threads) != LODE_OK) {
        if (kept)
            give_back(kept);
        return call->solver ? PyErr_Format(PyExc_ValueError, "threads must be from 0 to %d",
                                           LODE_MAX_THREADS)
                            : PyErr_NoMemory();
    }
    lode_set_progress(call->solver, hear_progress, call);
    if (cells >= LEAST_CELLS_WITHOUT_GIL) {
        call->next_look = seconds_now() + LOOK_SECONDS;
        call->thread = PyEval_SaveThread();
    }
    return true;
}

bool python_call_end(struct python_call *call, lode_status status)
{
    if (call->thread)
        PyEval_RestoreThread(call->thread);
    give_back(call->kept);
    if (status != LODE_OK && !PyErr_Occurred())
        PyErr_SetString(status == LODE_ERROR_MEMORY ? PyExc_MemoryError : PyExc_ValueError,
                        lode_status_text(status));
    return !PyErr_Occurred();
}
