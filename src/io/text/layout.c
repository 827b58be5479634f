#include "layout.h"

#include "code.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

enum {
    MAX_TITLES = 100,
    HEAD_LINES = MAX_TITLES + 4, /* a count, a size on two lines, and a row */
    ENOUGH_ROWS = 4,
};

/* A line that is neither blank nor a comment. Those after the last are all zero. */
struct line {
    struct position at;
    struct shape tokens; /* between separators of any kind */
    struct shape fields; /* between those of the file */
    size_t size_count;   /* 1 or 2 if it could be so many sizes */
};

struct head {
    struct records *records;
    struct layout *layout;
    enum header_choice choice;
    struct line comment;       /* the last before the first of the lines */
    const struct line *sample; /* a typical line of data */
    struct line lines[HEAD_LINES + 2];
};

static bool is_pure(const struct line *line)
{
    return line->tokens.of[NUMBER] > 0 && line->tokens.of[NUMBER] == line->tokens.count;
}

static bool is_prose(const struct shape *tokens)
{
    size_t numbers = tokens->of[NUMBER];
    return numbers <= tokens->of[WORD] || (tokens->first_kind == WORD && numbers <= 2);
}

static bool has_data_width(const struct head *head, const struct line *line)
{
    const struct shape *own = &line->fields, *usual = &head->sample->fields;
    return own->count == usual->count || (own->cut && usual->cut);
}

/* ---- The first lines, and their separator ---- */

/* Looks at lines until there are enough to tell the layout, or moves to where a list starts. */
static void read_head(struct head *head)
{
    struct records *records = head->records;
    struct stream *stream = &records->stream;
    bool only_prose = true;
    size_t rows = 0;
    for (struct line *line = head->lines;
         line < head->lines + HEAD_LINES && rows < ENOUGH_ROWS && find_row(records); line++) {
        head->comment.at = line == head->lines ? records->comment : head->comment.at;
        line->at = stream_position(stream);
        line->tokens = peek_shape(records, ANY_SEPARATOR);
        const struct shape *tokens = &line->tokens;
        if (only_prose && tokens->count > 0 && find_list(records, tokens->end - line->at.column)) {
            size_t before = stream_position(stream).offset - line->at.offset;
            head->layout->declared_table = memmem(stream->next - before, before, "][", 2) != NULL;
            head->layout->arrangement = LISTS;
            for (const struct line *title = head->lines; title < line; title++)
                pass_over(records, title->at.line, "text before the lists", "");
            return;
        }
        only_prose &= is_prose(tokens);
        rows += is_pure(line) && tokens->count > 1;
        /* A long row is not held to its end, unless it may be the names 0, 1, 2, ... */
        size_t numbers = tokens->of[NUMBER];
        if (tokens->cut && numbers > 0 && !tokens->counts_up &&
            (records->problem->has_colours || numbers + 1 >= tokens->count))
            return;
        stream_next_line(stream);
    }
}

/* The sample is the last line that is most like data, and the strongest separator of such wins. */
static void split_head(struct head *head, bool decimal_comma)
{
    struct records *records = head->records;
    bool fish = records->problem->has_colours;
    int best = 0;
    for (const struct line *line = head->lines; line->at.line; line++) {
        int merit =
            line->tokens.of[NUMBER] == 0 ? 0 : 1 + (fish ? line->tokens.count > 1 : is_pure(line));
        if (merit >= best) {
            best = merit;
            head->sample = line;
        }
    }
    unsigned seen = 0;
    for (const struct line *line = head->lines; line->at.line; line++) {
        bool before_sample = line + 1 == head->sample && line > head->lines;
        if (line == head->sample || is_pure(line) ||
            (fish && before_sample && line->tokens.of[NUMBER]))
            seen |= line->tokens.separators;
    }
    unsigned commas = decimal_comma ? QUOTED_COMMAS : COMMAS;
    records->separator = seen & SEMICOLONS ? ';' : seen & TABS ? '\t' : seen & commas ? ',' : ' ';
    for (struct line *line = head->lines; line->at.line; line++) {
        stream_return(&records->stream, line->at);
        line->fields = peek_shape(records, records->separator);
        /* A size has no empty cell in it. Where commas do not separate, 2,5 is one number. */
        bool decimal = seen & (SEMICOLONS | TABS) && line->tokens.separators & COMMAS;
        line->size_count =
            line->fields.count > line->tokens.count || decimal ? 0 : line->tokens.size_count;
    }
    records->width = head->sample->fields.cut ? SIZE_MAX : head->sample->fields.count;
}

/* ---- Titles, names and an index ---- */

static bool is_grid_title(const struct head *head, const struct line *line)
{
    const struct shape *tokens = &line->tokens, *fields = &line->fields;
    if (head->records->problem->has_stars && has_data_width(head, line) && fields->count == 1) {
        /* A word over packed rows is a spoilt row if it is as long as they are, or mostly squares.
         */
        size_t squares = 0, length = strlen(fields->first.text);
        for (size_t i = 0; i < length; i++)
            squares += is_one_of(fields->first.text[i], "0123456789*");
        bool as_long = fields->first.length == head->sample->fields.first.length;
        return tokens->count > 1 || squares == 0 || (!as_long && 2 * squares <= length);
    }
    if (has_data_width(head, line))
        return fields->of[NUMBER] + fields->of[SPOILT] == 0 && fields->of[WORD] > 0;
    bool labelled_row = tokens->of[WORD] == 1 && tokens->of[NUMBER] > 1 &&
                        tokens->of[NUMBER] == head->sample->tokens.count;
    return fields->of[NUMBER] + fields->of[SPOILT] == 0 || (is_prose(tokens) && !labelled_row);
}

/* Whether a line has a gap, a count or another title between it and the rows. */
static bool stands_apart(const struct line *line)
{
    bool gap = line[1].at.line > line->at.line + 1 && line[2].at.line <= line[1].at.line + 1;
    return gap || line[1].tokens.of[NUMBER] == 0 || line[1].size_count == 1;
}

/* Whether words with no value are known as a heading, and so are no fish such as "pink ?". */
static bool is_heading(const struct head *head, const struct line *line)
{
    const struct shape *tokens = &line->tokens, *usual = &head->sample->tokens;
    const char *first = tokens->first.text, *last = tokens->last.text;
    bool series = are_in_series(first, last);
    bool capitals = tokens->last_kind == WORD && isupper((uint8_t)*first) &&
                    isupper((uint8_t)*last) && !isupper((uint8_t)*usual->first.text);
    bool sentence =
        !has_data_width(head, line) && tokens->count > (tokens->of[WORD] < tokens->count ? 3
                                                        : isupper((uint8_t)*first)       ? 1
                                                                                         : 2);
    if (tokens->count == 2 && tokens->first_kind == WORD && tokens->last_kind == PUNCTUATION)
        return tokens->columns.heading;
    return tokens->columns.heading || series || capitals || sentence || strpbrk(last, ":=") ||
           stands_apart(line) || tokens->first_kind != WORD || usual->first_kind == NUMBER ||
           head->choice == HEADER_YES;
}

static bool is_fish_title(const struct head *head, const struct line *line)
{
    const struct shape *tokens = &line->tokens, *fields = &line->fields;
    for (const struct line *below = line + 1; below->at.line && !tokens->columns.rank[VALUE];
         below++) {
        if (below->tokens.of[NUMBER] > 0 &&
            strcasecmp(below->tokens.first.text, tokens->first.text) == 0)
            return false; /* its colour comes again */
    }
    if (is_word_of(tokens->first.text, "level|example|case|test|table|page|sheet|"))
        return true;
    if (has_data_width(head, line))
        return fields->of[NUMBER] + fields->of[SPOILT] == 0 && tokens->last_kind != NUMBER &&
               is_heading(head, line);
    /* "Fishing trip 2024" could be a fish whose colour has two words, unless it is unlike one. */
    bool unlike = tokens->last_kind != NUMBER || is_pure(head->sample) ||
                  (fields->count == 1 && tokens->count > 2) ||
                  (line[1].at.line && stands_apart(line));
    return (tokens->of[NUMBER] == 0 || (tokens->first_kind == WORD && unlike)) &&
           is_heading(head, line);
}

/* Whether the rows from here on start with 0, 1, ... or, with more evidence, 1, 2, 3, ... */
static bool are_numbered(const struct line *row)
{
    size_t first = row->tokens.sizes[0], count = 0;
    while (row[count].tokens.first_kind == NUMBER && row[count].tokens.sizes[0] == first + count)
        count++;
    return !row[count].at.line && first <= 1 && count >= first + 2;
}

/* Whether a line names the columns of `row`, which starts with a label, as pandas and R write. */
static bool names_an_index(const struct head *head, const struct line *line, const struct line *row)
{
    const struct shape *own = &line->fields, *below = &row->fields;
    bool words = own->of[NUMBER] + own->of[SPOILT] == 0, told = head->choice == HEADER_YES;
    if (head->choice == HEADER_NO || head->records->chosen || (below->of[NUMBER] == 0 && !own->cut))
        return false;
    if (own->count > below->margin + 1 + head->records->problem->has_colours &&
        (below->count == own->count || own->cut) &&
        (own->margin == below->margin ? names_index(own->first.text)
                                      : own->margin == 1 && below->margin == 0))
        return words || own->counts_up || told;
    bool one_short = below->count == own->count + 1 && !own->cut;
    bool aligned = head->records->separator == ' ' && own->end == below->end &&
                   own->first.at.column > below->first.at.column + below->first.length;
    if (one_short && (aligned ? words || own->counts_up || told
                              : words && own->first.quoted && below->first.quoted))
        return true;
    return own->of[WORD] > 1 && ((one_short && words) || aligned) && are_numbered(row) &&
           (told || refuse(&head->records->stream, line->at,
                           "this line may be a title, or the column names for rows that start with "
                           "an index; say which with --header no or --header yes"));
}

/* A fish's names count even in a comment, where numpy.savetxt puts them, or between spaces. */
static void take_stray_names(const struct head *head, const struct line *line)
{
    struct columns columns = line->tokens.columns;
    if ((columns.count == 2 || columns.count == head->records->width) && columns.rank[COLOUR] &&
        columns.rank[VALUE] && !columns_choose(&columns, false))
        head->layout->columns = columns;
}

/* Finds a fish's columns. An index that has a name, or an empty one, is just another column. */
static void take_fish_names(const struct head *head, const struct line *names)
{
    struct layout *layout = head->layout;
    struct columns *columns = &layout->columns;
    *columns = names->fields.columns;
    layout->indexed &= !has_data_width(head, names);
    const char *wrong = columns_choose(columns, head->sample->fields.last_kind == WORD);
    if (wrong)
        refuse(&head->records->stream, names->at, "%s", wrong);
    else if (columns->count > ROLES)
        pass_over(head->records, names->at.line, "all columns but the colour and",
                  columns->value_name);
}

/* Passes titles and names, and returns the line after them. */
static const struct line *pass_titles(const struct head *head)
{
    struct layout *layout = head->layout;
    struct records *records = head->records;
    bool fish = records->problem->has_colours;
    const struct line *line = head->lines, *names = NULL;
    for (; line->at.line && line->tokens.count > 0 && !layout->indexed; line++) {
        /* pandas prints the name of an index on a line of its own. */
        bool own_line = line->at.column > 1 && line[1].tokens.count == 1 && line[1].tokens.of[WORD];
        layout->indexed = names_an_index(head, line, line + 1 + own_line);
        bool like_names =
            has_data_width(head, line) && line->fields.of[PUNCTUATION] < line->fields.count;
        bool title = fish ? is_fish_title(head, line) : is_grid_title(head, line);
        title &= !records->chosen || line->fields.of[NUMBER] < 2;
        if (like_names &&
            (names ? fish && names->fields.columns.rank[VALUE] &&
                         names->fields.columns.rank[COLOUR] && !line->tokens.columns.heading
                   : head->choice == HEADER_YES))
            title = !names;
        if (!layout->indexed && (is_pure(line) || !title))
            break;
        if (line == head->lines + MAX_TITLES)
            refuse(&records->stream, line->at, "no data yet, and the limit is %d titles",
                   MAX_TITLES);
        names = layout->indexed || like_names ? line : names;
        pass_over(records, line->at.line, names == line ? "the column names" : "a title", "");
        take_stray_names(head, line);
        line += layout->indexed && own_line;
    }
    layout->named = names != NULL;
    layout->named_apart =
        names && !layout->indexed && tells_more_than_order(names->fields.first.text);
    layout->names = names ? names->at : line->at;
    if (names && fish && line->at.line)
        take_fish_names(head, names);
    const struct position total = names && !fish && !records->chosen && names->fields.count > 1
                                      ? names->fields.total
                                      : (struct position){0};
    if (total.line && (records->separator != ' ' || total.column == names->fields.last.at.column))
        refuse(&records->stream, total, A_TOTAL_COLUMN);
    return line;
}

/* ---- Sizes ---- */

/* A packed row of a board has a cell for each byte. */
static size_t cell_count(const struct head *head, const struct line *line)
{
    size_t fields = line->fields.count - line->fields.margin;
    return head->records->problem->has_stars && fields == 1 ? line->tokens.first.length : fields;
}

/* Whether a line and the next are a size, and the third is a row, or all the rows, of that size. */
static bool has_size_on_two_lines(const struct head *head, const struct line *line)
{
    size_t cols = line[1].tokens.sizes[0], cells = cell_count(head, line + 2);
    return line[0].size_count == 1 && line[1].size_count == 1 && line[2].at.line &&
           (line[2].fields.cut || cells == cols || cells == line[0].tokens.sizes[0] * cols);
}

/* Sizes show by their shape, when the first lines could not be rows of one table; or are `told`. */
static enum arrangement find_sizes(const struct head *head, const struct line *data, bool told)
{
    const size_t *sizes = data->tokens.sizes;
    bool fish = head->records->problem->has_colours;
    if (data->size_count == 2) { /* which may have spaces over rows that have commas */
        bool evident =
            fish ? sizes[1] == 2 && data[1].tokens.first_kind == WORD && !head->layout->named
                 : data->fields.count != 2 || data[1].fields.count != 2 + data[1].fields.margin;
        bool fits = sizes[1] == 2 || sizes[0] * sizes[1] == 2 || head->records->separator == ' ';
        return (evident && data[1].at.line) || (told && fits) ? SIZED_ROWS : PLAIN_ROWS;
    }
    if (data->size_count == 0)
        return PLAIN_ROWS;
    if (fish)
        return data[1].size_count == 1 ? SIZED_CASES : SIZED_ROWS;
    bool sized = has_size_on_two_lines(head, data), counted = has_size_on_two_lines(head, data + 1);
    size_t third = cell_count(head, data + 2);
    if (data[1].size_count == 2 || (counted && cell_count(head, data + 3) != third))
        return SIZED_CASES;
    if (sized && (third != cell_count(head, data) || third != cell_count(head, data + 1) ||
                  (told && !(counted && sizes[0] == 1))))
        return SIZED_ROWS;
    return told && counted ? SIZED_CASES : PLAIN_ROWS;
}

/* Returns the number of the first line that is not skipped. */
static size_t find_table(struct head *head)
{
    struct records *records = head->records;
    struct layout *layout = head->layout;
    bool fish = records->problem->has_colours, delimited = records->separator != ' ';
    if (head->comment.at.line) {
        stream_return(&records->stream, head->comment.at);
        head->comment.tokens = head->comment.fields =
            peek_shape(records, delimited ? records->separator : ANY_SEPARATOR);
        if (fish && head->comment.tokens.count == 1)
            head->comment.tokens = peek_shape(records, ANY_SEPARATOR);
        take_stray_names(head, &head->comment);
        const struct shape *names = &head->comment.fields; /* two bare words, as savetxt has them */
        if (fish && delimited && names->count == 2 && head->comment.tokens.of[WORD] == 2 &&
            !strchr(names->first.text, ' ') && !strchr(names->last.text, ' ') &&
            columns_are_unknown(&names->columns))
            layout->columns.plain_count = 2;
        layout->indexed = !fish && (delimited || are_numbered(head->lines)) &&
                          head->comment.fields.count == records->width &&
                          names_an_index(head, &head->comment, head->lines);
    }
    const struct line *data = pass_titles(head);
    layout->margin = (fish && layout->named) || records->chosen ? 0 : data->fields.margin;
    if (layout->indexed)
        pass_over(records, data->at.line, "the first column, an index", "");
    if (layout->indexed || !data->at.line)
        return data->at.line ? data->at.line : data[-1].at.line + 1;
    /* Two words over two numbers between spaces may be a title over a size. */
    bool told = head->choice == HEADER_YES && layout->columns.count == ROLES &&
                !(layout->named && (delimited || !data->size_count || fish));
    if (head->choice != HEADER_NO && !records->chosen)
        layout->arrangement = find_sizes(head, data, told);
    if (layout->arrangement != PLAIN_ROWS)
        return data->at.line;
    layout->margin =
        told && data[1].at.line && !records->chosen ? data[1].fields.margin : layout->margin;
    layout->named |= told;
    if (told)
        pass_over(records, data->at.line, "the column names", "");
    return data->at.line + told;
}

/*
 * Makes the lines look as if they had only the chosen columns, since the others may hold anything.
 * But not under a size, which counts them all: there the cells are dropped after reading.
 */
static void choose_columns(struct head *head, const struct chosen_columns *chosen)
{
    struct records *records = head->records;
    struct layout trial = *head->layout, *layout = head->layout;
    head->layout = &trial, records->stream.peeking = true;
    find_table(head);
    head->layout = layout, records->stream.peeking = false;
    records->stream.source->notes.count = 0;
    if (trial.arrangement != PLAIN_ROWS)
        return;
    const size_t whole_width = head->sample->fields.count, margin = head->sample->fields.margin;
    const bool numbered = head->sample->fields.first_kind == NUMBER;
    records->chosen = chosen, records->stream.source->has_chosen = true;
    for (struct line *line = head->lines; line->at.line; line++) {
        stream_return(&records->stream, line->at);
        /* Between spaces, the words of a title are in no columns. */
        const bool is_title = records->separator == ' ' && line->fields.count < whole_width &&
                              !line->fields.cut && line->fields.of[NUMBER] < 2;
        const struct shape *own = &line->fields;
        layout->may_be_named |=
            line == head->lines && !is_title && own->count == whole_width &&
            !column_is_chosen(chosen, 1) &&
            (own->margin > margin ||
             (own->first_kind == WORD && (numbered || names_index(own->first.text))));
        line->fields = is_title ? (struct shape){0} : peek_shape(records, records->separator);
        line->tokens = line->fields.count > 0 ? line->fields : line->tokens;
    }
    if (head->sample->fields.count == 0)
        refuse(&records->stream, head->sample->at, "this row has none of the columns of --columns");
    records->width = head->sample->fields.cut ? SIZE_MAX : head->sample->fields.count;
}

void find_layout(struct records *records, const struct read_options *options, struct layout *layout)
{
    const struct position top = {1, 1, 0};
    struct stream *stream = &records->stream;
    struct head head = {records, layout, .choice = options->header};
    *layout = (struct layout){.columns = {ROLES, .place = {[VALUE] = 1}}};
    read_head(&head);
    if (!head.lines->at.line) {
        refuse(stream, top, "no data: the file is empty, or every line starts a comment");
    } else if (layout->arrangement == LISTS) {
        check_before_lists(records);
    } else {
        split_head(&head, options->decimal_mark == ',');
        if (options->columns.count > 0)
            choose_columns(&head, &options->columns);
        size_t first = find_table(&head);
        /* Now that a row's width is known, a comment on the way may prove to be in doubt. */
        for (stream_return(stream, top); find_row(records) && stream->line < first;)
            stream_next_line(stream);
        if (!stream_peek(stream))
            refuse(stream, head.lines->at, "no data: the file has only titles or names");
    }
    stream->sliding = true;
    layout->start = stream_position(stream);
}
