/*
 * Telling titles and column names from data.
 *
 * Skipping a spoilt first row would be a silent misread, so a line is passed over only if it is
 * unlike the data. Any other line counts as data, and gets its message from the strict reader.
 */
#include "head.h"

#include <ctype.h>
#include <string.h>

static bool counts_from_zero(struct slice rest, char separator)
{
    size_t expected = 0;
    for (struct slice field; slice_split(&rest, separator, &field); expected++) {
        size_t sizes[2];
        if (parse_sizes(field, sizes) != 1 || sizes[0] != expected)
            return false;
    }
    return true;
}

/* Whether the line names columns that follow an index column, as pandas and R write them. */
static bool names_an_index(const struct head *head, const struct head_line *line)
{
    enum header_choice choice = head->text->options->header;
    char separator = head->text->form.separator;
    const struct field_counts *own = &line->fields;
    const struct field_counts *below = &line[1].fields;
    if (choice == HEADER_NO ||
        (line[1].number ? below->margin > 0 || below->numbers == 0 : !line->cut))
        return false;
    struct slice rest = line_slice(head, line);
    struct slice first;
    slice_split(&rest, separator, &first);
    bool words = own->numbers + own->suspects == 0;
    if (words && first.quoted && below->count == own->count + 1 && !line->cut)
        return first_field(head, line + 1, separator).quoted; /* R gives the index no name */
    return role_of(first) == ROLE_INDEX && own->margin <= 1 &&
           own->count > (head->text->problem->has_colours ? 2 : 1) &&
           (below->count == own->count || line->cut) &&
           (words || choice == HEADER_YES || counts_from_zero(rest, separator));
}

/* One word over packed rows is a spoilt row if it is as long as they are, or mostly squares. */
static bool is_spoilt_packed_row(const struct head *head, const struct head_line *line)
{
    struct slice word = first_field(head, line, head->text->form.separator);
    size_t squares = 0;
    for (size_t i = 0; i < word.length; i++)
        squares += isdigit((unsigned char)word.bytes[i]) || word.bytes[i] == '*';
    size_t row_length = first_field(head, head->sample, head->text->form.separator).length;
    return line->tokens.count == 1 && squares > 0 &&
           (word.length == row_length || 2 * squares > word.length);
}

static bool is_grid_title(const struct head *head, const struct head_line *line)
{
    const struct field_counts *tokens = &line->tokens;
    if (head->text->problem->has_stars && line->data_width && line->fields.count == 1)
        return !is_spoilt_packed_row(head, line);
    if (line->data_width)
        return line->fields.numbers + line->fields.suspects == 0 && line->fields.words > 0;
    if (line->fields.numbers == 0 && (line->fields.suspects == 0 || tokens->numbers == 0))
        return true;
    bool labelled_row =
        tokens->words == 1 && tokens->numbers > 1 && tokens->numbers == head->sample->tokens.count;
    return !labelled_row &&
           (tokens->numbers <= tokens->words || (tokens->starts_with_word && tokens->numbers <= 2));
}

static bool is_fish_title(const struct head *head, const struct head_line *line)
{
    static const char *const colours[] = {"red", "green", "blue", "yellow", "black", "white", NULL};
    const struct field_counts *tokens = &line->tokens;
    if (tokens->count <= 2 && is_word_in(first_field(head, line, ANY_SEPARATOR), colours))
        return false;
    if (line->data_width)
        return line->fields.numbers + line->fields.suspects == 0 && !tokens->ends_with_number;
    if (tokens->numbers == 0 || (tokens->starts_with_word && !tokens->ends_with_number))
        return true;
    /* "Fishing trip 2024" could be a fish whose colour has two words, unless it stands apart. */
    bool apart = line[1].number && (line[1].after_blank || line[1].tokens.numbers == 0);
    bool unlike = line_is_pure(head->sample) || (line->fields.count == 1 && tokens->count > 2);
    return tokens->starts_with_word && (apart || unlike);
}

/* Finds the columns of a fish by their names. Returns how many of the two are named. */
static int place_fish_columns(const struct head *head, const struct head_line *line, char separator,
                              size_t skipped, struct text_form *form)
{
    struct slice rest = line_slice(head, line);
    size_t places[ROLE_INDEX + 1] = {0}; /* from 1 */
    size_t count = 0;
    size_t seen = 0;
    for (struct slice field; slice_split(&rest, separator, &field);) {
        if (++seen <= skipped || field.length == 0)
            continue;
        count = seen - skipped;
        enum role role = role_of(field);
        places[role] = places[role] ? places[role] : count;
    }
    int known = (places[ROLE_COLOUR] > 0) + (places[ROLE_VALUE] > 0);
    form->fish_fields = known == 2 ? count : 2;
    bool swapped = count == 2 && (places[ROLE_COLOUR] == 2 || places[ROLE_VALUE] == 1);
    form->colour_field = known == 2 ? places[ROLE_COLOUR] - 1 : swapped;
    form->value_field = known == 2 ? places[ROLE_VALUE] - 1 : !swapped;
    return known;
}

static void take_fish_names(const struct head *head, const struct head_line *line,
                            struct text_form *form)
{
    bool named_index =
        form->indexed && role_of(first_field(head, line, form->separator)) == ROLE_INDEX;
    int known = place_fish_columns(head, line, form->separator,
                                   named_index ? 1 : line->fields.margin, form);
    form->titles_over = known == 2;
    /* Under unknown names, a column of words can only be the colours. */
    if (known == 0 && head->sample->fields.words > 0 && !head->sample->fields.ends_with_number) {
        form->colour_field = 1;
        form->value_field = 0;
    }
}

/* Names count even in a comment, where numpy.savetxt puts them, or with another separator. */
static void take_stray_names(const struct head *head, const struct head_line *line,
                             struct text_form *form)
{
    struct text_form named = *form;
    if (line->length > 0 && place_fish_columns(head, line, ANY_SEPARATOR, 0, &named) == 2 &&
        named.fish_fields == 2)
        *form = named;
}

static void remember_title(const struct head *head, const struct head_line *line,
                           struct text_form *form)
{
    struct slice word = first_field(head, line, line->data_width ? form->separator : ANY_SEPARATOR);
    struct field *title = &form->last_title;
    title->length = word.length <= MAX_FIELD && line->tokens.count <= 3 ? word.length : 0;
    memcpy(title->text, word.bytes, title->length);
    title->at = (struct position){line->number, 1};
}

/* Whether the line is passed over. */
static bool pass_over(const struct head *head, const struct head_line *line, struct text_form *form)
{
    bool has_colours = head->text->problem->has_colours;
    bool told = head->text->options->header == HEADER_YES && !form->named;
    if (form->titles_over && line->tokens.numbers + line->tokens.words > 0)
        return false;
    form->indexed = names_an_index(head, line);
    bool title = has_colours ? is_fish_title(head, line) : is_grid_title(head, line);
    if (!form->indexed && (line_is_pure(line) || !(title || (told && line->data_width))))
        return false;
    bool names = form->indexed || line->data_width;
    form->named |= names;
    if (has_colours)
        (names ? take_fish_names : take_stray_names)(head, line, form);
    if (has_colours && !told)
        remember_title(head, line, form);
    return true;
}

bool find_data(const struct head *head, const struct head_line **first)
{
    struct text_form *form = &head->text->form;
    if (head->text->problem->has_colours)
        take_stray_names(head, &head->comment, form);
    const struct head_line *line = head->lines;
    for (; line->number && !form->indexed && pass_over(head, line, form); line++) {
        if (line == head->lines + MAX_TITLE_LINES)
            return FAIL_AT(head->text, ((struct position){line->number, 1}),
                           "no data yet, and the limit is %d title lines", MAX_TITLE_LINES);
    }
    *first = line;
    return true;
}
