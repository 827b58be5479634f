/* The ways of putting one question to a kernel, none of which may change the answer. */
#ifndef CHECK_SETTINGS_H
#define CHECK_SETTINGS_H

#include "cases.h"
#include "guard.h"
#include "kernel_table.h"

enum call {
    CALL_SCORE,
    CALL_PATH,
    CALL_FINAL,
    CALL_BATCH,
    CALL_HALVES, /* two calls, the second resuming from the first, as MPI ranks make them */
    CALLS
};

struct setting {
    enum call call;
    int threads; /* 0 leaves it to the library */
    bool tiny_blocks;
    size_t padding; /* the stride less the width */
    enum guard_side side;
};

/* Settings are numbered from 0, the plainest, to SETTINGS - 1. */
enum { THREAD_CHOICES = 5, SETTINGS = CALLS * THREAD_CHOICES * 2 * 2 * 2 };
struct setting setting_number(size_t number);

/* Whether the kernel takes the question so, and the setting is more than a repeat of another. */
bool setting_applies(const struct setting *setting, const struct kernel *kernel,
                     const struct question *question);

/* Such as "u8, swept down, largest, path, 3 threads, tiny blocks, guard page after". */
void setting_describe(const struct setting *setting, const struct question *question, char *text,
                      size_t size);

#endif
