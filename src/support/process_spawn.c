/*
 * Starting a child: fork, arrange its descriptors and limits, exec.
 *
 * Other threads may hold locks at the fork, so the child makes only system calls, and whatever
 * needs memory is made beforehand. A failure before exec comes back as an errno through a pipe that
 * a successful exec closes.
 */
#include "process.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { STANDARD_STREAMS = 3, MAX_DESCRIPTORS = STANDARD_STREAMS + PROCESS_MAX_SHARED };
enum { MAX_CPUS = 8192 };

/* What the child needs between fork and exec. */
struct launch {
    const struct process_spec *spec;
    char **environment;
    int streams[STANDARD_STREAMS]; /* the child's ends, or -1 */
    int failure[2];
    pid_t parent;
};

static size_t list_length(const char *const *list)
{
    size_t length = 0;
    while (list && list[length])
        length++;
    return length;
}

static bool is_named_in(const char *variable, const char *const *changes)
{
    size_t length = strcspn(variable, "=");
    for (; changes && *changes; changes++) {
        if (strcspn(*changes, "=") == length && strncmp(*changes, variable, length) == 0)
            return true;
    }
    return false;
}

static char **make_environment(const struct process_spec *spec)
{
    size_t inherited = spec->empty_environment ? 0 : list_length((const char *const *)environ);
    size_t changes = list_length(spec->environment);
    char **variables = calloc(inherited + changes + 1, sizeof *variables);
    if (!variables)
        return NULL;
    size_t count = 0;
    for (size_t i = 0; i < inherited; i++) {
        if (!is_named_in(environ[i], spec->environment))
            variables[count++] = environ[i];
    }
    for (size_t i = 0; i < changes; i++) {
        if (strchr(spec->environment[i], '='))
            variables[count++] = (char *)spec->environment[i];
    }
    return variables;
}

static bool open_stream(enum process_stream kind, bool child_reads, int *ours, int *theirs)
{
    if (kind == STREAM_NULL) {
        *theirs = open("/dev/null", O_RDWR | O_CLOEXEC);
        return *theirs >= 0;
    }
    if (kind != STREAM_PIPE)
        return true;
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return false;
    *ours = ends[child_reads];
    *theirs = ends[!child_reads];
    return fcntl(*ours, F_SETFL, O_NONBLOCK) == 0;
}

static void close_on_exec_from(int first)
{
#if defined(SYS_close_range) && defined(CLOSE_RANGE_CLOEXEC)
    if (syscall(SYS_close_range, first, ~0U, CLOSE_RANGE_CLOEXEC) == 0)
        return;
#endif
    /* Before Linux 5.11. The limit on descriptors can be 2^30, too many to try each. */
    for (int descriptor = first; descriptor < 1024; descriptor++)
        fcntl(descriptor, F_SETFD, FD_CLOEXEC);
}

/* A source may sit where another must go, so all are first lifted clear of the targets. */
static bool arrange_descriptors(const struct launch *launch)
{
    const struct process_spec *spec = launch->spec;
    int count = STANDARD_STREAMS + (int)spec->shared_count;
    int lifted[MAX_DESCRIPTORS];
    const enum process_stream kinds[] = {spec->input, spec->output, spec->errors};
    for (int i = 0; i < count; i++) {
        int source = i >= STANDARD_STREAMS       ? spec->shared[i - STANDARD_STREAMS]
                     : kinds[i] == STREAM_SHARED ? spec->shared[0]
                                                 : launch->streams[i];
        lifted[i] = source < 0 ? -1 : fcntl(source, F_DUPFD_CLOEXEC, MAX_DESCRIPTORS);
        if (source >= 0 && lifted[i] < 0)
            return false;
    }
    for (int i = 0; i < count; i++) {
        if (lifted[i] >= 0 && dup2(lifted[i], i) < 0)
            return false;
    }
    close_on_exec_from(count);
    return spec->errors != STREAM_OUTPUT || dup2(STDOUT_FILENO, STDERR_FILENO) >= 0;
}

static bool restrict_cpus(const struct process_spec *spec)
{
    cpu_set_t set[MAX_CPUS / CPU_SETSIZE];
    CPU_ZERO_S(sizeof set, set);
    for (size_t i = 0; i < spec->cpu_count; i++)
        CPU_SET_S((size_t)spec->cpus[i], sizeof set, set);
    return spec->cpu_count == 0 || sched_setaffinity(0, sizeof set, set) == 0;
}

/* Ignored and blocked signals survive exec, and programs do not expect them. */
static void reset_signals(void)
{
    for (int number = 1; number < NSIG; number++)
        signal(number, SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
}

/*
 * Ties the child's group to the parent's life. Only the parent keeps this pipe, and when either end
 * closes, the kernel signals the owner of the other: here the group, with SIGKILL. Where a sandbox
 * lacks that, the parent-death signal still covers the child itself.
 */
static void tether_group(const int tether[2])
{
    for (int end = 0; end < 2; end++) {
        fcntl(tether[end], F_SETOWN, -getpid());
        fcntl(tether[end], F_SETSIG, SIGKILL);
        fcntl(tether[end], F_SETFL, O_ASYNC);
    }
}

static void close_all(const int *descriptors, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (descriptors[i] >= 0)
            close(descriptors[i]);
    }
}

static _Noreturn void become_child(const struct launch *launch, const int tether[2])
{
    const struct process_spec *spec = launch->spec;
    int failure = fcntl(launch->failure[1], F_DUPFD_CLOEXEC, MAX_DESCRIPTORS);
    setpgid(0, 0);
    tether_group(tether);
    reset_signals();
    /* The parent-death signal comes last, because a change of user clears it. */
    if (arrange_descriptors(launch) && restrict_cpus(spec) &&
        (!spec->directory || chdir(spec->directory) == 0) &&
        (!spec->prepare || spec->prepare(spec->context)) &&
        prctl(PR_SET_PDEATHSIG, spec->death_signal ? spec->death_signal : SIGKILL) == 0 &&
        getppid() == launch->parent) {
        if (spec->function) {
            close_all((int[]){failure, launch->failure[1], tether[0], tether[1]}, 4); /* as exec */
            spec->function(spec->context);
            _exit(0);
        }
        execvpe(spec->argv[0], (char *const *)spec->argv, launch->environment);
    }
    int cause = errno;
    _exit(write(failure, &cause, sizeof cause) < 0 ? 126 : 127);
}

/* Returns 0 once the child has exec'd, or else an errno. */
static int launch_child(struct launch *launch, struct process *process)
{
    const struct process_spec *spec = launch->spec;
    if (spec->shared_count > PROCESS_MAX_SHARED)
        return EMFILE;
    if (!open_stream(spec->input, true, &process->input, &launch->streams[0]) ||
        !open_stream(spec->output, false, &process->output, &launch->streams[1]) ||
        !open_stream(spec->errors, false, &process->errors, &launch->streams[2]) ||
        pipe2(process->tether, O_CLOEXEC) != 0 || pipe2(launch->failure, O_CLOEXEC) != 0)
        return errno;
    if (spec->function)
        fflush(NULL); /* or a child that calls exit() would repeat buffered output */
    pid_t pid = fork();
    if (pid < 0)
        return errno;
    if (pid == 0)
        become_child(launch, process->tether);
    process->pid = pid;
    close(launch->failure[1]);
    launch->failure[1] = -1;
    int cause = 0;
    return TEMP_FAILURE_RETRY(read(launch->failure[0], &cause, sizeof cause)) < 0 ? errno : cause;
}

bool process_start(struct process *process, const struct process_spec *spec, struct error *error)
{
    signal(SIGCHLD, SIG_DFL); /* if it was inherited as ignored, exit statuses would be lost */
    *process = (struct process){0, -1, -1, -1, {-1, -1}};
    struct launch launch = {spec, make_environment(spec), {-1, -1, -1}, {-1, -1}, getpid()};
    int cause = launch.environment ? launch_child(&launch, process) : ENOMEM;
    free(launch.environment);
    close_all(launch.streams, STANDARD_STREAMS);
    close_all(launch.failure, 2);
    if (cause == 0)
        return true;
    if (process->pid) {
        process_finish(process, 0);
    } else {
        close_all((int[]){process->input, process->output, process->errors}, STANDARD_STREAMS);
        close_all(process->tether, 2);
    }
    return FAIL(error, "cannot run %s: %s", spec->argv ? spec->argv[0] : "a process",
                strerror(cause));
}
