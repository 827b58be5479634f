#include "resources.h"

#include <limits.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

static FILE *open_system_file(const char *folder, const char *name)
{
    char path[PATH_MAX];
    int length = snprintf(path, sizeof path, "%s/%s", folder, name);
    return length < (int)sizeof path ? fopen(path, "re") : NULL;
}

bool system_text(const char *folder, const char *name, const char *key, char *text, size_t size)
{
    FILE *file = open_system_file(folder, name);
    if (!file)
        return false;
    char line[PATH_MAX];
    bool found = false;
    while (!found && fgets(line, sizeof line, file))
        found = strncmp(line, key, strlen(key)) == 0;
    fclose(file);
    if (found) {
        const char *rest = line + strlen(key);
        rest += strspn(rest, ": \t");
        snprintf(text, size, "%.*s", (int)strcspn(rest, "\n"), rest);
    }
    return found;
}

double system_number(const char *folder, const char *name, const char *key)
{
    char text[64];
    if (!system_text(folder, name, key, text, sizeof text))
        return -1;
    char *end;
    long long number = strtoll(text, &end, 10);
    return end == text ? -1 : (double)number;
}

int runnable_threads(const char *root)
{
    char text[64];
    if (!system_text(root, "proc/loadavg", "", text, sizeof text))
        return 0;
    const char *field = strchr(text, '/'); /* three averages, then runnable/all */
    while (field && field > text && field[-1] != ' ')
        field--;
    return field ? (int)strtol(field, NULL, 10) : 0;
}

/* ---- Control groups ---- */

/* What one group's folder says: INFINITY for nothing. */
typedef double group_reader(const char *folder);

static double smaller(double a, double b)
{
    return a < b ? a : b;
}

/*
 * A limit may be set on any ancestor of a group. Walking up also finds the group of a container
 * that is told the host's path for it, but has it mounted as the top.
 */
static double least_upward(const char *root, const char *controllers, const char *group,
                           group_reader *reader)
{
    char folder[PATH_MAX];
    int top = snprintf(folder, sizeof folder, "%s/sys/fs/cgroup/%s", root, controllers);
    if (top >= (int)sizeof folder)
        return INFINITY;
    snprintf(folder + top, sizeof folder - (size_t)top, "%s", group);
    double least = reader(folder);
    for (char *slash; (slash = strrchr(folder + top, '/'));) {
        *slash = '\0';
        least = smaller(least, reader(folder));
    }
    return least;
}

/* Each line of /proc/self/cgroup is "number:controllers:group"; version 2 names no controllers. */
static double least_in_groups(const char *root, group_reader *reader)
{
    FILE *file = open_system_file(root, "proc/self/cgroup");
    if (!file)
        return INFINITY;
    double least = INFINITY;
    for (char line[PATH_MAX]; fgets(line, sizeof line, file);) {
        char *group = line;
        strsep(&group, ":");
        const char *controllers = strsep(&group, ":");
        if (group) {
            group[strcspn(group, "\n")] = '\0';
            least = smaller(least, least_upward(root, controllers, group, reader));
        }
    }
    fclose(file);
    return least;
}

static double group_quota(const char *folder)
{
    char both[64];
    double allowed, period;
    if (system_text(folder, "cpu.max", "", both, sizeof both)) {
        char *rest;
        allowed = (double)strtoll(both, &rest, 10); /* "max" reads as 0 */
        period = (double)strtoll(rest, NULL, 10);
    } else {
        allowed = system_number(folder, "cpu.cfs_quota_us", "");
        period = system_number(folder, "cpu.cfs_period_us", "");
    }
    return allowed > 0 && period > 0 ? allowed / period : INFINITY;
}

double cpu_quota(const char *root)
{
    double quota = least_in_groups(root, group_quota);
    return isinf(quota) ? 0 : quota;
}

/* Negated, so that the least is the group that was throttled most. */
static double group_throttles(const char *folder)
{
    return -system_number(folder, "cpu.stat", "nr_throttled ");
}

double cpu_quota_throttles(const char *root)
{
    double throttles = -least_in_groups(root, group_throttles);
    return throttles > 0 ? throttles : 0;
}

static double group_usage(const char *folder, const char *key)
{
    double bytes = system_number(folder, "memory.stat", key);
    return bytes > 0 ? bytes : 0;
}

/*
 * Cached files count as used, but the kernel drops them on demand. Shared memory and tmpfs are
 * listed among them, and cannot be dropped.
 */
static double group_memory_left(const char *folder)
{
    double limit = system_number(folder, "memory.max", "");
    double taken = group_usage(folder, "anon ") + group_usage(folder, "shmem ");
    if (limit < 0) {
        limit = system_number(folder, "memory.limit_in_bytes", "");
        taken = group_usage(folder, "total_rss ") + group_usage(folder, "total_shmem ");
    }
    return limit < 0 ? INFINITY : limit - taken;
}

size_t memory_available(const char *root)
{
    double left = least_in_groups(root, group_memory_left);
    double free_kib = system_number(root, "proc/meminfo", "MemAvailable");
    if (free_kib >= 0)
        left = smaller(left, free_kib * 1024);
    struct rlimit address_space;
    if (getrlimit(RLIMIT_AS, &address_space) == 0 && address_space.rlim_cur != RLIM_INFINITY) {
        double mapped_kib = system_number(root, "proc/self/status", "VmSize");
        left = smaller(left, (double)address_space.rlim_cur - mapped_kib * 1024);
    }
    if (left <= 0)
        return 0;
    return left < (double)SIZE_MAX ? (size_t)left : SIZE_MAX;
}
