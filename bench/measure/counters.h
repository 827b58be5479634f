/* The kernel's performance counters, summed over every thread that this process has or starts. */
#ifndef MEASURE_COUNTERS_H
#define MEASURE_COUNTERS_H

#include "pool.h"

#include <stdint.h>

enum counter { COUNTER_CYCLES, COUNTER_INSTRUCTIONS, COUNTER_CACHE_MISSES, COUNTER_COUNT };

/* `type` and `config` are those of perf_event_open(2). */
struct counter_event {
    const char *name;
    uint32_t type;
    uint64_t config;
};

extern const struct counter_event hardware_events[COUNTER_COUNT];

enum { MOST_PMUS = 8 };

/*
 * Each kind of core of a hybrid CPU has its own unit of counters, and a generic event that names
 * none counts on only one kind. This gives the event's `config` for each, and returns how many
 * there are. `root` is as in resources.h.
 */
size_t counter_configs(const char *root, struct counter_event event, uint64_t configs[MOST_PMUS]);

/* All zero counts nothing. */
struct counters {
    struct pool pool;
    struct counter_file *files;
    size_t file_count;
    const char *summary; /* the names of the events that opened, or "none: " and why */
};

/* Events are counted in user space only, which needs no privilege. Each may be absent alone. */
void counters_open(struct counters *counters, const struct counter_event events[COUNTER_COUNT]);
void counters_close(struct counters *counters);

/* With more events than counters the kernel rotates them, so each runs for a part of its time. */
struct counter_reading {
    uint64_t count, enabled_ns, running_ns;
};

/* Adds the readings so far, times `sign`, to `totals`: -1 before some work, and 1 after it. */
void counters_add(const struct counters *counters, int sign,
                  struct counter_reading totals[COUNTER_COUNT]);

/* The count, scaled up to the whole time. 0 if the event hardly ran, and so is not known. */
double counter_estimate(struct counter_reading reading);

#endif
