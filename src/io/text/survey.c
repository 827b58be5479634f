/* Deciding the form of a text from its first lines: the separator, and what precedes the rows. */
#include "head.h"

#include "cells.h"

#include <string.h>

/* The strongest separator in a line, as its place in ";\t, ". Quoted text does not count. */
static size_t separator_rank(struct slice line, bool decimal_comma)
{
    size_t rank = 3;
    bool quoted = false;
    bool tab = false;
    char before = ',';
    for (size_t i = 0; i < line.length; i++) {
        char byte = line.bytes[i];
        quoted ^= byte == '"';
        if (byte == ' ' || byte == '\t') {
            tab |= byte == '\t' && before != ',' && !quoted;
            continue;
        }
        if (!quoted && byte == ';')
            return 0;
        if (tab && byte != ',') /* a tab that indents, trails or pads a comma is only space */
            rank = 1;
        if (!quoted && byte == ',' && rank > 2 && (!decimal_comma || before == '"'))
            rank = 2;
        tab = false;
        before = byte;
    }
    return rank;
}

/* A typical line of data: the last that is numbers alone, or else the last with a number. */
static const struct head_line *pick_sample(const struct head *head)
{
    const struct head_line *sample = &head->lines[head->count - 1];
    int best = 0;
    for (const struct head_line *line = head->lines; line->number; line++) {
        int merit = line->tokens.numbers > 0;
        merit +=
            head->text->problem->has_colours ? merit && line->tokens.count > 1 : line_is_pure(line);
        if (merit >= best) {
            best = merit;
            sample = line;
        }
    }
    return sample;
}

static char pick_separator(const struct head *head)
{
    bool decimal_comma = head->text->options->decimal_mark == ',';
    size_t rank = 3;
    for (const struct head_line *line = head->lines; line->number; line++) {
        bool fish = head->text->problem->has_colours && line->tokens.numbers > 0 &&
                    line + 1 == head->sample && line > head->lines;
        if (line == head->sample || line_is_pure(line) || fish)
            rank = min_size(rank, separator_rank(line_slice(head, line), decimal_comma));
    }
    return ";\t, "[rank];
}

static void split_lines(struct head *head, char separator)
{
    size_t data_fields = count_fields(head, head->sample, separator).count;
    for (struct head_line *line = head->lines; line->number; line++) {
        line->fields = count_fields(head, line, separator);
        line->data_width = line->fields.count == data_fields || (line->cut && head->sample->cut);
        /* Where commas do not separate, 2,5 is one number. */
        if (is_one_of(separator, ";\t") && memchr(line_slice(head, line).bytes, ',', line->length))
            line->size_count = 0;
    }
}

static size_t field_count(const struct head_line *line)
{
    return line->fields.count - line->fields.margin;
}

/* Like field_count(), but a packed row of a board has a cell for each byte. */
static size_t cell_count(const struct head *head, const struct head_line *line)
{
    bool packed = head->text->problem->has_stars && field_count(line) == 1;
    return packed ? first_field(head, line, ANY_SEPARATOR).length : field_count(line);
}

/* Whether a line and the next are a size, and the third is a row, or all the rows, of that size. */
static bool has_size_on_two_lines(const struct head *head, const struct head_line *line)
{
    if (line[0].size_count != 1 || line[1].size_count != 1 || !line[2].number)
        return false;
    size_t cols = line[1].sizes[0];
    size_t cells = cell_count(head, line + 2);
    return line[2].cut || cells == cols || cells == line[0].sizes[0] * cols;
}

/* A header that shows by its shape: the first lines of data could not be rows of one grid. */
static enum text_layout evident_grid_layout(const struct head *head, const struct head_line *data)
{
    /* A size may have spaces over rows that have commas. A tab before it is an empty cell. */
    if (data->size_count == 2 && data[1].number && data->fields.margin == 0 &&
        (field_count(data) != 2 || field_count(data + 1) != 2))
        return LAYOUT_SIZED;
    if (data->size_count != 1)
        return LAYOUT_PLAIN;
    if (data[1].size_count == 2 || (has_size_on_two_lines(head, data + 1) &&
                                    cell_count(head, data + 3) != cell_count(head, data + 2)))
        return LAYOUT_CASES;
    if (has_size_on_two_lines(head, data) &&
        (cell_count(head, data + 2) != cell_count(head, data) ||
         cell_count(head, data + 2) != cell_count(head, data + 1)))
        return LAYOUT_SIZED;
    return LAYOUT_PLAIN;
}

static enum text_layout evident_fish_layout(const struct head *head, const struct head_line *data)
{
    if (data->size_count == 1)
        return data[1].size_count == 1 ? LAYOUT_CASES : LAYOUT_SIZED;
    bool over_names = data[1].tokens.starts_with_word && !head->text->form.named;
    return data->size_count == 2 && data->sizes[1] == 2 && over_names ? LAYOUT_SIZED : LAYOUT_PLAIN;
}

/* Under --header yes: the size that the lines can be, or LAYOUT_PLAIN if they start with names. */
static enum text_layout declared_layout(const struct head *head, const struct head_line *data)
{
    if (data->size_count == 2) {
        bool fits = data->sizes[1] == 2 || data->sizes[0] * data->sizes[1] == 2;
        return fits || head->text->form.separator == ' ' ? LAYOUT_SIZED : LAYOUT_PLAIN;
    }
    bool counted = data->size_count == 1 && has_size_on_two_lines(head, data + 1);
    if (has_size_on_two_lines(head, data) && !(counted && data->sizes[0] == 1))
        return LAYOUT_SIZED;
    return counted ? LAYOUT_CASES : LAYOUT_PLAIN;
}

/* Finds the layout and the margin. Returns whether the first line is column names after all. */
static bool pick_layout(const struct head *head, const struct head_line *data,
                        struct text_form *form)
{
    enum header_choice choice = head->text->options->header;
    bool has_colours = head->text->problem->has_colours;
    if (choice != HEADER_NO)
        form->layout =
            has_colours ? evident_fish_layout(head, data) : evident_grid_layout(head, data);
    /* Two words over two numbers between spaces may be a title over a size. */
    bool settled = form->named && (form->separator != ' ' || data->size_count == 0 || has_colours);
    bool declared = form->layout == LAYOUT_PLAIN && choice == HEADER_YES && !settled;
    if (declared)
        form->layout = declared_layout(head, data);
    if (form->layout != LAYOUT_PLAIN)
        return false;
    form->margin = data[declared && data[1].number].fields.margin;
    return declared;
}

static bool refuse_empty(struct text *text, const struct head *head)
{
    return FAIL_AT(text, ((struct position){head->lines[0].number, 1}),
                   "no data: the file has titles or names, but no %s",
                   text->problem->has_colours ? "fish"
                   : text->problem->has_stars ? "rows of digits and stars"
                                              : "numbers");
}

static bool survey_table(struct text *text, struct head *head)
{
    struct text_form *form = &text->form;
    if (head->count == 0)
        return FAIL_HERE(text, "no data: the file is empty");
    head->sample = pick_sample(head);
    form->separator = pick_separator(head);
    split_lines(head, form->separator);
    const struct head_line *data = NULL;
    if (!find_data(head, &data))
        return false;
    if (!data->number && !form->indexed)
        return refuse_empty(text, head);

    bool names = form->indexed || pick_layout(head, data, form);
    /* A very long row of names is the last line of the head, so the stream passes it by itself. */
    stream_skip(&text->stream, (data - form->indexed)->offset);
    if (names)
        stream_next_line(&text->stream);
    form->named |= names;
    return find_row(text) || refuse_empty(text, head);
}

bool survey_text(struct text *text)
{
    text->form = (struct text_form){.separator = ' ', .fish_fields = 2, .value_field = 1};
    struct head head;
    bool good =
        head_read(text, &head) && (text->form.layout == LAYOUT_LISTS || survey_table(text, &head));
    text->form.start = stream_position(&text->stream);
    return good;
}
