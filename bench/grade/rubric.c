#include "rubric.h"

#include "unicode.h"
#include "words.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_LINE = 1024, MAX_KEYS = 48, MAX_KEY = 48, MAX_TEAM = 1024, MAX_POINTS = 10000 };

enum { CORRECTNESS_POINTS = 60 };

#define ISA_NAME(name, ...) #name,
static const char *const isa_choices[] = {"auto", "generic", FOR_EACH_VECTOR_ISA(ISA_NAME) NULL};

static void share_default_points(struct rubric *rubric)
{
    for (int i = 0; i < rubric_group_count(rubric) && !rubric->sets_points; i++)
        rubric->group_points[i] = (double)CORRECTNESS_POINTS / rubric_group_count(rubric);
}

struct rubric rubric_default(const struct assignment *assignment)
{
    struct rubric rubric = {
        .version = RUBRIC_VERSION,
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
    };
    share_default_points(&rubric);
    return rubric;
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
    rubric->sets_sizes = true;
    for (rubric->size_count = 0; list; rubric->size_count++) {
        if (rubric->size_count == RUBRIC_MAX_SIZES)
            return FAIL(error, "%s takes at most %d sizes", what, RUBRIC_MAX_SIZES);
        struct extent *size = &rubric->sizes[rubric->size_count];
        const char *text = trim(strsep(&list, ","));
        if (!problem_parse_size(rubric->workload.problem, what, text, &size->rows, &size->cols,
                                error))
            return false;
        if (size->rows == 0 || size->rows > RUBRIC_MAX_ITEMS / size->cols)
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
        names[i] = assignment_group(rubric->assignment, i)->name;
    int index;
    drop_default_points(rubric);
    return parse_choice("the group", group, names, &index, error) &&
           parse_real(what, value, 0, MAX_POINTS, &rubric->group_points[index], error);
}

/* The value is "POINTS" or "POINTS at RATIO". */
static bool set_goal(struct rubric *rubric, struct speed_goal *goal, const char *what, char *value,
                     double least_ratio, struct error *error)
{
    drop_default_points(rubric);
    char *at = strstr(value, " at ");
    if (at) {
        *at = '\0';
        if (!parse_real("the ratio", trim(at + 4), least_ratio, 1000, &goal->ratio, error))
            return false;
    }
    return parse_real(what, trim(value), 0, MAX_POINTS, &goal->points, error);
}

static bool add_goal(struct rubric *rubric, const char *what, const char *rung, char *value,
                     struct error *error)
{
    if (rubric->goal_count == RUBRIC_MAX_GOALS)
        return FAIL(error, "more than %d speed goals", RUBRIC_MAX_GOALS);
    struct speed_goal *goal = &rubric->goals[rubric->goal_count++];
    if (!*rung || strlen(rung) >= sizeof goal->rung)
        return FAIL(error, "%s does not name a rung", what);
    snprintf(goal->rung, sizeof goal->rung, "%s", rung);
    goal->ratio = DEFAULT_GOAL_RATIO;
    return set_goal(rubric, goal, what, value, 0.001, error);
}

static bool set_path(char *path, const char *what, const char *value, struct error *error)
{
    snprintf(path, RUBRIC_MAX_VALUE, "%s", value);
    return *path || FAIL(error, "%s needs a path", what);
}

/* The name heads a column of the class's CSV. */
static bool add_rival(struct rubric *rubric, const char *what, const char *name, const char *path,
                      struct error *error)
{
    if (rubric->rival_count == RUBRIC_MAX_RIVALS)
        return FAIL(error, "more than %d rivals", RUBRIC_MAX_RIVALS);
    const char *end = name;
    while (isalnum((unsigned char)*end) || (end > name && *end && strchr("-_.", *end)))
        end++;
    if (end == name || *end || end - name >= RUBRIC_MAX_NAME)
        return FAIL(error, "%s: a rival's name is 1 to %d letters, digits, '-', '_' and '.'", what,
                    RUBRIC_MAX_NAME - 1);
    if (strcasecmp(name, "submission") == 0 || strcasecmp(name, "reference") == 0)
        return FAIL(error, "%s: the ladder has a row of that name already", what);
    struct rival *rival = &rubric->rivals[rubric->rival_count++];
    snprintf(rival->name, sizeof rival->name, "%s", name);
    return set_path(rival->path, what, path, error);
}

static bool set_shows_cases(struct rubric *rubric, const char *what, const char *value,
                            struct error *error)
{
    int index = 0;
    bool known = parse_choice(what, value, (const char *const[]){"no", "yes", NULL}, &index, error);
    rubric->shows_cases = index;
    return known;
}

static void lower(char *text)
{
    for (; *text; text++)
        *text = (char)tolower((unsigned char)*text);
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
    if (strcmp(key, "flags") == 0)
        return snprintf(rubric->flags, sizeof rubric->flags, "%s", copy) >= 0;
    if (strcmp(key, "reference") == 0)
        return set_path(rubric->reference, what, value, error);
    if (strcmp(key, "starter") == 0)
        return set_path(rubric->starter, what, value, error);
    if (strcmp(key, "cases") == 0)
        return set_path(rubric->cases, what, value, error);
    if (strncmp(key, "rival.", strlen("rival.")) == 0)
        return add_rival(rubric, what, key + strlen("rival."), value, error);

    lower(copy); /* only flags and paths have a letter case */
    if (strcmp(key, "problem") == 0)
        return problem_parse(what, copy, &named, error) &&
               (named == problem ||
                FAIL(error, "this rubric is for %s, not %s", copy, problem->name));
    if (strcmp(key, "sweep") == 0)
        return set_sweep(&rubric->workload, what, copy, error);
    if (strcmp(key, "sizes") == 0)
        return set_sizes(rubric, what, copy, error);
    if (strcmp(key, "threads") == 0)
        return set_teams(rubric, what, copy, error);
    if (strcmp(key, "isa") == 0)
        return set_isa(rubric, what, copy, error);
    if (strcmp(key, "show-cases") == 0)
        return set_shows_cases(rubric, what, copy, error);
    if (strcmp(key, "seed") == 0)
        return parse_whole(what, value, 0, UINT64_MAX, &rubric->workload.seed, error);
    if (strcmp(key, "timeout") == 0)
        return parse_real(what, value, 0.1, 3600, &rubric->timeout, error);
    if (strcmp(key, "memory") == 0)
        return parse_whole(what, value, 64, 1 << 20, &rubric->memory_mib, error);
    if (strcmp(key, "scaling") == 0)
        return set_goal(rubric, &rubric->scaling, what, copy, LEAST_SCALING + 0.05, error);
    if (strncmp(key, "points.", strlen("points.")) == 0)
        return set_group_points(rubric, what, key + strlen("points."), value, error);
    if (strncmp(key, "speed.", strlen("speed.")) == 0)
        return add_goal(rubric, what, key + strlen("speed."), copy, error);
    return FAIL(
        error,
        "unknown key '%s': the keys are problem, sweep, sizes, threads, isa, flags, "
        "seed, timeout, memory, points.GROUP, speed.RUNG, scaling, reference, rival.NAME, cases, "
        "show-cases and starter",
        key);
}

struct seen_keys {
    char keys[MAX_KEYS][MAX_KEY];
    int count;
};

static bool note_key(struct seen_keys *seen, const char *key, struct error *error)
{
    for (int i = 0; i < seen->count; i++) {
        if (strcasecmp(seen->keys[i], key) == 0)
            return FAIL(error, "%s is set twice", key);
    }
    if (seen->count == MAX_KEYS)
        return FAIL(error, "more than %d keys", MAX_KEYS);
    snprintf(seen->keys[seen->count++], MAX_KEY, "%.*s", MAX_KEY - 1, key);
    return true;
}

static bool set_version(struct rubric *rubric, const char *key, const char *value,
                        struct error *error)
{
    uint64_t version;
    if (strcmp(key, "version") != 0)
        return FAIL(error, "a rubric starts with 'version = %d'", RUBRIC_VERSION);
    if (!parse_whole("version", value, 1, UINT32_MAX, &version, error))
        return false;
    if (version > RUBRIC_VERSION)
        return FAIL(error, "rubric version %s needs a newer lode; this one reads up to version %d",
                    value, RUBRIC_VERSION);
    rubric->version = (int)version;
    return true;
}

/* Copies a line as far as any comment. Word processors and web pages leave no-break spaces. */
static bool copy_line(const char *text, size_t length, char line[MAX_LINE], struct error *error)
{
    size_t kept = 0;
    for (size_t i = 0; i < length && text[i] != '#'; i++) {
        if (kept == MAX_LINE - 1)
            return FAIL(error, "the line is longer than %zu characters", kept);
        if (iscntrl((unsigned char)text[i]) && text[i] != '\t' && text[i] != '\r')
            return FAIL(error, "the line holds a control character, where ASCII text belongs");
        bool is_space = i + 1 < length && memcmp(text + i, "\xC2\xA0", 2) == 0;
        line[kept++] = is_space ? ' ' : text[i];
        i += is_space;
    }
    line[kept] = '\0';
    return true;
}

static bool is_ascii(const char *text)
{
    while (*text && !(*text & 0x80))
        text++;
    return !*text;
}

static bool names_a_file(const char *key)
{
    return fnmatch("@(reference|starter|cases|rival.*)", key, FNM_EXTMATCH) == 0;
}

static char *unquote(char *value)
{
    size_t length = strlen(value);
    if (length < 2 || !strchr("\"'", *value) || strchr(value + 1, *value) != value + length - 1)
        return value;
    value[length - 1] = '\0';
    return value + 1;
}

static bool parse_line(const char *text, size_t length, struct seen_keys *seen,
                       struct rubric *rubric, struct error *error)
{
    char line[MAX_LINE], *value = line;
    if (!copy_line(text, length, line, error))
        return false;
    char *key = trim(strsep(&value, "="));
    if (!value)
        return !*key || FAIL(error, "expected 'key = value'");
    value = unquote(trim(value));
    /* A rival's name keeps its letter case, and so does a goal that names it. */
    bool has_name = strncasecmp(key, "rival.", strlen("rival.")) == 0 ||
                    strncasecmp(key, "speed.", strlen("speed.")) == 0;
    for (char *letter = key; *letter && !(has_name && *letter == '.'); letter++)
        *letter = (char)tolower((unsigned char)*letter);
    if (!is_ascii(key) || (!is_ascii(value) && !names_a_file(key)))
        return FAIL(error, "only a comment or a path may hold anything but ASCII text");
    if (!note_key(seen, key, error))
        return false;
    return seen->count == 1 ? set_version(rubric, key, value, error)
                            : rubric_set(rubric, key, key, value, error);
}

bool rubric_parse(struct rubric *rubric, const char *name, const char *text, size_t bytes,
                  struct error *error)
{
    struct seen_keys seen = {0};
    for (size_t start = 0, number = 1; start < bytes; number++) {
        const char *end = memchr(text + start, '\n', bytes - start);
        size_t length = end ? (size_t)(end - text) - start : bytes - start;
        if (!parse_line(text + start, length, &seen, rubric, error))
            return FAIL(error, "%s:%zu: %s", name, number, error->text);
        start += length + 1;
    }
    if (!*rubric->cases && rubric->group_points[TEACHER_GROUP] > 0)
        return FAIL(error, "%s: points.teacher needs 'cases = FOLDER'", name);
    share_default_points(rubric);
    return seen.count > 0 ||
           FAIL(error, "%s is empty: a rubric starts with 'version = %d'", name, RUBRIC_VERSION);
}

bool rubric_read(struct rubric *rubric, const char *path, struct error *error)
{
    struct contents file;
    if (!contents_read(path, RUBRIC_MAX_BYTES, &file, error) ||
        !contents_decode(path, &file, error))
        return false;
    bool parsed = rubric_parse(rubric, path, file.text, file.length, error);
    free(file.text);
    return parsed;
}
