#include "text.h"

#include "doubt.h"
#include "readers.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void text_error(struct text *text, struct position at, const char *format, ...)
{
    struct error what;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(what.text, sizeof what.text, format, arguments);
    va_end(arguments);
    error_set(text->error, "%s:%zu:%zu: %s", text->stream.source->name, at.line, at.column,
              what.text);
}

bool text_add_case(struct text *text, size_t rows, size_t cols, struct position at)
{
    const struct problem *problem = text->input->problem;
    size_t most_rows = problem->most_rows[LODE_U8];
    if (!problem->has_colours && (rows > most_rows || cols > LODE_MAX_GRID_SIDE))
        return FAIL_AT(text, at, "%zu x %zu is too large: the limit is %zu x %zu", rows, cols,
                       most_rows, LODE_MAX_GRID_SIDE);
    if (text->input->count == MAX_CASES)
        return FAIL_AT(text, at, "too many cases: the limit is %d", MAX_CASES);
    return input_add_case(text->input, rows, cols) ||
           FAIL_AT(text, at, "not enough memory for so many cases");
}

static bool check_decimal_mark(struct text *text)
{
    const struct field *field = &text->doubtful;
    if (field->length == 0 || (text->decimal_mark && strchr(field->text, text->decimal_mark)))
        return true;
    return FAIL_AT(text, field->at,
                   "'%s' may be a decimal or have a thousands separator; name the decimal mark "
                   "with --decimal point or --decimal comma",
                   field->text);
}

/* A first fish with a spoilt value looks like a title, until its colour comes again. */
static bool check_last_title(struct text *text)
{
    const struct field *word = &text->form.last_title;
    if (word->length == 0 || colours_find(&text->colours, word->text, word->length, false) < 0)
        return true;
    return FAIL_AT(text, word->at,
                   "the colour '%s' has no number for its value; if this line is a title, start it "
                   "with #",
                   excerpt_of(word->text, word->length).text);
}

/* Some first rows show only at the end that they would also have fitted as a header. */
static bool check_first_row(struct text *text)
{
    const struct form *form = &text->form;
    const struct input *input = text->input;
    bool delimited = form->separator != ' ';
    if (text->options->header != HEADER_GUESS || form->layout != LAYOUT_PLAIN || form->indexed ||
        (form->named && delimited))
        return true;
    bool size = false;
    bool names = false;
    if (!input->problem->has_colours) {
        bool packed = form->packed && input->grids->cols > 1;
        size = !packed && grid_may_start_with_size(input->grids, input->decimals);
        names = !packed && grid_may_start_with_names(input->grids, input->decimals);
    } else if (text->colours.numbered && text->colours.numbers[0] == input->colours[0][0]) {
        const lode_fish fish = input_fish(input, 0);
        size = !form->named && fish_may_start_with_size(&fish, input->decimals);
        names = fish_may_start_with_names(&fish, input->decimals);
    }
    if (!size && !(names && delimited))
        return true;
    return FAIL_AT(text, form->start,
                   "this line may be data or %s; say which with --header no or --header yes",
                   size ? "a size header, which fits the rest"
                        : "the column names 0, 1, ... that pandas writes");
}

static bool read_text(struct text *text)
{
    if (!survey_text(text))
        return false;
    bool good = text->form.layout == LAYOUT_LISTS ? read_lists(text) : read_table(text);
    if (!good || !check_decimal_mark(text))
        return false;
    if (!text->input->problem->has_colours) {
        store_finish_grids(&text->cells, text->input);
        return true;
    }
    colours_renumber(&text->colours, text->fish_colours.bytes, text->fish_colours.count);
    return check_last_title(text) &&
           (store_finish_fish(&text->cells, &text->fish_colours, text->input) ||
            FAIL_AT(text, stream_position(&text->stream), "not enough memory for so many fish"));
}

bool text_read(struct source *source, const struct read_options *options, struct input *input,
               struct error *error)
{
    struct text *text = calloc(1, sizeof *text);
    if (!text)
        return FAIL(error, "not enough memory to read %s", source->name);
    text->options = options;
    text->input = input;
    text->error = error;
    text->decimal_mark = options->decimal_mark;
    text->cells.without_i16 = input->problem->has_colours;
    bool good = stream_open(&text->stream, source)
                    ? read_text(text) && check_first_row(text)
                    : FAIL(error, "not enough memory to read %s", source->name);
    stream_close(&text->stream);
    store_free(&text->cells);
    store_free(&text->fish_colours);
    colours_free(&text->colours);
    free(text);
    return good;
}
