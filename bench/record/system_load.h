/* What else happened on the machine during a run: two readings of its counters, subtracted. */
#ifndef RECORD_SYSTEM_LOAD_H
#define RECORD_SYSTEM_LOAD_H

/* Running totals. Times are in seconds, summed over CPUs. */
struct system_load {
    double wall;
    double busy;   /* by every process */
    double own;    /* by this one and the children that it has waited for */
    double stolen; /* by the hypervisor */
    double quota_throttles;
    double thermal_throttles;
};

struct system_load system_load_read(void);

/* The change in each total since `start`. */
struct system_load system_load_since(const struct system_load *start);

#endif
