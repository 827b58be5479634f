/* One trial: a kernel answers a case in one setting, and is judged against the reference. */
#ifndef CHECK_TRIAL_H
#define CHECK_TRIAL_H

#include "scratch.h"
#include "settings.h"

enum trial_end {
    TRIAL_RIGHT,
    TRIAL_WRONG,
    TRIAL_CRASHED,
    TRIAL_STUCK,
    TRIAL_UNKNOWN, /* the trial could not be held, which is not the kernel's fault */
};

struct trial_result {
    enum trial_end end;
    struct error reason; /* unless it was right */
};

/* Fills in a result, and is false. */
#define TRIAL_FAIL(result, how, ...) ((result)->end = (how), FAIL(&(result)->reason, __VA_ARGS__))

/* A batch is made of parts of one grid. */
enum { BATCH_SIZE = 91 };

/* What the trials of one case share. All zero is ready for use. */
struct fixture {
    const struct check_case *checked;
    struct answer expected;             /* the reference's score and any final line */
    int64_t expected_batch[BATCH_SIZE]; /* worked out when first needed */
    bool knows_batch;
    struct guarded_input input;
    struct guarded output;
    struct guarded_scratch scratch;
};

/* Sets the case of the trials that follow. False with a result if the reference has no answer. */
bool fixture_pose(struct fixture *fixture, const struct check_case *checked,
                  struct trial_result *result);

/* Whether the kernel was right; if not, `result` says why. The setting must apply. */
bool trial_run(struct fixture *fixture, const struct kernel *kernel, const struct setting *setting,
               struct trial_result *result);

void fixture_free(struct fixture *fixture);

#endif
