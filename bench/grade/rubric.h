/* What an assignment asks for and what each part is worth: lines of `key = value`. */
#ifndef GRADE_RUBRIC_H
#define GRADE_RUBRIC_H

#include "assignment.h"
#include "cpu.h"
#include "workload.h"

enum {
    RUBRIC_VERSION = 1,
    RUBRIC_MAX_BYTES = 1 << 16,
    RUBRIC_MAX_SIZES = 4,
    RUBRIC_MAX_TEAMS = 8,
    RUBRIC_MAX_GOALS = 12,
};

/* No instruction set, but the widest that this CPU runs. */
#define ISA_AUTO ISA_COUNT

/* Leaves room for noise, so that code as fast as a rung earns its points every time. */
#define DEFAULT_GOAL_RATIO 0.9

/* Full points at `ratio` times the rung's speed, falling evenly to none at half that. */
struct speed_goal {
    char rung[32];
    double points;
    double ratio;
};

struct rubric {
    const struct assignment *assignment;
    struct workload workload; /* the timed one, but for its size */
    enum isa isa;
    struct extent sizes[RUBRIC_MAX_SIZES + 1];
    int size_count;
    int teams[RUBRIC_MAX_TEAMS]; /* thread counts, rising; the last earns the points */
    int team_count;
    double timeout; /* seconds for one call */
    uint64_t memory_mib;
    char flags[512];
    bool sets_points; /* otherwise the points are the default, and the goals are left to fill in */
    double group_points[GROUP_COUNT];
    struct speed_goal goals[RUBRIC_MAX_GOALS];
    int goal_count;
};

struct rubric rubric_default(const struct assignment *assignment);

static inline int rubric_most_threads(const struct rubric *rubric)
{
    return rubric->teams[rubric->team_count - 1];
}

/* Sets one key, as a line of the file would. `what` names it in a message, such as "--sweep". */
bool rubric_set(struct rubric *rubric, const char *what, const char *key, const char *value,
                struct error *error);

/* Changes a default rubric by a file's bytes, which may be any at all. `name` is for messages. */
bool rubric_parse(struct rubric *rubric, const char *name, const char *text, size_t bytes,
                  struct error *error);

#endif
