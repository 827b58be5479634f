#include "isolate.h"

#include "clock.h"
#include "process.h"

#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#define PROGRESS_SECONDS 0.1

void *shared_new(size_t bytes)
{
    void *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    return memory == MAP_FAILED ? NULL : memory;
}

void shared_free(void *memory, size_t bytes)
{
    if (memory)
        munmap(memory, bytes);
}

void isolate_allow(unsigned seconds)
{
    alarm(seconds);
}

struct isolated_job {
    struct isolated isolated;
    struct trial_result *shared;
};

static void run_job(void *context)
{
    const struct isolated_job *job = context;
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0}); /* shrinking may crash a thousand times */
    struct trial_result result = {TRIAL_RIGHT, {""}};
    job->isolated.work(job->isolated.context, &result);
    *job->shared = result;
}

static bool ended_well(struct process_status status, struct trial_result *result)
{
    if (status.end == PROCESS_EXITED)
        return status.code == 0 || TRIAL_FAIL(result, TRIAL_CRASHED,
                                              "it ended the process with status %d", status.code);
    if (status.code == SIGALRM)
        return TRIAL_FAIL(result, TRIAL_STUCK, "it did not finish in time (see --timeout)");
    if (status.code == SIGKILL || status.code == SIGTERM)
        return TRIAL_FAIL(result, TRIAL_UNKNOWN, "the process that runs the kernels was killed");
    return TRIAL_FAIL(result, TRIAL_CRASHED, "it crashed: %s",
                      status.code == SIGSEGV ? "it strayed from its memory, or wrote to its input"
                                             : strsignal(status.code));
}

struct trial_result isolate(struct isolated isolated)
{
    struct trial_result result = {TRIAL_UNKNOWN, {"out of memory"}};
    struct isolated_job job = {isolated, shared_new(sizeof result)};
    if (!job.shared)
        return result;
    *job.shared = (struct trial_result){TRIAL_CRASHED, {"it ended the process"}};
    struct process_spec spec = {.function = run_job,
                                .context = &job,
                                .errors = isolated.silent ? STREAM_NULL : STREAM_INHERIT};
    struct process process;
    if (process_start(&process, &spec, &result.reason)) {
        while (!process_await(&process, clock_seconds() + PROGRESS_SECONDS)) {
            if (isolated.show_progress)
                isolated.show_progress(isolated.context);
        }
        if (ended_well(process_finish(&process, 0), &result))
            result = *job.shared;
    }
    shared_free(job.shared, sizeof result);
    return result;
}
