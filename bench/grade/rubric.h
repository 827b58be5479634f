/* What an assignment asks for and what each part is worth: lines of `key = value`. */
#ifndef GRADE_RUBRIC_H
#define GRADE_RUBRIC_H

#include "cpu.h"
#include "error.h"
#include "groups.h"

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

/* Full points at `ratio` times the rung's speed, falling in a straight line to none at half that.
 */
struct speed_goal {
    char rung[32];
    double points;
    double ratio;
};

struct rubric {
    const struct problem *problem;
    lode_sweep sweep;
    enum isa isa;
    struct extent sizes[RUBRIC_MAX_SIZES];
    int size_count;
    int teams[RUBRIC_MAX_TEAMS]; /* thread counts, rising; the last earns the points */
    int team_count;
    uint64_t seed;
    double timeout; /* seconds for one call */
    uint64_t memory_mib;
    char flags[512];
    bool sets_points; /* otherwise the points are the default, and the goals are left to fill in */
    double group_points[GROUP_COUNT];
    struct speed_goal goals[RUBRIC_MAX_GOALS];
    int goal_count;
};

void rubric_default(const struct problem *problem, struct rubric *rubric);

/* Sets one key, as a line of the file would. `what` names it in a message, such as "--sweep". */
bool rubric_set(struct rubric *rubric, const char *what, const char *key, const char *value,
                struct error *error);

/* Reads any bytes at all. `name` is for messages. There is nothing to free. */
bool rubric_parse(const char *name, const char *text, size_t bytes, const struct problem *problem,
                  struct rubric *rubric, struct error *error);

#endif
