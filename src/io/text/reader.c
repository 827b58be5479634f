/* Runs the text reader's parts, and then makes the checks that need the whole file. */
#include "text.h"

#include "ambiguity.h"
#include "readers.h"

#include <string.h>

static bool check_decimal_mark(struct text *text)
{
    const struct field *field = &text->ambiguous;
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
                   SHOWN(word));
}

/* Some first rows show only at the end that they would also have fitted as a header. */
static bool check_first_row(struct text *text)
{
    const struct text_form *form = &text->form;
    const struct input *input = text->input;
    bool delimited = form->separator != ' ';
    if (text->options->header != HEADER_GUESS || form->layout != LAYOUT_PLAIN || form->indexed ||
        (form->named && delimited))
        return true;
    /* A packed row, or a fish whose colour got a new number, was not written as it is stored. */
    if (input->colours ? !text->colours.numbered || text->colours.numbers[0] != input->colours[0][0]
                       : form->packed && input->grids->cols > 1)
        return true;
    bool size = !(input->colours && form->named) && may_start_with_size(input);
    if (!size && !(delimited && may_start_with_names(input)))
        return true;
    return FAIL_AT(text, form->start,
                   "this line may be data or %s; say which with --header no or --header yes",
                   size ? "a size header, which fits the rest"
                        : "the column names 0, 1, ... that pandas writes");
}

static bool read_text(struct text *text)
{
    if (!survey_text(text) ||
        !(text->form.layout == LAYOUT_LISTS ? read_lists(text) : read_table(text)) ||
        !check_decimal_mark(text) || !check_last_title(text))
        return false;
    colours_renumber(&text->colours, text->store.colours.bytes, text->store.colours.count);
    if (!store_finish(&text->store, text->input))
        return FAIL_HERE(text, "not enough memory for so many fish");
    return check_first_row(text);
}

bool text_read(struct byte_source *source, const struct read_options *options, struct input *input)
{
    struct text text = {
        .options = options,
        .problem = input->problem,
        .input = input,
        .store = store_empty(input->problem, 0),
        .decimal_mark = options->decimal_mark,
    };
    if (!stream_open(&text.stream, source))
        return FAIL(source->error, "not enough memory to read %s", source->name);
    bool good = read_text(&text);
    stream_close(&text.stream);
    store_free(&text.store);
    colours_free(&text.colours);
    return good;
}
