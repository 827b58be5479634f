#include "system_load.h"

#include "clock.h"
#include "resources.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/times.h>
#include <unistd.h>

/* The columns of the first line of /proc/stat. */
enum { USER, NICE, SYSTEM, IDLE, IO_WAIT, IRQ, SOFT_IRQ, STEAL, STAT_COLUMNS };

/* Linux counts these on Intel CPUs only. */
static double thermal_throttles(void)
{
    double total = 0;
    long cpus = sysconf(_SC_NPROCESSORS_CONF);
    for (long cpu = 0; cpu < cpus; cpu++) {
        char folder[80];
        snprintf(folder, sizeof folder, "/sys/devices/system/cpu/cpu%ld/thermal_throttle", cpu);
        total += system_number(folder, "core_throttle_count", "");
        total += system_number(folder, "package_throttle_count", "");
    }
    return total;
}

struct system_load system_load_read(void)
{
    double tick = 1 / (double)sysconf(_SC_CLK_TCK);
    char line[256] = "";
    system_text("/proc", "stat", "cpu ", line, sizeof line);
    double spent[STAT_COLUMNS];
    char *next = line;
    for (int i = 0; i < STAT_COLUMNS; i++)
        spent[i] = strtod(next, &next) * tick;
    struct tms own;
    times(&own);
    return (struct system_load){
        .wall = clock_seconds(),
        .busy = spent[USER] + spent[NICE] + spent[SYSTEM] + spent[IRQ] + spent[SOFT_IRQ],
        .own = (double)(own.tms_utime + own.tms_stime + own.tms_cutime + own.tms_cstime) * tick,
        .stolen = spent[STEAL],
        .quota_throttles = cpu_quota_throttles(""),
        .thermal_throttles = thermal_throttles(),
    };
}

struct system_load system_load_since(const struct system_load *start)
{
    struct system_load now = system_load_read();
    return (struct system_load){
        .wall = now.wall - start->wall,
        .busy = now.busy - start->busy,
        .own = now.own - start->own,
        .stolen = now.stolen - start->stolen,
        .quota_throttles = now.quota_throttles - start->quota_throttles,
        .thermal_throttles = now.thermal_throttles - start->thermal_throttles,
    };
}
