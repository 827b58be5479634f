#include "words.h"

#include "text.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

bool parse_choice(const char *what, const char *text, const char *const *choices, int *index,
                  struct error *error)
{
    char list[512] = "";
    for (int i = 0; choices[i]; i++) {
        if (strcmp(text, choices[i]) == 0) {
            *index = i;
            return true;
        }
        const char *joint = choices[i + 1] ? ", " : " or ";
        APPEND_TEXT(list, "%s%s", i ? joint : "", choices[i]);
    }
    return FAIL(error, "%s must be %s, not '%s'", what, list, text);
}

const char *read_whole(const char *text, char stop, uint64_t least, uint64_t most, uint64_t *value)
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
