/*
 * The CPU time and memory that this process may really have. A container often shows all of its
 * host and gets a fraction, which hwloc knows nothing about.
 *
 * `root` goes before every path under /proc and /sys: "" for this machine, or a test's own tree.
 */
#ifndef PLATFORM_RESOURCES_H
#define PLATFORM_RESOURCES_H

#include <stdbool.h>
#include <stddef.h>

/* The tightest control-group quota in CPUs, such as 0.5; 0 if there is none. */
double cpu_quota(const char *root);

/* How many scheduler periods the quota has cut short so far. */
double cpu_quota_throttles(const char *root);

/* The threads that are running or waiting to, on the whole machine; 0 if that is not known. */
int runnable_threads(const char *root);

/* Bytes left within the machine's memory, the control group's and `ulimit -v`. */
size_t memory_available(const char *root);

/* The rest of the first line of folder/name that starts with `key`, less leading ": \t". */
bool system_text(const char *folder, const char *name, const char *key, char *text, size_t size);

/* The number that starts that text; -1 if there is none. */
double system_number(const char *folder, const char *name, const char *key);

#endif
