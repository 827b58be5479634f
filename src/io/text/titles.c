/*
 * Telling titles and column names from data.
 *
 * Skipping a spoilt first row would be a silent misread, so a line is passed over only if it is
 * unlike the data. Any other line counts as data, and gets its message from the strict reader.
 */
#include "head.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

/* A line under the file's separator, beside a typical line of data. */
struct candidate {
    const struct head *head;
    const struct line *line;
    const struct line *next; /* or NULL */
    const struct line *sample;
    char separator;
    struct tally fields;
    bool data_width; /* it has as many fields as the data */
};

static struct span first_field(const struct head *head, const struct line *line, char separator)
{
    struct span rest = line_span(head, line);
    struct span field = {rest.bytes, 0, false};
    span_split(&rest, separator, &field);
    return field;
}

static bool counts_from_zero(struct span rest, char separator)
{
    uint64_t expected = 0;
    for (struct span field; span_split(&rest, separator, &field); expected++) {
        uint64_t sizes[2];
        if (parse_sizes(field, sizes) != 1 || sizes[0] != expected)
            return false;
    }
    return true;
}

/* Whether the line names columns that follow an index column, as pandas and R write them. */
static bool names_an_index(const struct candidate *it)
{
    enum header_choice choice = it->head->text->options->header;
    if (choice == HEADER_NO || (!it->next && !it->line->cut))
        return false;
    struct tally below = it->next ? tally_of(it->head, it->next, it->separator) : it->fields;
    if (it->next && (below.margin > 0 || below.numbers == 0))
        return false;
    struct span rest = line_span(it->head, it->line);
    struct span first;
    if (!span_split(&rest, it->separator, &first))
        return false;
    bool words = it->fields.numbers + it->fields.suspects == 0;
    if (words && first.quoted && below.fields == it->fields.fields + 1 && !it->line->cut)
        return first_field(it->head, it->next, it->separator)
            .quoted; /* R gives the index no name */
    return role_of(first.bytes, first.length) == ROLE_INDEX && it->fields.margin <= 1 &&
           it->fields.fields > (it->head->text->input->problem->has_colours ? 2 : 1) &&
           (below.fields == it->fields.fields || it->line->cut) &&
           (words || choice == HEADER_YES || counts_from_zero(rest, it->separator));
}

/* One word over packed rows is a spoilt row if it is as long as they are, or mostly squares. */
static bool is_spoilt_packed_row(const struct candidate *it)
{
    struct span word = first_field(it->head, it->line, it->separator);
    size_t squares = 0;
    for (size_t i = 0; i < word.length; i++)
        squares += isdigit((unsigned char)word.bytes[i]) || word.bytes[i] == '*';
    size_t row_length = first_field(it->head, it->sample, it->separator).length;
    return it->line->tokens.fields == 1 && squares > 0 &&
           (word.length == row_length || 2 * squares > word.length);
}

static bool is_grid_title(const struct candidate *it)
{
    const struct tally *tokens = &it->line->tokens;
    if (it->head->text->input->problem->has_stars && it->data_width && it->fields.fields == 1)
        return !is_spoilt_packed_row(it);
    if (it->data_width)
        return it->fields.numbers + it->fields.suspects == 0 && it->fields.words > 0;
    if (it->fields.numbers == 0 && (it->fields.suspects == 0 || tokens->numbers == 0))
        return true;
    bool labelled_row =
        tokens->words == 1 && tokens->numbers > 1 && tokens->numbers == it->sample->tokens.fields;
    return !labelled_row &&
           (tokens->numbers <= tokens->words || (tokens->starts_with_word && tokens->numbers <= 2));
}

static bool starts_with_common_colour(const struct candidate *it)
{
    static const char *const colours[] = {"red", "green", "blue", "yellow", "black", "white"};
    struct span word = first_field(it->head, it->line, 0);
    for (size_t i = 0; i < sizeof colours / sizeof *colours; i++) {
        if (word.length == strlen(colours[i]) &&
            strncasecmp(word.bytes, colours[i], word.length) == 0)
            return it->line->tokens.fields <= 2;
    }
    return false;
}

static bool is_fishing_title(const struct candidate *it)
{
    const struct tally *tokens = &it->line->tokens;
    if (starts_with_common_colour(it))
        return false;
    if (it->data_width)
        return it->fields.numbers + it->fields.suspects == 0 && !tokens->ends_with_number;
    if (tokens->numbers == 0 || (tokens->starts_with_word && !tokens->ends_with_number))
        return true;
    /* "Fishing trip 2024" could be a fish whose colour has two words, unless it stands apart. */
    bool apart = it->next && (it->next->after_blank || it->next->tokens.numbers == 0);
    bool unlike = line_is_pure(it->sample) || (it->fields.fields == 1 && tokens->fields > 2);
    return tokens->starts_with_word && (apart || unlike);
}

/* Finds the columns of a fish by their names. Returns how many of the two are named. */
static int place_fish_columns(const struct head *head, const struct line *line, char separator,
                              size_t skipped, struct form *form)
{
    struct span rest = line_span(head, line);
    size_t places[ROLE_INDEX + 1] = {0}; /* from 1 */
    size_t count = 0;
    size_t seen = 0;
    for (struct span field; span_split(&rest, separator, &field);) {
        if (++seen <= skipped || field.length == 0)
            continue;
        count = seen - skipped;
        enum role role = role_of(field.bytes, field.length);
        places[role] = places[role] ? places[role] : count;
    }
    int known = (places[ROLE_COLOUR] > 0) + (places[ROLE_VALUE] > 0);
    form->fish_fields = known == 2 ? count : 2;
    bool swapped = count == 2 && (places[ROLE_COLOUR] == 2 || places[ROLE_VALUE] == 1);
    form->colour_field = known == 2 ? places[ROLE_COLOUR] - 1 : swapped;
    form->value_field = known == 2 ? places[ROLE_VALUE] - 1 : !swapped;
    return known;
}

static void take_fish_names(const struct candidate *it, struct form *form)
{
    size_t skipped = it->fields.margin;
    struct span first = first_field(it->head, it->line, it->separator);
    if (form->indexed && role_of(first.bytes, first.length) == ROLE_INDEX)
        skipped = 1;
    int known = place_fish_columns(it->head, it->line, it->separator, skipped, form);
    form->titles_over = known == 2;
    if (known > 0)
        return;
    /* Under unknown names, a column of words can only be the colours. */
    struct tally data = tally_of(it->head, it->sample, it->separator);
    if (data.words > 0 && !data.ends_with_number) {
        form->colour_field = 1;
        form->value_field = 0;
    }
}

/* Names count even in a comment, where numpy.savetxt puts them, or with another separator. */
static void take_stray_names(const struct head *head, const struct line *line, struct form *form)
{
    struct form named = *form;
    if (line->length > 0 && place_fish_columns(head, line, 0, 0, &named) == 2 &&
        named.fish_fields == 2)
        *form = named;
}

static void remember_title(const struct candidate *it, struct form *form)
{
    struct span word = first_field(it->head, it->line, it->data_width ? it->separator : 0);
    struct field *title = &form->last_title;
    title->length = word.length <= MAX_FIELD && it->line->tokens.fields <= 3 ? word.length : 0;
    memcpy(title->text, word.bytes, title->length);
    title->at = (struct position){it->line->number, 1};
}

/* Whether the line is passed over. */
static bool pass_over(const struct candidate *it, struct form *form)
{
    bool fishing = it->head->text->input->problem->has_colours;
    bool told = it->head->text->options->header == HEADER_YES && !form->named;
    if (form->titles_over && it->line->tokens.numbers + it->line->tokens.words > 0)
        return false;
    form->indexed = names_an_index(it);
    if (!form->indexed && line_is_pure(it->line))
        return false;
    bool title = fishing ? is_fishing_title(it) : is_grid_title(it);
    if (!form->indexed && !title && !(told && it->data_width))
        return false;
    if (form->indexed || it->data_width) {
        form->named = true;
        if (fishing)
            take_fish_names(it, form);
    } else if (fishing) {
        take_stray_names(it->head, it->line, form);
    }
    if (fishing && !told)
        remember_title(it, form);
    return true;
}

bool find_data(const struct head *head, const struct line *sample, size_t *first)
{
    struct text *text = head->text;
    struct form *form = &text->form;
    if (text->input->problem->has_colours)
        take_stray_names(head, &head->comment, form);
    struct tally data = tally_of(head, sample, form->separator);
    for (*first = 0; *first < head->count && !form->indexed; ++*first) {
        const struct line *line = &head->lines[*first];
        struct candidate it = {
            .head = head,
            .line = line,
            .next = *first + 1 < head->count ? line + 1 : NULL,
            .sample = sample,
            .separator = form->separator,
            .fields = tally_of(head, line, form->separator),
        };
        it.data_width = it.fields.fields == data.fields || (line->cut && sample->cut);
        if (!pass_over(&it, form))
            return true;
        if (*first == MAX_TITLE_LINES)
            return FAIL_AT(text, ((struct position){line->number, 1}),
                           "no data yet, and the limit is %d title lines", MAX_TITLE_LINES);
    }
    return true;
}
