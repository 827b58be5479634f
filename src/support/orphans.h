/*
 * Descendants that outlive their parents. Killing a process group misses one that has left it, as a
 * daemon does. But a process that adopts orphans (a subreaper) becomes their parent, and so can
 * find them. Where /proc does not list a process's children, none are found.
 */
#ifndef SUPPORT_ORPHANS_H
#define SUPPORT_ORPHANS_H

#include <stddef.h>
#include <sys/types.h>

enum { MOST_CHILDREN = 256 };

/* The children that are no orphans. Nor is any child in this process's own group. */
struct orphans {
    pid_t known[MOST_CHILDREN];
    size_t known_count;
};

/* Adopts orphans from now on. All of these are for the main thread. */
void orphans_adopt(struct orphans *orphans);

/* Reaps those that have ended, and returns one that has not, or 0. It passes over `child`. */
pid_t orphans_running(const struct orphans *orphans, pid_t child);

/* Kills every child that has come since, with all its descendants, and adopts no more. */
void orphans_kill(const struct orphans *orphans);

#endif
