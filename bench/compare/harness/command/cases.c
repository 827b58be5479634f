#include "cases.h"

#include "unicode.h"
#include "words.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <wordexp.h>

enum { CASES_VERSION = 1, MOST_BYTES = 1 << 20, MOST_CASES = 1000 };

enum key { KEY_ARGS, KEY_INPUT, KEY_PREPARE, KEY_STATUS, KEY_SAME_OUTPUT };
static const char *const key_names[] = {"args", "input", "prepare", "status", "same-output", NULL};

struct cases_reader {
    struct command_cases *cases;
    struct command_case defaults;
    unsigned keys_seen; /* in the latest case */
    struct pool *pool;
};

static char *trim(char *text)
{
    size_t length = strlen(text);
    while (length && isspace((unsigned char)text[length - 1]))
        text[--length] = '\0';
    return text + strspn(text, " \t");
}

/* Steps over one character, or over an escape. `quote` is the quote that is open, or 0. */
static size_t step_over(const char *text, char *quote)
{
    if (*text == '\\' && *quote != '\'' && text[1])
        return 2;
    if (*text == *quote || (!*quote && strchr("'\"", *text)))
        *quote = (char)(*quote ? 0 : *text);
    return 1;
}

/* As in a shell, a comment starts with a '#' that is not quoted and starts a word. */
static char *cut_comment(char *line)
{
    char quote = 0, *next = line;
    while (*next && (quote || *next != '#' || (next > line && !isblank((unsigned char)next[-1]))))
        next += step_over(next, &quote);
    *next = '\0';
    return trim(line);
}

/* Finds an expansion other than $NAME and ${NAME}. glibc's wordexp() cannot be trusted with those:
 * it takes $((1<<4)) for 1, crashes on $(()), and finds lode's own arguments in $1. */
static const char *find_unsupported_expansion(const char *text)
{
    for (char quote = 0; *text; text += step_over(text, &quote)) {
        if (*text != '$' || quote == '\'' || !text[1])
            continue;
        int end = 0;
        sscanf(text, "${%*[A-Za-z0-9_]}%n", &end);
        bool braced_name = end && !isdigit((unsigned char)text[2]);
        if (!braced_name && strchr("{([0123456789@*#$?!-'", text[1]))
            return text;
    }
    return NULL;
}

static bool split_words(const char *text, const char *const **words, struct pool *pool,
                        struct error *error)
{
    const char *expansion = find_unsupported_expansion(text);
    if (expansion)
        return FAIL(error,
                    "cannot expand %.40s, since no shell runs the command. Only $NAME and "
                    "${NAME} are expanded; write \\$ for a dollar sign",
                    expansion);
    wordexp_t split = {0};
    int fault = wordexp(text, &split, WRDE_NOCMD | WRDE_UNDEF);
    const char **copies = NULL;
    size_t count = 0;
    for (size_t i = 0; !fault && i < split.we_wordc; i++)
        POOL_APPEND(pool, copies, count, pool_text(pool, "%s", split.we_wordv[i]));
    POOL_APPEND(pool, copies, count, NULL);
    wordfree(&split);
    *words = copies;
    if (fault == WRDE_BADCHAR || fault == WRDE_CMDSUB)
        return FAIL(error, "no shell runs the command, so quote any of |&;<>(){}` that it should "
                           "get; its standard input is the key 'input'");
    if (fault == WRDE_BADVAL)
        return FAIL(error, "a variable in '%.200s' is not set", text);
    return (!fault || FAIL(error, "a quote or an escape is not closed")) &&
           (!pool->failed || FAIL(error, "out of memory"));
}

static bool set_input(struct command_case *item, const char *value, struct pool *pool,
                      struct error *error)
{
    const char *const *words = NULL;
    if (!split_words(value, &words, pool, error))
        return false;
    if (!words[0] || words[1])
        return FAIL(error, "input takes one file: quote a name with spaces");
    item->input = **words == '/' ? *words : pool_text(pool, "%s/%s", item->folder, *words);
    return true;
}

static bool set_key(struct cases_reader *reader, const char *name, char *value, struct error *error)
{
    static const char *const answers[] = {"no", "yes", "false", "true", NULL};
    struct command_case *item = &reader->cases->items[reader->cases->count - 1];
    int key = 0, answer = 0;
    uint64_t status = 0;
    if (!parse_choice("the key", name, key_names, &key, error))
        return false;
    if (reader->keys_seen >> key & 1)
        return FAIL(error, "[%s] has '%s' twice", item->name, name);
    reader->keys_seen |= 1U << key;
    switch ((enum key)key) {
    case KEY_ARGS:
        return split_words(value, &item->arguments, reader->pool, error);
    case KEY_INPUT:
        return set_input(item, value, reader->pool, error);
    case KEY_PREPARE:
        item->prepare = pool_text(reader->pool, "%s", value);
        return true;
    case KEY_STATUS:
        if (!parse_whole(name, value, 0, UCHAR_MAX, &status, error))
            return false;
        item->status = (int)status;
        return true;
    default:
        if (!parse_choice(name, value, answers, &answer, error))
            return false;
        item->same_output = answer % 2;
        return true;
    }
}

static bool open_case(struct cases_reader *reader, char *line, struct error *error)
{
    struct command_cases *cases = reader->cases;
    char *end = strrchr(line, ']');
    if (!end || *cut_comment(end + 1))
        return FAIL(error, "expected '[name]' on a line of its own");
    *end = '\0';
    struct command_case item = reader->defaults;
    item.name = pool_text(reader->pool, "%s", trim(line + 1));
    if (!*item.name)
        return FAIL(error, "a case needs a name");
    if (cases->count == MOST_CASES)
        return FAIL(error, "there are more than %d cases", MOST_CASES);
    for (size_t i = 0; i < cases->count; i++) {
        if (strcmp(cases->items[i].name, item.name) == 0)
            return FAIL(error, "two cases are called [%s]", item.name);
    }
    reader->keys_seen = 0;
    POOL_APPEND(reader->pool, cases->items, cases->count, item);
    return !reader->pool->failed || FAIL(error, "out of memory");
}

static bool read_line(struct cases_reader *reader, char *line, struct error *error)
{
    line = trim(line);
    if (*line == '[')
        return open_case(reader, line, error);
    if (!*line || strchr("#;", *line))
        return true;
    char *value = cut_comment(line), *key = trim(strsep(&value, "="));
    if (!value)
        return FAIL(error, "expected '[name]' or 'key = value'");
    for (char *letter = key; *letter; letter++)
        *letter = (char)(*letter == '_' ? '-' : tolower((unsigned char)*letter));
    if (reader->cases->count)
        return set_key(reader, key, trim(value), error);
    uint64_t version = 0;
    if (strcmp(key, "version") != 0)
        return FAIL(error, "'%s' belongs to no case: put a line '[name]' above it", key);
    return parse_whole(key, trim(value), 1, UINT32_MAX, &version, error) &&
           (version <= CASES_VERSION ||
            FAIL(error, "the file is for a newer lode: this one reads version %d", CASES_VERSION));
}

static bool read_lines(struct cases_reader *reader, const char *path, char *text,
                       struct error *error)
{
    for (size_t number = 1; text; number++) {
        if (!read_line(reader, strsep(&text, "\n"), error))
            return FAIL(error, "%s:%zu: %s", path, number, error->text);
    }
    return reader->cases->count ||
           FAIL(error, "%s has no case: each starts with a line '[name]'", path);
}

/* That of a regular file, or else the current one. */
static const char *folder_of(const char *path, struct pool *pool)
{
    struct stat status;
    char copy[PATH_MAX] = "", real[PATH_MAX] = "";
    if (stat(path, &status) == 0 && S_ISREG(status.st_mode))
        snprintf(copy, sizeof copy, "%s", path);
    return pool_text(pool, "%s", realpath(dirname(copy), real) ? real : ".");
}

bool command_cases_read(const char *path, bool same_output, struct command_cases *cases,
                        struct pool *pool, struct error *error)
{
    static const char *const no_words[] = {NULL};
    struct contents file;
    *cases = (struct command_cases){0};
    if (!contents_read(path, MOST_BYTES, &file, error) || !contents_decode(path, &file, error))
        return false;
    struct cases_reader reader = {
        cases,
        {.arguments = no_words, .folder = folder_of(path, pool), .same_output = same_output},
        .pool = pool};
    /* Patterns such as *.txt are matched in the current folder. */
    int here = open(".", O_PATH | O_CLOEXEC);
    bool good = strlen(file.text) == file.length || FAIL(error, "%s is not text", path);
    good = good && ((here >= 0 && chdir(reader.defaults.folder) == 0) ||
                    FAIL(error, "cannot enter the folder of %s: %s", path, strerror(errno)));
    good = good && read_lines(&reader, path, file.text, error);
    if (here >= 0) {
        good = (fchdir(here) == 0 ||
                FAIL(error, "cannot return to this folder: %s", strerror(errno))) &&
               good;
        close(here);
    }
    free(file.text);
    return good;
}
