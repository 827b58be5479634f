/* Ctrl-C and its kin: a run can still save what it has measured, and leaves no unfinished file. */
#ifndef SUPPORT_INTERRUPT_H
#define SUPPORT_INTERRUPT_H

#include <stdbool.h>

/* Catches SIGINT and SIGTERM from here on. A later one ends the process at once. */
void interrupt_catch(void);

bool interrupt_seen(void);

/*
 * Has a file removed if SIGINT, SIGTERM or SIGHUP ends the process before unfinished_forget().
 * Both are for one thread. False, with errno, if the path is too long or too many are unfinished.
 */
bool unfinished_add(const char *path);
void unfinished_forget(const char *path);

/* Removes those files now, for any other sudden end. A signal handler may call it. */
void unfinished_remove_all(void);

#endif
