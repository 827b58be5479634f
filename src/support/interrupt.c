#include "interrupt.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { MOST_UNFINISHED = 8 };

/* All that a handler reads is static and guarded by an atomic, as it may run on any thread. */
static atomic_long first_seen; /* when the first signal came, or 0 */
static struct {
    atomic_int owner; /* 0 if the slot is free. A forked child is told apart by its number. */
    char path[PATH_MAX];
} unfinished[MOST_UNFINISHED];

void unfinished_remove_all(void)
{
    for (size_t i = 0; i < MOST_UNFINISHED; i++) {
        if (unfinished[i].owner == getpid())
            unlink(unfinished[i].path);
    }
}

static void end_process(int number)
{
    unfinished_remove_all();
    signal(number, SIG_DFL);
    raise(number);
}

static void on_signal(int number)
{
    long now = (long)time(NULL), first = 0;
    /* `timeout` sends one signal twice in a moment, which is not a user who insists. */
    if (!atomic_compare_exchange_strong(&first_seen, &first, now) && now > first + 1)
        end_process(number);
}

void interrupt_catch(void)
{
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

bool interrupt_seen(void)
{
    return atomic_load(&first_seen) != 0;
}

bool unfinished_add(const char *path)
{
    static const int endings[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < sizeof endings / sizeof *endings; i++) {
        struct sigaction old; /* one that is caught, or ignored as under nohup, stays so */
        if (sigaction(endings[i], NULL, &old) == 0 && old.sa_handler == SIG_DFL)
            sigaction(endings[i], &(struct sigaction){.sa_handler = end_process}, NULL);
    }
    size_t length = strlen(path);
    for (size_t i = 0; i < MOST_UNFINISHED && length < PATH_MAX; i++) {
        if (unfinished[i].owner != getpid()) {
            memcpy(unfinished[i].path, path, length + 1);
            unfinished[i].owner = getpid();
            return true;
        }
    }
    errno = length < PATH_MAX ? EMFILE : ENAMETOOLONG;
    return false;
}

void unfinished_forget(const char *path)
{
    for (size_t i = 0; i < MOST_UNFINISHED; i++) {
        if (strcmp(unfinished[i].path, path) == 0)
            unfinished[i].owner = 0;
    }
}
