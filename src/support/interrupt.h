/* Ctrl-C as a request to stop, so that a run can still save what it has measured. */
#ifndef SUPPORT_INTERRUPT_H
#define SUPPORT_INTERRUPT_H

#include <stdbool.h>

/* Catches SIGINT and SIGTERM from here on. A later one ends the process at once. */
void interrupt_catch(void);

bool interrupt_seen(void);

#endif
