#include "orphans.h"

#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static bool is_orphan(const struct orphans *orphans, pid_t child)
{
    for (size_t i = 0; i < orphans->known_count; i++) {
        if (orphans->known[i] == child)
            return false;
    }
    return getpgid(child) != getpgrp();
}

static size_t list_orphans(const struct orphans *orphans, pid_t found[MOST_CHILDREN])
{
    FILE *list = fopen("/proc/thread-self/children", "re");
    size_t count = 0;
    for (char word[16]; list && count < MOST_CHILDREN && fscanf(list, "%15s", word) == 1;) {
        pid_t child = (pid_t)strtol(word, NULL, 10);
        if (child > 0 && is_orphan(orphans, child))
            found[count++] = child;
    }
    if (list)
        fclose(list);
    return count;
}

void orphans_adopt(struct orphans *orphans)
{
    orphans->known_count = 0;
    orphans->known_count = list_orphans(orphans, orphans->known);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
}

pid_t orphans_running(const struct orphans *orphans, pid_t child)
{
    /* One that has ended may have left children since the list was read. */
    for (bool reaped = true; reaped;) {
        pid_t found[MOST_CHILDREN], running = 0;
        reaped = false;
        for (size_t i = 0, count = list_orphans(orphans, found); i < count; i++) {
            pid_t ended = found[i] == child ? -1 : waitpid(found[i], NULL, WNOHANG);
            running = ended == 0 ? found[i] : running;
            reaped |= ended > 0;
        }
        if (running)
            return running;
    }
    return 0;
}

void orphans_kill(const struct orphans *orphans)
{
    /* Each that dies hands over its own children. One of another user, as under sudo, stays. */
    for (bool reaped = true; reaped;) {
        pid_t found[MOST_CHILDREN] = {0};
        reaped = false;
        for (size_t i = 0, count = list_orphans(orphans, found); i < count; i++)
            reaped |= waitpid(found[i], NULL, kill(found[i], SIGKILL) == 0 ? 0 : WNOHANG) > 0;
    }
    prctl(PR_SET_CHILD_SUBREAPER, 0);
}
