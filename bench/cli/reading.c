#include "reading.h"

#include "printable.h"
#include "words.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static void print_note(const char *note)
{
    print_diagnostic("%s: note: %s", program_invocation_short_name, note);
}

static bool parse_scale(const char *text, uint64_t *scale, struct error *error)
{
    bool whole = parse_whole("--scale", text, 1, MAX_SCALE, scale, error);
    uint64_t power = 1;
    while (whole && power < *scale)
        power *= 10;
    return (whole && power == *scale) ||
           FAIL(error,
                "--scale must be auto or a power of ten up to 10^%d, such as 1000 for three "
                "decimals, not '%s'",
                MAX_DECIMALS, text);
}

bool reading_parse(const struct arguments *arguments, struct read_options *read,
                   struct error *error)
{
    static const char *const answers[] = {"yes", "no", NULL};
    static const char *const marks[] = {"point", "comma", NULL};
    int answer = -1;
    int mark = -1;
    const char *scale = option_value(arguments, "scale");
    const char *columns = option_value(arguments, "columns");
    read->auto_scale = scale && strcmp(scale, "auto") == 0;
    read->listener = print_note;
    if ((columns && !chosen_columns_parse(columns, &read->columns, error)) ||
        !option_choice(arguments, "--header", answers, &answer, error) ||
        !option_choice(arguments, "--decimal", marks, &mark, error) ||
        (scale && !read->auto_scale && !parse_scale(scale, &read->scale, error)))
        return false;
    if (answer >= 0)
        read->header = answer == 0 ? HEADER_YES : HEADER_NO;
    if (mark >= 0)
        read->decimal_mark = mark == 0 ? '.' : ',';
    return true;
}

bool reading_has_input(const struct arguments *arguments, struct error *error)
{
    static const struct option_spec options[] = {READING_OPTIONS};
    for (size_t i = 0; i < sizeof options / sizeof *options; i++) {
        if (option_value(arguments, options[i].name) && !option_value(arguments, "input"))
            return FAIL(error, "--%s needs --input", options[i].name);
    }
    return true;
}
