/* The settings under which a kernel solves each case. None of them may change the answer. */
#ifndef CHECK_SETTINGS_H
#define CHECK_SETTINGS_H

#include "cases.h"
#include "guard.h"
#include "kernel_table.h"

enum call_kind {
    CALL_SCORE,
    CALL_PATH,
    CALL_FINAL,
    CALL_BATCH,
    CALL_HALVES, /* see problem_checks.h */
    CALLS
};

struct setting {
    enum call_kind call;
    int threads; /* 0 leaves it to the library */
    bool tiny_blocks;
    size_t padding; /* the stride less the width */
    enum guard_side side;
};

/* Settings are numbered from 0, the plainest, to SETTINGS - 1. */
enum { THREAD_CHOICES = 5, SETTINGS = CALLS * THREAD_CHOICES * 2 * 2 * 2 };
struct setting setting_number(size_t number);

/* What the setting asks liblode for. */
lode_task setting_task(const struct setting *setting, const struct problem *problem);

/* Whether the kernel takes the case so, and the setting is more than a repeat of another. */
bool setting_applies(const struct setting *setting, const struct kernel *kernel,
                     const struct check_case *checked);

/* Such as "u8, swept down, largest, path, 3 threads, tiny blocks, guard page after". */
struct name setting_name(const struct setting *setting, const struct check_case *checked);

#endif
