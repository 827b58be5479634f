/* What else happened on the machine during a run: two readings of its counters, subtracted. */
#ifndef MEASURE_WATCH_H
#define MEASURE_WATCH_H

/* Running totals. Times are in seconds, summed over CPUs. */
struct watch {
    double wall;
    double busy;   /* by every process */
    double own;    /* by this one and the children that it has waited for */
    double stolen; /* by the hypervisor */
    double quota_throttles;
    double thermal_throttles;
};

struct watch watch_read(void);

/* The change in each total since `start`. */
struct watch watch_since(const struct watch *start);

#endif
