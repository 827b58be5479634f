/* The clock that a core really runs at, which a virtual machine or a turbo mode hides. */
#ifndef SUPPORT_CORE_CLOCK_H
#define SUPPORT_CORE_CLOCK_H

/* Cycles a second of the caller's core, over the next millisecond. 0 off x86-64. */
double core_clock_hertz(void);

#endif
