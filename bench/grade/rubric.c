#include "rubric.h"

#include "words.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { MAX_LINE = 1024, MAX_KEYS = 32, MAX_KEY = 48, MAX_TEAM = 1024, MAX_POINTS = 10000 };

/* The timed input is copied for every call, and the reference keeps 8 bytes a cell. */
#define MAX_TIMED_ITEMS ((size_t)1 << 28)

#define ISA_NAME(name, ...) #name,
static const char *const isa_choices[] = {"auto", "generic", FOR_EACH_VECTOR_ISA(ISA_NAME) NULL};

struct rubric rubric_default(const struct assignment *assignment)
{
    return (struct rubric){
        .assignment = assignment,
        .workload = {assignment->problem, "uniform", assignment->type, .count = 1, .seed = 1},
        .isa = ISA_AUTO,
        .sizes = {assignment->usual_size},
        .size_count = 1,
        .teams = {1},
        .team_count = 1,
        .timeout = 10,
        .memory_mib = 1024,
        .flags = "-O3",
        .group_points = {12, 12, 12, 12, 12},
    };
}

static char *trim(char *text)
{
    while (isspace((unsigned char)*text))
        text++;
    for (size_t end = strlen(text); end && isspace((unsigned char)text[end - 1]); end--)
        text[end - 1] = '\0';
    return text;
}

static bool set_sizes(struct rubric *rubric, const char *what, char *list, struct error *error)
{
    for (rubric->size_count = 0; list; rubric->size_count++) {
        if (rubric->size_count == RUBRIC_MAX_SIZES)
            return FAIL(error, "%s takes at most %d sizes", what, RUBRIC_MAX_SIZES);
        struct extent *size = &rubric->sizes[rubric->size_count];
        const char *text = trim(strsep(&list, ","));
        if (!problem_parse_size(rubric->workload.problem, what, text, &size->rows, &size->cols,
                                error))
            return false;
        if (size->rows == 0 || size->rows > MAX_TIMED_ITEMS / size->cols)
            return FAIL(error, "%s: %s must hold from 1 to 2^28 cells or fish", what, text);
        for (const struct extent *other = rubric->sizes; other < size; other++) {
            if (other->rows == size->rows && other->cols == size->cols)
                return FAIL(error, "%s has %s twice", what, text);
        }
    }
    return true;
}

static bool set_teams(struct rubric *rubric, const char *what, char *list, struct error *error)
{
    int count = 0;
    for (uint64_t threads; list; count++) {
        if (count == RUBRIC_MAX_TEAMS)
            return FAIL(error, "%s takes at most %d counts", what, RUBRIC_MAX_TEAMS);
        if (!parse_whole(what, trim(strsep(&list, ",")), 1, MAX_TEAM, &threads, error))
            return false;
        if (count && (int)threads <= rubric->teams[count - 1])
            return FAIL(error, "%s must rise, as in 1,2,4", what);
        rubric->teams[count] = (int)threads;
    }
    rubric->team_count = count;
    return true;
}

/* A rubric that gives any points gives them all. */
static void drop_default_points(struct rubric *rubric)
{
    if (!rubric->sets_points)
        memset(rubric->group_points, 0, sizeof rubric->group_points);
    rubric->sets_points = true;
}

static bool set_group_points(struct rubric *rubric, const char *what, const char *group,
                             const char *value, struct error *error)
{
    const char *names[GROUP_COUNT + 1] = {0};
    for (int i = 0; i < GROUP_COUNT; i++)
        names[i] = rubric->assignment->groups[i].name;
    int index;
    drop_default_points(rubric);
    return parse_choice("the group", group, names, &index, error) &&
           parse_real(what, value, 0, MAX_POINTS, &rubric->group_points[index], error);
}

/* The value is "POINTS" or "POINTS at RATIO". */
static bool add_goal(struct rubric *rubric, const char *what, const char *rung, char *value,
                     struct error *error)
{
    if (rubric->goal_count == RUBRIC_MAX_GOALS)
        return FAIL(error, "more than %d speed goals", RUBRIC_MAX_GOALS);
    struct speed_goal *goal = &rubric->goals[rubric->goal_count++];
    if (!*rung || strlen(rung) >= sizeof goal->rung)
        return FAIL(error, "%s does not name a rung", what);
    snprintf(goal->rung, sizeof goal->rung, "%s", rung);
    drop_default_points(rubric);

    goal->ratio = DEFAULT_GOAL_RATIO;
    char *at = strstr(value, " at ");
    if (at) {
        *at = '\0';
        if (!parse_real("the ratio", trim(at + 4), 0.001, 1000, &goal->ratio, error))
            return false;
    }
    return parse_real(what, trim(value), 0, MAX_POINTS, &goal->points, error);
}

static bool set_isa(struct rubric *rubric, const char *what, const char *value, struct error *error)
{
    int index;
    if (!parse_choice(what, value, isa_choices, &index, error))
        return false;
    rubric->isa = index ? (enum isa)(index - 1) : ISA_AUTO;
    return true;
}

static bool set_sweep(struct workload *workload, const char *what, const char *value,
                      struct error *error)
{
    int index;
    if (!workload->problem->has_sweeps)
        return FAIL(error, "%s is for gold only", what);
    if (!parse_choice(what, value, sweep_names, &index, error))
        return false;
    workload->sweep = (lode_sweep)index;
    return true;
}

bool rubric_set(struct rubric *rubric, const char *what, const char *key, const char *value,
                struct error *error)
{
    const struct problem *problem = rubric->workload.problem, *named = NULL;
    char copy[sizeof rubric->flags];
    if (snprintf(copy, sizeof copy, "%s", value) >= (int)sizeof copy)
        return FAIL(error, "%s is longer than %zu characters", what, sizeof copy - 1);
    if (strcmp(key, "problem") == 0)
        return problem_parse(what, value, &named, error) &&
               (named == problem ||
                FAIL(error, "this rubric is for %s, not %s", value, problem->name));
    if (strcmp(key, "sweep") == 0)
        return set_sweep(&rubric->workload, what, value, error);
    if (strcmp(key, "sizes") == 0)
        return set_sizes(rubric, what, copy, error);
    if (strcmp(key, "threads") == 0)
        return set_teams(rubric, what, copy, error);
    if (strcmp(key, "isa") == 0)
        return set_isa(rubric, what, value, error);
    if (strcmp(key, "flags") == 0)
        return snprintf(rubric->flags, sizeof rubric->flags, "%s", copy) >= 0;
    if (strcmp(key, "seed") == 0)
        return parse_whole(what, value, 0, UINT64_MAX, &rubric->workload.seed, error);
    if (strcmp(key, "timeout") == 0)
        return parse_real(what, value, 0.1, 3600, &rubric->timeout, error);
    if (strcmp(key, "memory") == 0)
        return parse_whole(what, value, 64, 1 << 20, &rubric->memory_mib, error);
    if (strncmp(key, "points.", strlen("points.")) == 0)
        return set_group_points(rubric, what, key + strlen("points."), value, error);
    if (strncmp(key, "speed.", strlen("speed.")) == 0)
        return add_goal(rubric, what, key + strlen("speed."), copy, error);
    return FAIL(error,
                "unknown key '%s': the keys are problem, sweep, sizes, threads, isa, flags, "
                "seed, timeout, memory, points.GROUP and speed.RUNG",
                key);
}

struct seen_keys {
    char keys[MAX_KEYS][MAX_KEY];
    int count;
};

static bool note_key(struct seen_keys *seen, const char *key, struct error *error)
{
    for (int i = 0; i < seen->count; i++) {
        if (strcmp(seen->keys[i], key) == 0)
            return FAIL(error, "%s is set twice", key);
    }
    if (seen->count == MAX_KEYS)
        return FAIL(error, "more than %d keys", MAX_KEYS);
    snprintf(seen->keys[seen->count++], MAX_KEY, "%.*s", MAX_KEY - 1, key);
    return true;
}

static bool check_version(const char *key, const char *value, struct error *error)
{
    uint64_t version;
    if (strcmp(key, "version") != 0)
        return FAIL(error, "a rubric starts with 'version = %d'", RUBRIC_VERSION);
    if (!parse_whole("version", value, 1, UINT32_MAX, &version, error))
        return false;
    return version <= RUBRIC_VERSION ||
           FAIL(error, "rubric version %s needs a newer lode; this one reads version %d", value,
                RUBRIC_VERSION);
}

static bool parse_line(const char *text, size_t length, struct seen_keys *seen,
                       struct rubric *rubric, struct error *error)
{
    char line[MAX_LINE];
    size_t kept = 0;
    for (; kept < length && text[kept] != '#'; kept++) {
        if (kept == sizeof line - 1)
            return FAIL(error, "the line is longer than %zu characters", kept);
        if ((text[kept] < ' ' || text[kept] > '~') && text[kept] != '\t' && text[kept] != '\r')
            return FAIL(error, "only a comment may hold anything but ASCII text");
        line[kept] = text[kept];
    }
    line[kept] = '\0';

    char *value = line;
    const char *key = trim(strsep(&value, "="));
    if (!value)
        return !*key || FAIL(error, "expected 'key = value'");
    if (!note_key(seen, key, error))
        return false;
    return seen->count == 1 ? check_version(key, trim(value), error)
                            : rubric_set(rubric, key, key, trim(value), error);
}

bool rubric_parse(struct rubric *rubric, const char *name, const char *text, size_t bytes,
                  struct error *error)
{
    struct seen_keys seen = {0};
    size_t start = bytes >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    for (size_t number = 1; start < bytes; number++) {
        const char *end = memchr(text + start, '\n', bytes - start);
        size_t length = end ? (size_t)(end - text) - start : bytes - start;
        if (!parse_line(text + start, length, &seen, rubric, error))
            return FAIL(error, "%s:%zu: %s", name, number, error->text);
        start += length + 1;
    }
    return seen.count > 0 ||
           FAIL(error, "%s is empty: a rubric starts with 'version = %d'", name, RUBRIC_VERSION);
}
