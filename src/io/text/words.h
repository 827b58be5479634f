/* What the text of one cell says: a number in any local spelling, a gap, or a column's role. */
#ifndef IO_TEXT_WORDS_H
#define IO_TEXT_WORDS_H

#include "decimal.h"
#include "notes.h"

enum { MAX_FIELD = 255 };

static inline bool is_one_of(char byte, const char *set)
{
    while (*set && *set != byte)
        set++;
    return *set != '\0';
}

/* Whether some bytes are, in either case, one of a list of words that has '|' after each. */
bool is_listed(const char *bytes, size_t length, const char *list);
bool is_word_of(const char *text, const char *list);

struct spelling {
    struct decimal number;
    char mark;                 /* the decimal mark that it uses or implies, or 0 */
    bool two_readings;         /* as 1,234 has */
    char plain[MAX_FIELD + 1]; /* as strtod() takes it */
    bool spaced;               /* as 100 200 is */
};

/* Reads a number with any thousands separators. An infinity is FAULT_NOT_FINITE. `given` is the
 * user's decimal mark, or 0. */
enum fault read_number(const char *text, char given, uint64_t scale, struct spelling *spelling);

/* Whether it has the form of a number, whatever its size. */
bool is_number(const char *text);

/* Whether it is one from 0 up that fits, such as 7, 07, +7, 7.0 or 7,0. */
bool is_whole(const char *text, int32_t *value);

/* What programs write for no value, such as NaN, null and #N/A. */
bool is_missing(const char *text);
bool names_index(const char *name);
bool names_total(const char *name);

/* Whether a name is more than a letter or a numbered word, as a and V1 are. */
bool tells_more_than_order(const char *name);

/* Whether two names tell only their order, as x, y and V1, V2 do. */
bool are_in_series(const char *name, const char *next);

/* Choosing a fish's two columns, or keys, by their names. All zero has seen none. */
enum role { COLOUR, VALUE, ROLES };
enum { RANK_VAGUE = 1, RANK_PLAIN, RANK_EXACT }; /* as "weight", "value in kg" and "value" are */
struct columns {
    size_t count;
    size_t place[ROLES];
    int rank[ROLES]; /* of the best name; 0 if none */
    bool tied[ROLES];
    char value_name[NOTED_NAME], first_name[NOTED_NAME];
    bool in_series;
    size_t plain_count, plain[2]; /* those that are no index */
    bool heading; /* some name has a word of headers and titles, which no fish would have */
};

void columns_add(struct columns *columns, const char *name);

/* Settles the places; where no name tells, by `value_first`. Returns what is wrong, or NULL. */
const char *columns_choose(struct columns *columns, bool value_first);

/* Whether there are names, and they may mean either order. */
static inline bool columns_are_unknown(const struct columns *columns)
{
    return columns->plain_count > 1 && !columns->rank[COLOUR] && !columns->rank[VALUE] &&
           !columns->in_series;
}

#endif
