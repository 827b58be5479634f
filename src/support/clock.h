/* The clock of deadlines and elapsed times. */
#ifndef SUPPORT_CLOCK_H
#define SUPPORT_CLOCK_H

/* Seconds on a clock that only moves forward. */
double clock_seconds(void);

/* The CPU time of all the threads of this process. */
double clock_cpu_seconds(void);

#endif
