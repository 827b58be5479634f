#include "contestant.h"

#include "clock.h"
#include "diagnosis.h"
#include "interrupt.h"
#include "recipe.h"
#include "resources.h"

#include <dirent.h>
#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { OUTPUT_LIMIT = 1 << 20, WATCH_MILLISECONDS = 20 };

/* For starting up, and for a sanitizer to write its report, on a slow machine. */
static const double GRACE_SECONDS = 10;

bool contestant_is_running(const struct contestant *contestant)
{
    return contestant->process.pid != 0;
}

/* Bubblewrap reaps its child and then exits. Killing both at once would leave an orphan. */
static struct process_status kill_and_reap(struct contestant *contestant)
{
    if (!process_await(&contestant->process, 0))
        kill(contestant->pid, SIGKILL);
    return process_finish(&contestant->process, clock_seconds() + GRACE_SECONDS);
}

void contestant_end(struct contestant *contestant)
{
    if (!contestant->output.text)
        return;
    kill_and_reap(contestant);
    close(contestant->socket);
    free(contestant->output.text);
    contestant->output = (struct contents){0};
}

/* Takes in what the child has printed. Returns false at the end of the pipe. */
static bool collect_output(struct contestant *contestant)
{
    struct contents *output = &contestant->output;
    ssize_t got = 1;
    while (got > 0 && output->length < OUTPUT_LIMIT) {
        got = read(contestant->process.output, output->text + output->length,
                   OUTPUT_LIMIT - output->length);
        output->length += got > 0 ? (size_t)got : 0;
    }
    output->text[output->length] = '\0';
    return got != 0;
}

static bool is_within_limits(struct contestant *contestant)
{
    struct failure *failure = &contestant->failure;
    if (interrupt_seen())
        return failure_set(failure, FAULT_GRADER, "interrupted");
    if (contestant->output.length == OUTPUT_LIMIT)
        return failure_set(failure, FAULT_OUTPUT,
                           "One call printed more than 1 MiB. Return the score, and take out any "
                           "printing that was for debugging.");
    /* The peak makes the verdict the same whenever the grader looks, but not every system has it.
     */
    double kib = system_number(contestant->proc, "status", "VmHWM");
    if (kib < 0)
        kib = system_number(contestant->proc, "status", "VmRSS");
    if (kib > 1024.0 * (double)contestant->memory_mib)
        return diagnose_memory(failure, contestant->memory_mib);
    if (system_number(contestant->proc, "status", "Threads") > contestant->most_threads)
        return failure_set(failure, FAULT_PROCESSES,
                           "It had more than %d threads at once. Leave their number to OpenMP, "
                           "or ask omp_get_max_threads().",
                           contestant->most_threads);
    return true;
}

/* The child has gone. `last` is its last message, or all zero. */
static bool explain_end(struct contestant *contestant, struct harness_reply last)
{
    collect_output(contestant);
    struct process_status status = kill_and_reap(contestant);
    return diagnose_end(&contestant->failure, last, status, contestant->output.text,
                        contestant->memory_mib);
}

static bool is_crash_news(struct harness_reply reply)
{
    return reply.news >= HARNESS_SIGNAL && reply.news <= HARNESS_NO_MEMORY;
}

/* Waits for a message that is not about a crash, keeping watch on the limits meanwhile. */
static bool await_reply(struct contestant *contestant, double seconds, struct harness_reply *reply)
{
    struct pollfd waiting[] = {{contestant->socket, POLLIN, 0},
                               {contestant->process.output, POLLIN, 0}};
    struct harness_reply crash = {0};
    double deadline = clock_seconds() + seconds;
    for (bool late = false; !late;) {
        /* Judged before the last look, so that a grader that was held up blames nobody else. */
        late = clock_seconds() > deadline;
        bool ended = waiting[0].fd < 0 && process_await(&contestant->process, 0);
        if (ended)
            return explain_end(contestant, crash);
        poll(waiting, 2, waiting[0].fd < 0 ? 1 : WATCH_MILLISECONDS);
        if (waiting[1].revents && !collect_output(contestant))
            waiting[1].fd = -1;
        if (waiting[0].revents) {
            bool whole = recv(waiting[0].fd, reply, sizeof *reply, MSG_DONTWAIT) == sizeof *reply;
            if (whole && !is_crash_news(*reply))
                return true;
            crash = whole ? *reply : crash;
            waiting[0].fd = -1;
            deadline += GRACE_SECONDS;
            late = false;
        }
        if (!is_within_limits(contestant))
            return false;
    }
    if (is_crash_news(crash))
        return explain_end(contestant, crash);
    return failure_set(&contestant->failure, FAULT_TIME,
                       "One call timed out after %g s. Look for an endless loop, a deadlock, or "
                       "a search that tries every path.",
                       seconds);
}

static bool end_unless(struct contestant *contestant, bool fine)
{
    if (!fine)
        contestant_end(contestant);
    return fine;
}

static bool broke_protocol(struct contestant *contestant)
{
    return failure_set(&contestant->failure, FAULT_CRASH,
                       "It wrote to the descriptor that the grader talks through.");
}

static bool await_ready(struct contestant *contestant)
{
    struct harness_reply reply = {0};
    if (!await_reply(contestant, contestant->timeout + GRACE_SECONDS, &reply))
        return false;
    if (reply.news == HARNESS_NO_FUNCTION)
        return failure_set(&contestant->failure, FAULT_MISSING, "The function is not defined.");
    return reply.news == HARNESS_READY || broke_protocol(contestant);
}

bool contestant_start(struct contestant *contestant, const struct sandbox *sandbox, struct job job,
                      const struct arena *arena, double timeout)
{
    *contestant = (struct contestant){
        .timeout = timeout, .memory_mib = job.memory_mib, .most_threads = job.most_threads};
    int ends[2];
    char *output = malloc(OUTPUT_LIMIT + 1);
    if (!output || socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0) {
        free(output);
        return failure_set(&contestant->failure, FAULT_GRADER, "cannot start a child: %s",
                           strerror(errno));
    }
    output[0] = '\0';
    contestant->output.text = output;
    contestant->socket = ends[0];
    job.socket = ends[1];
    job.memory = arena->file;
    struct error error;
    bool started = sandbox_start(sandbox, &job, &contestant->process, &contestant->pid, &error) ||
                   failure_set(&contestant->failure, FAULT_GRADER, "%s", error.text);
    close(ends[1]);
    snprintf(contestant->proc, sizeof contestant->proc, "/proc/%d", (int)contestant->pid);
    return end_unless(contestant, started && await_ready(contestant));
}

bool contestant_call(struct contestant *contestant, struct harness_request request,
                     struct harness_reply *reply, double *seconds)
{
    contestant->output.length = 0;
    contestant->output.text[0] = '\0';
    request.ticket = secret_number();

    /* The clock starts before a frozen child can see anything of its input. */
    double start = clock_seconds();
    send(contestant->socket, &request, sizeof request, MSG_DONTWAIT | MSG_NOSIGNAL);
    if (contestant->frozen)
        kill(contestant->pid, SIGCONT);
    contestant->frozen = false;
    if (!await_reply(contestant, contestant->timeout, reply))
        return end_unless(contestant, false);
    *seconds = clock_seconds() - start;

    bool expected = reply->news == HARNESS_ANSWER && reply->ticket == request.ticket;
    return end_unless(contestant,
                      expected ? is_within_limits(contestant) : broke_protocol(contestant));
}

static bool has_stopped(const struct contestant *contestant)
{
    struct path tasks = path_join(contestant->proc, "task");
    DIR *folder = opendir(tasks.text);
    bool stopped = folder != NULL;
    for (struct dirent *entry; stopped && (entry = readdir(folder));) {
        struct path task = path_join(tasks.text, entry->d_name);
        char state[32];
        if (entry->d_name[0] != '.' &&
            system_text(task.text, "status", "State", state, sizeof state))
            stopped = state[0] == 'T' || state[0] == 'Z';
    }
    if (folder)
        closedir(folder);
    return stopped;
}

bool contestant_freeze(struct contestant *contestant)
{
    enum { NAP_MICROSECONDS = 100 };
    double deadline = clock_seconds() + GRACE_SECONDS;
    contestant->frozen = true;
    while (!process_await(&contestant->process, 0)) {
        kill(contestant->pid, SIGSTOP);
        if (has_stopped(contestant))
            return true;
        if (clock_seconds() > deadline)
            return end_unless(contestant, failure_set(&contestant->failure, FAULT_TIME,
                                                      "It kept running after it had returned."));
        usleep(NAP_MICROSECONDS);
    }
    return end_unless(contestant, explain_end(contestant, (struct harness_reply){0}));
}
