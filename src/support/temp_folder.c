#include "temp_folder.h"

#include "folders.h"
#include "orphans.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

/* The child's own children die a moment after it, and may write to the folder until then. */
enum { REMOVALS = 20, MICROSECONDS_BETWEEN = 50000 };

static char folder[PATH_MAX];

/* `signals` are blocked, and SIGCHLD is among them. */
static _Noreturn void supervise(pid_t child, const sigset_t *signals, const struct orphans *orphans,
                                struct temp_folder_ending ending)
{
    int status = 0;
    for (pid_t ended; (ended = waitpid(-1, &status, WNOHANG)) != child && ended >= 0;) {
        int number = ended ? SIGCHLD : sigwaitinfo(signals, NULL);
        if (number > 0 && number != SIGCHLD)
            kill(child, number);
    }
    if (WIFSIGNALED(status))
        orphans_kill(orphans);
    if (ending.tidy)
        ending.tidy(ending.context, folder);
    for (int i = 0; i < REMOVALS && access(folder, F_OK) == 0; i++) {
        usleep(i ? MICROSECONDS_BETWEEN : 0);
        folder_remove(folder);
    }
    if (WIFSIGNALED(status) && !ending.signal_as_status) {
        sigprocmask(SIG_UNBLOCK, signals, NULL);
        raise(WTERMSIG(status));
    }
    _exit(WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status));
}

static bool fork_supervised(struct temp_folder_ending ending)
{
    static const int awaited[] = {SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    sigset_t signals, before;
    sigemptyset(&signals);
    for (size_t i = 0; i < sizeof awaited / sizeof *awaited; i++)
        sigaddset(&signals, awaited[i]);
    signal(SIGCHLD, SIG_DFL); /* if it was inherited as ignored, the status would be lost */
    sigprocmask(SIG_BLOCK, &signals, &before);
    fflush(NULL);
    struct orphans orphans;
    orphans_adopt(&orphans);
    pid_t child = fork();
    if (child > 0)
        supervise(child, &signals, &orphans, ending);
    if (child == 0)
        prctl(PR_SET_PDEATHSIG, SIGKILL);
    sigprocmask(SIG_SETMASK, &before, NULL);
    return child == 0;
}

const char *temp_folder_open(struct temp_folder_ending ending, struct error *error)
{
    if (*folder)
        return folder;
    const char *parent = getenv("TMPDIR");
    parent = parent && *parent ? parent : "/tmp";
    char pattern[PATH_MAX];
    snprintf(pattern, sizeof pattern, "%s/lode-XXXXXX", parent);
    bool made = mkdtemp(pattern);
    if (made && realpath(pattern, folder) && fork_supervised(ending))
        return folder;
    error_set(error, "cannot make a temporary folder in %s (see TMPDIR): %s", parent,
              strerror(errno));
    if (made)
        rmdir(pattern);
    *folder = '\0';
    return NULL;
}
