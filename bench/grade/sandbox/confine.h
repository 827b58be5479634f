/* The restrictions that sandbox.c applies: what a program can see, and the system calls it may
 * make. */
#ifndef GRADE_CONFINE_H
#define GRADE_CONFINE_H

#include "word_list.h"

#include <sys/types.h>

/* Lists the system's programs, libraries and headers, and those of a compiler unless it is NULL. */
void mounts_list_tools(struct word_list *paths, const char *compiler);

/* Adds bubblewrap's arguments that show the tools, and the program's own folder unless NULL. */
void mounts_add(struct word_list *argv, const struct word_list *tools, const char *folder,
                bool writable);

/* Where bubblewrap does not work, Linux's Landlock can close all other files to this process. */
bool landlock_works(void);
bool landlock_enter(const struct word_list *tools, const char *folder, bool writable);

/* Filters the system calls of the calling process, and of whatever that executes. */
bool syscall_filter_install(void);

/* Likewise a file for bubblewrap, whose program is process 1; -1 with errno on failure. */
int syscall_filter_file(void);

#endif
