/* Deciding the form of a text from its first lines: the separator, and what precedes the rows. */
#include "head.h"

#include <string.h>

/* The strongest separator in a line, as its place in ";\t, ". Quoted text does not count. */
static size_t separator_rank(struct span line, bool decimal_comma)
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
static const struct line *pick_sample(const struct head *head)
{
    bool fishing = head->text->input->problem->has_colours;
    const struct line *sample = &head->lines[head->count - 1];
    int best = 0;
    for (const struct line *line = head->lines; line < head->lines + head->count; line++) {
        int merit = line->tokens.numbers > 0;
        if (fishing)
            merit += merit && line->tokens.fields > 1;
        else
            merit += line_is_pure(line);
        if (merit >= best) {
            best = merit;
            sample = line;
        }
    }
    return sample;
}

static char pick_separator(const struct head *head, const struct line *sample)
{
    bool decimal_comma = head->text->options->decimal_mark == ',';
    size_t rank = 3;
    for (const struct line *line = head->lines; line < head->lines + head->count; line++) {
        bool fish = head->text->input->problem->has_colours && line->tokens.numbers > 0 &&
                    line + 1 == sample && line > head->lines;
        if (line == sample || line_is_pure(line) || fish) {
            size_t own = separator_rank(line_span(head, line), decimal_comma);
            rank = own < rank ? own : rank;
        }
    }
    return ";\t, "[rank];
}

/* Where commas do not separate, 2,5 is one number. */
static void forget_sizes_with_commas(struct head *head)
{
    for (struct line *line = head->lines; line < head->lines + head->count; line++) {
        if (memchr(line_span(head, line).bytes, ',', line->length))
            line->size_count = 0;
    }
}

/* The first lines of data. */
struct opening {
    const struct head *head;
    const struct line *lines;
    size_t count;
};

static size_t size_count(const struct opening *data, size_t i)
{
    return i < data->count ? data->lines[i].size_count : 0;
}

static size_t field_count(const struct opening *data, size_t i)
{
    struct tally tally = tally_of(data->head, &data->lines[i], data->head->text->form.separator);
    return tally.fields - tally.margin;
}

/* Like field_count(), but a packed row of a board has a cell for each byte. */
static size_t cell_count(const struct opening *data, size_t i)
{
    struct span rest = line_span(data->head, &data->lines[i]);
    struct span only;
    bool packed = data->head->text->input->problem->has_stars && field_count(data, i) == 1;
    return packed && span_split(&rest, 0, &only) ? only.length : field_count(data, i);
}

/* Whether lines i and i + 1 are a size, and the next is a row, or all the rows, of that size. */
static bool has_size_on_two_lines(const struct opening *data, size_t i)
{
    if (size_count(data, i) != 1 || size_count(data, i + 1) != 1 || i + 2 >= data->count)
        return false;
    uint64_t rows = data->lines[i].sizes[0];
    uint64_t cols = data->lines[i + 1].sizes[0];
    size_t cells = cell_count(data, i + 2);
    return data->lines[i + 2].cut || cells == cols || cells == rows * cols;
}

/* A header that shows by its shape: the lines could not be rows of one grid. */
static enum layout evident_grid_layout(const struct opening *data)
{
    if (size_count(data, 0) == 2 && data->count > 1) {
        /* A size may have spaces over rows that have commas. A tab before it is an empty cell. */
        bool indented = tally_of(data->head, data->lines, data->head->text->form.separator).margin;
        return !indented && (field_count(data, 0) != 2 || field_count(data, 1) != 2) ? LAYOUT_SIZED
                                                                                     : LAYOUT_PLAIN;
    }
    if (size_count(data, 0) != 1)
        return LAYOUT_PLAIN;
    if (size_count(data, 1) == 2)
        return LAYOUT_CASES;
    if (has_size_on_two_lines(data, 1) && cell_count(data, 3) != cell_count(data, 2))
        return LAYOUT_CASES;
    if (has_size_on_two_lines(data, 0) &&
        (cell_count(data, 2) != cell_count(data, 0) || cell_count(data, 2) != cell_count(data, 1)))
        return LAYOUT_SIZED;
    return LAYOUT_PLAIN;
}

static enum layout evident_fish_layout(const struct opening *data)
{
    if (size_count(data, 0) == 1)
        return size_count(data, 1) == 1 ? LAYOUT_CASES : LAYOUT_SIZED;
    bool over_names = data->count > 1 && data->lines[1].tokens.starts_with_word;
    return size_count(data, 0) == 2 && data->lines[0].sizes[1] == 2 && over_names &&
                   !data->head->text->form.named
               ? LAYOUT_SIZED
               : LAYOUT_PLAIN;
}

/* Under --header yes: the size that the lines can be, or LAYOUT_PLAIN if they start with names. */
static enum layout declared_layout(const struct opening *data)
{
    const uint64_t *sizes = data->lines[0].sizes;
    if (size_count(data, 0) == 2) {
        bool fits = sizes[1] == 2 || sizes[0] * sizes[1] == 2;
        return fits || data->head->text->form.separator == ' ' ? LAYOUT_SIZED : LAYOUT_PLAIN;
    }
    bool counted = size_count(data, 0) == 1 && has_size_on_two_lines(data, 1);
    if (has_size_on_two_lines(data, 0) && !(counted && sizes[0] == 1))
        return LAYOUT_SIZED;
    return counted ? LAYOUT_CASES : LAYOUT_PLAIN;
}

/* Returns whether the first line is column names after all. */
static bool pick_layout(const struct opening *data, struct form *form)
{
    const struct text *text = data->head->text;
    if (text->options->header == HEADER_NO || form->indexed)
        return false;
    form->layout =
        text->input->problem->has_colours ? evident_fish_layout(data) : evident_grid_layout(data);
    /* Two words over two numbers between spaces may be a title over a size. */
    bool settled = form->named && (form->separator != ' ' || size_count(data, 0) == 0 ||
                                   text->input->problem->has_colours);
    if (form->layout != LAYOUT_PLAIN || text->options->header != HEADER_YES || settled)
        return false;
    form->layout = declared_layout(data);
    return form->layout == LAYOUT_PLAIN;
}

static bool refuse_empty(struct text *text, const struct head *head)
{
    const struct problem *problem = text->input->problem;
    if (head->count == 0)
        return FAIL_AT(text, stream_position(&text->stream), "no data: the file is empty");
    return FAIL_AT(text, ((struct position){head->lines[0].number, 1}),
                   "no data: the file has titles or names, but no %s",
                   problem->has_colours ? "fish"
                   : problem->has_stars ? "rows of digits and stars"
                                        : "numbers");
}

bool survey_text(struct text *text)
{
    struct form *form = &text->form;
    struct stream *stream = &text->stream;
    *form = (struct form){.separator = ' ', .fish_fields = 2, .value_field = 1};
    struct head head;
    if (!head_read(text, &head))
        return false;
    if (head.has_list) {
        form->layout = LAYOUT_LISTS;
        form->declared_table = head.declared_table;
        stream_skip(stream, head.list_offset);
        form->start = stream_position(stream);
        return true;
    }
    if (head.count == 0)
        return refuse_empty(text, &head);

    const struct line *sample = pick_sample(&head);
    form->separator = pick_separator(&head, sample);
    if (form->separator == ';' || form->separator == '\t')
        forget_sizes_with_commas(&head);
    size_t first = 0;
    if (!find_data(&head, sample, &first))
        return false;
    if (first == head.count && !form->indexed)
        return refuse_empty(text, &head);

    struct opening data = {&head, head.lines + first, head.count - first};
    bool skip = form->indexed || pick_layout(&data, form);
    if (!form->indexed && form->layout == LAYOUT_PLAIN) {
        size_t row = skip && data.count > 1;
        form->margin = tally_of(&head, &data.lines[row], form->separator).margin;
    }
    /* A very long row of names is the last line of the head, so the stream passes it by itself. */
    stream_skip(stream, head.lines[first - form->indexed].offset);
    if (skip)
        stream_next_line(stream);
    form->named |= skip;
    bool found = find_row(text);
    form->start = stream_position(stream);
    return found || refuse_empty(text, &head);
}
