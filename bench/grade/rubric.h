/* What an assignment asks for and what each part is worth: lines of `key = value`. */
#ifndef GRADE_RUBRIC_H
#define GRADE_RUBRIC_H

#include "assignment.h"
#include "cpu.h"
#include "workload.h"

enum {
    RUBRIC_VERSION = 3, /* which differs from earlier ones only in its defaults */
    RUBRIC_MAX_BYTES = 1 << 16,
    RUBRIC_MAX_SIZES = 4,
    RUBRIC_MAX_TEAMS = 8,
    RUBRIC_MAX_GOALS = 12,
    RUBRIC_MAX_RIVALS = 8,
    RUBRIC_MAX_NAME = 32,
    RUBRIC_MAX_VALUE = 512,
};

/* An input is copied for every call, and the textbook method keeps 8 bytes a cell. */
#define RUBRIC_MAX_ITEMS ((size_t)1 << 28)

/* No instruction set, but the widest that this CPU runs. */
#define ISA_AUTO ISA_COUNT

/* Leaves room for noise, so that code as fast as a rung earns its points every time. */
#define DEFAULT_GOAL_RATIO 0.9

/* A smaller speed-up from threads may be noise, and earns nothing. */
#define LEAST_SCALING 1.1

/* Full points at `ratio` times the rung's speed, falling evenly to none at half that. */
struct speed_goal {
    char rung[RUBRIC_MAX_NAME];
    double points;
    double ratio;
};

struct rival {
    char name[RUBRIC_MAX_NAME];
    char path[RUBRIC_MAX_VALUE];
};

struct rubric {
    int version;
    const struct assignment *assignment;
    struct workload workload; /* the timed one, but for its size */
    enum isa isa;
    struct extent sizes[RUBRIC_MAX_SIZES + 1];
    int size_count;
    bool sets_sizes;
    int teams[RUBRIC_MAX_TEAMS]; /* thread counts, rising; the last earns the points */
    int team_count;
    double timeout; /* seconds for one call */
    uint64_t memory_mib;
    char flags[RUBRIC_MAX_VALUE];
    bool sets_points; /* otherwise the points are the default, and the goals are left to fill in */
    double group_points[GROUP_COUNT];
    struct speed_goal goals[RUBRIC_MAX_GOALS];
    int goal_count;
    struct speed_goal
        scaling; /* for the speed on the most threads over that on one; it names no rung */

    /* The teacher's own files, by paths from the rubric's folder. Each may be empty. */
    char reference[RUBRIC_MAX_VALUE], starter[RUBRIC_MAX_VALUE], cases[RUBRIC_MAX_VALUE];
    struct rival rivals[RUBRIC_MAX_RIVALS];
    int rival_count;
    bool shows_cases;
};

struct rubric rubric_default(const struct assignment *assignment);

static inline int rubric_most_threads(const struct rubric *rubric)
{
    return rubric->teams[rubric->team_count - 1];
}

static inline int rubric_group_count(const struct rubric *rubric)
{
    return *rubric->cases ? GROUP_COUNT : OWN_GROUP_COUNT;
}

static inline const struct course *rubric_course(const struct rubric *rubric)
{
    return workload_goes_down(&rubric->workload) ? &rubric->assignment->down
                                                 : &rubric->assignment->right;
}

/* A timed size as steps along the sweep, by places across it. */
static inline struct extent rubric_shape(const struct rubric *rubric, int index)
{
    return extent_turned(rubric->sizes[index], !workload_goes_down(&rubric->workload));
}

/* Sets one key, as a line of the file would. `what` names it in a message, such as "--sweep". */
bool rubric_set(struct rubric *rubric, const char *what, const char *key, const char *value,
                struct error *error);

/* Changes a default rubric by a file's text, which may be any at all. `name` is for messages. */
bool rubric_parse(struct rubric *rubric, const char *name, const char *text, size_t bytes,
                  struct error *error);

/* Likewise by a file of at most RUBRIC_MAX_BYTES, in any encoding that contents_decode() takes. */
bool rubric_read(struct rubric *rubric, const char *path, struct error *error);

#endif
