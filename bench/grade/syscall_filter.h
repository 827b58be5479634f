/* The system calls that a running submission may not make. */
#ifndef GRADE_SYSCALL_FILTER_H
#define GRADE_SYSCALL_FILTER_H

#include <linux/filter.h>
#include <stdbool.h>
#include <sys/types.h>

struct syscall_filter {
    struct sock_filter code[192];
    unsigned short length;
};

/* A seccomp program for the process that knows itself as `self`. Safe between fork and exec. */
void syscall_filter_build(struct syscall_filter *filter, pid_t self);

/* Applies it to the calling process, and to whatever that executes. */
bool syscall_filter_install(struct syscall_filter *filter);

#endif
