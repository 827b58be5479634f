/* The walls that sandbox.c puts up: what a program can see, and the system calls it may make. */
#ifndef GRADE_CONFINE_H
#define GRADE_CONFINE_H

#include "word_list.h"

#include <linux/filter.h>
#include <sys/types.h>

/*
 * Adds bubblewrap's arguments that show the system's and the compiler's programs, libraries and
 * headers, and the program's own folder. The compiler and the folder may be NULL.
 */
void mounts_add(struct word_list *argv, const char *compiler, const char *folder, bool writable);

struct syscall_filter {
    struct sock_filter code[192];
    unsigned short length;
};

/* A seccomp program for the process that knows itself as `self`. Safe between fork and exec. */
void syscall_filter_build(struct syscall_filter *filter, pid_t self);

/* Applies it to the calling process, and to whatever that executes. */
bool syscall_filter_install(struct syscall_filter *filter);

#endif
