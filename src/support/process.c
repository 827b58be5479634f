/* Pausing a child, waiting for it, and ending it with its whole group. */
#include "process.h"

#include "clock.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { FIRST_NAP_NANOSECONDS = 20000, LONGEST_NAP_NANOSECONDS = 4000000 };

/* A thread in an uninterruptible system call stops only when that returns. */
static const double PAUSE_SECONDS = 0.25;

/* Looks without reaping, so that the child's number cannot pass to another process. */
static bool is_in_state(const struct process *process, int states)
{
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)process->pid, &info, states | WNOHANG | WNOWAIT) != 0 ||
           info.si_pid != 0;
}

static bool await_state(const struct process *process, int states, double deadline)
{
    struct timespec nap = {.tv_nsec = FIRST_NAP_NANOSECONDS};
    while (!is_in_state(process, states)) {
        if (clock_seconds() >= deadline)
            return false;
        nanosleep(&nap, NULL);
        if (nap.tv_nsec < LONGEST_NAP_NANOSECONDS)
            nap.tv_nsec += nap.tv_nsec / 2;
    }
    return true;
}

bool process_await(const struct process *process, double deadline)
{
    return !process->pid || await_state(process, WEXITED, deadline);
}

void process_pause(const struct process *process)
{
    if (process->pid && kill(-process->pid, SIGSTOP) == 0)
        await_state(process, WEXITED | WSTOPPED, clock_seconds() + PAUSE_SECONDS);
}

void process_resume(const struct process *process)
{
    if (process->pid)
        kill(-process->pid, SIGCONT);
}

static void close_if_open(int descriptor)
{
    if (descriptor >= 0)
        close(descriptor);
}

struct process_status process_finish(struct process *process, double deadline)
{
    if (!process->pid)
        return (struct process_status){.end = PROCESS_EXITED};
    close_if_open(process->input);
    bool ended = await_state(process, WEXITED, deadline);
    kill(-process->pid, SIGKILL);
    kill(process->pid, SIGKILL); /* it may have moved to another group */
    int raw = 0;
    struct rusage usage = {0};
    TEMP_FAILURE_RETRY(wait4(process->pid, &raw, 0, &usage));
    close_if_open(process->output);
    close_if_open(process->errors);
    close(process->tether[0]);
    close(process->tether[1]);
    *process = (struct process){0, -1, -1, -1, {-1, -1}};

    struct timeval cpu;
    timeradd(&usage.ru_utime, &usage.ru_stime, &cpu);
    struct process_status status = {PROCESS_TIMED_OUT, 0, (size_t)usage.ru_maxrss * 1024,
                                    (double)cpu.tv_sec + (double)cpu.tv_usec * 1e-6};
    if (ended) {
        status.end = WIFSIGNALED(raw) ? PROCESS_SIGNALLED : PROCESS_EXITED;
        status.code = WIFSIGNALED(raw) ? WTERMSIG(raw) : WEXITSTATUS(raw);
    }
    return status;
}

bool process_succeeded(struct process_status status)
{
    return status.end == PROCESS_EXITED && status.code == 0;
}

struct process_phrase process_describe(struct process_status status)
{
    struct process_phrase phrase = {"timed out"};
    if (status.end == PROCESS_EXITED)
        snprintf(phrase.text, sizeof phrase.text, "exited with status %d", status.code);
    if (status.end == PROCESS_SIGNALLED)
        snprintf(phrase.text, sizeof phrase.text, "was killed by signal %d (%s)", status.code,
                 strsignal(status.code));
    if (status.end == PROCESS_FLOODED)
        snprintf(phrase.text, sizeof phrase.text, "wrote too much output");
    return phrase;
}
