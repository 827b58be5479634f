#include "words.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *const problem_names[] = {"gold", "fishing", "starry", NULL};
const char *const type_names[] = {"u8", "i16", "i32", NULL};
const char *const sweep_names[] = {"right", "down", NULL};

bool parse_choice(const char *what, const char *text, const char *const *choices, int *index,
                  struct error *error)
{
    char list[512] = "";
    for (int i = 0; choices[i]; i++) {
        if (strcmp(text, choices[i]) == 0) {
            *index = i;
            return true;
        }
        size_t used = strlen(list);
        const char *joint = choices[i + 1] ? ", " : " or ";
        snprintf(list + used, sizeof list - used, "%s%s", i ? joint : "", choices[i]);
    }
    return FAIL(error, "%s must be %s, not '%s'", what, list, text);
}

/* Reads digits up to `stop`, and returns what follows it, or NULL. */
static const char *read_whole(const char *text, char stop, uint64_t least, uint64_t most,
                              uint64_t *value)
{
    if (!isdigit((unsigned char)*text))
        return NULL;
    char *end = NULL;
    errno = 0;
    *value = strtoull(text, &end, 10);
    bool good = !errno && tolower((unsigned char)*end) == stop && *value >= least && *value <= most;
    return good ? end + 1 : NULL;
}

bool parse_whole(const char *what, const char *text, uint64_t least, uint64_t most, uint64_t *value,
                 struct error *error)
{
    return read_whole(text, '\0', least, most, value) ||
           FAIL(error, "%s must be a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'", what,
                least, most, text);
}

bool parse_real(const char *what, const char *text, double least, double most, double *value,
                struct error *error)
{
    char *end = NULL;
    *value = strtod(text, &end);
    return (end != text && !*end && *value >= least && *value <= most) ||
           FAIL(error, "%s must be a number from %g to %g, not '%s'", what, least, most, text);
}

bool parse_size(const char *what, const char *text, lode_problem problem, size_t *rows,
                size_t *cols, struct error *error)
{
    uint64_t height = 0;
    uint64_t width = 1;
    if (problem == LODE_FISHING) {
        if (!parse_whole(what, text, 1, LODE_MAX_FISH, &height, error))
            return false;
    } else {
        size_t most_rows = problem == LODE_GOLD ? LODE_MAX_GRID_SIDE : LODE_MAX_BOARD_ROWS;
        const char *rest = read_whole(text, 'x', 1, most_rows, &height);
        if (!rest || !read_whole(rest, '\0', 1, LODE_MAX_GRID_SIDE, &width))
            return FAIL(error, "%s must be ROWSxCOLS, from 1x1 to %zux%zu, not '%s'", what,
                        most_rows, LODE_MAX_GRID_SIDE, text);
    }
    *rows = height;
    *cols = width;
    return true;
}
