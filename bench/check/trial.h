/* One trial: a kernel answers a question in one setting, and is judged against the reference. */
#ifndef CHECK_TRIAL_H
#define CHECK_TRIAL_H

#include "oracle.h"
#include "scratch.h"
#include "settings.h"

enum outcome {
    OUTCOME_RIGHT,
    OUTCOME_WRONG,
    OUTCOME_CRASHED,
    OUTCOME_STUCK,
    OUTCOME_UNKNOWN, /* the trial could not be held, which is not the kernel's fault */
};

struct verdict {
    enum outcome outcome;
    char reason[200]; /* unless it was right */
};

/* What trials reuse. All zero is ready for use. */
struct rig {
    struct oracle oracle;
    struct guarded_input input;
    struct guarded output;
    struct guarded_scratch scratch;
};

/* Sets the question of the trials that follow. False with a verdict if it has no answer. */
bool rig_pose(struct rig *rig, const struct question *question, struct verdict *verdict);

/* Whether the kernel was right; if not, `verdict` says why. The setting must apply. */
bool trial_run(struct rig *rig, const struct kernel *kernel, const struct setting *setting,
               struct verdict *verdict);

void rig_free(struct rig *rig);

/* Fills in a verdict, and is false. */
__attribute__((format(printf, 3, 4))) bool
verdict_set(struct verdict *verdict, enum outcome outcome, const char *format, ...);

#endif
