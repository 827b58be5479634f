#include "isolate.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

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

static void prepare_child(bool silent)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0}); /* shrinking may crash a thousand times */
    signal(SIGALRM, SIG_DFL);
    signal(SIGSEGV, SIG_DFL); /* a sanitizer's handler would turn it into an exit status */
    int sink = silent ? open("/dev/null", O_WRONLY) : -1;
    if (sink >= 0)
        dup2(sink, STDERR_FILENO);
}

static void judge_ending(int status, struct verdict *verdict)
{
    int number = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    if (number == SIGALRM)
        verdict_set(verdict, OUTCOME_STUCK, "it did not finish in time (see --timeout)");
    else if (number == SIGKILL || number == SIGTERM)
        verdict_set(verdict, OUTCOME_UNKNOWN, "the process that runs the kernels was killed");
    else if (number == SIGSEGV)
        verdict_set(verdict, OUTCOME_CRASHED,
                    "it crashed: it strayed from its memory, or wrote to its input");
    else if (number != 0)
        verdict_set(verdict, OUTCOME_CRASHED, "it crashed: %s", strsignal(number));
    else if (WEXITSTATUS(status) != 0)
        verdict_set(verdict, OUTCOME_CRASHED, "it ended the process with status %d",
                    WEXITSTATUS(status));
}

static bool wait_for(pid_t child, int *status)
{
    while (waitpid(child, status, 0) < 0) {
        if (errno != EINTR)
            return false;
    }
    return true;
}

struct verdict isolate(isolated_fn *work, void *context, bool silent)
{
    struct verdict *shared = shared_new(sizeof *shared);
    fflush(NULL);             /* or a child that calls exit() would repeat buffered output */
    signal(SIGCHLD, SIG_DFL); /* were it ignored, there would be no status to wait for */
    pid_t child = shared ? fork() : -1;
    if (child == 0) {
        prepare_child(silent);
        verdict_set(shared, OUTCOME_CRASHED, "it ended the process");
        struct verdict verdict = {OUTCOME_RIGHT, ""};
        work(context, &verdict);
        *shared = verdict;
        _exit(0);
    }
    struct verdict verdict;
    int status = 0;
    if (child > 0 && wait_for(child, &status)) {
        verdict = *shared;
        judge_ending(status, &verdict);
    } else {
        verdict_set(&verdict, OUTCOME_UNKNOWN, "cannot run a process: %s", strerror(errno));
    }
    shared_free(shared, sizeof *shared);
    return verdict;
}
