#include "layout.h"

#include "code.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    MAX_TITLES = 100,
    HEAD_LINES = MAX_TITLES + 4, /* a count, a size on two lines, and a row */
    ENOUGH_ROWS = 4,
};

/* A line that is neither blank nor a comment. The one after the last is all zero. */
struct line {
    struct position at;
    struct shape tokens; /* between separators of any kind */
    struct shape fields; /* between those of the file */
    bool data_width;     /* it has as many fields as the sample */
    size_t size_count;   /* 1 or 2 if it could be so many sizes */
};

struct head {
    struct records *records;
    struct layout *layout;
    enum header_choice choice;
    bool fish, stars;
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
    return tokens->of[NUMBER] <= tokens->of[WORD] ||
           (tokens->first_kind == WORD && tokens->of[NUMBER] <= 2);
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
        *line = (struct line){.at = stream_position(stream),
                              .tokens = peek_shape(records, ANY_SEPARATOR)};
        const struct shape *tokens = &line->tokens;
        size_t length = tokens->count > 0 ? tokens->end - line->at.column : 0;
        if (only_prose && find_list(records, length)) {
            size_t before = stream_position(stream).offset - line->at.offset;
            head->layout->declared_table = memmem(stream->next - before, before, "][", 2) != NULL;
            head->layout->arrangement = LISTS;
            return;
        }
        only_prose &= is_prose(tokens);
        rows += is_pure(line) && tokens->count > 1;
        /* Nothing is gained by holding a long row, unless it may be the names 0, 1, 2, ... */
        if (tokens->cut && tokens->of[NUMBER] > tokens->count / 3 && !tokens->counts_up)
            return;
        stream_next_line(stream);
    }
}

/* The sample is the last line that is most like data. A file has the strongest separator of those.
 */
static void split_head(struct head *head, bool decimal_comma)
{
    int best = 0;
    for (const struct line *line = head->lines; line->at.line; line++) {
        int merit = line->tokens.of[NUMBER] > 0;
        merit += head->fish ? merit && line->tokens.count > 1 : is_pure(line);
        head->sample = merit >= best ? line : head->sample;
        best = merit >= best ? merit : best;
    }
    bool semicolons = false, tabs = false, commas = false;
    for (const struct line *line = head->lines; line->at.line; line++) {
        const struct shape *tokens = &line->tokens;
        bool fish =
            head->fish && tokens->of[NUMBER] && line + 1 == head->sample && line > head->lines;
        if (line == head->sample || is_pure(line) || fish) {
            semicolons |= tokens->semicolons;
            tabs |= tokens->tabs;
            commas |= decimal_comma ? tokens->quoted_commas : tokens->commas;
        }
    }
    struct records *records = head->records;
    records->separator = semicolons ? ';' : tabs ? '\t' : commas ? ',' : ' ';
    for (struct line *line = head->lines; line->at.line; line++) {
        stream_return(&records->stream, line->at);
        line->fields = peek_shape(records, records->separator);
        /* A size has no empty cell in it. Where commas do not separate, 2,5 is one number. */
        if (line->fields.count <= line->tokens.count &&
            !((semicolons || tabs) && line->tokens.commas))
            line->size_count = line->tokens.size_count;
    }
    const struct shape *sample = &head->sample->fields;
    records->width = sample->cut ? SIZE_MAX : sample->count;
    for (struct line *line = head->lines; line->at.line; line++)
        line->data_width = line->fields.count == sample->count || (line->fields.cut && sample->cut);
}

/* ---- Titles, names and an index ---- */

static bool is_grid_title(const struct head *head, const struct line *line)
{
    const struct shape *tokens = &line->tokens, *fields = &line->fields;
    if (head->stars && line->data_width && fields->count == 1) {
        /* One word over packed rows is a spoilt row if it is as long as they are, or mostly
         * squares. */
        size_t squares = 0, length = fields->first.length;
        for (const char *next = fields->first.text; *next; next++)
            squares += is_one_of(*next, "0123456789*");
        return tokens->count > 1 || squares == 0 ||
               (length != head->sample->fields.first.length &&
                2 * squares <= strlen(fields->first.text));
    }
    if (line->data_width)
        return fields->of[NUMBER] + fields->of[SPOILT] == 0 && fields->of[WORD] > 0;
    if (fields->of[NUMBER] == 0 && (fields->of[SPOILT] == 0 || tokens->of[NUMBER] == 0))
        return tokens->count > 0;
    bool labelled_row = tokens->of[WORD] == 1 && tokens->of[NUMBER] > 1 &&
                        tokens->of[NUMBER] == head->sample->tokens.count;
    return !labelled_row && is_prose(tokens);
}

/* Whether a line has a gap, a count or another title between it and the rows. */
static bool stands_apart(const struct line *line)
{
    bool gap = line[1].at.line > line->at.line + 1 && line[2].at.line <= line[1].at.line + 1;
    return gap || line[1].tokens.of[NUMBER] == 0 || line[1].size_count == 1;
}

/* Whether words with no number could be a fish whose value is spoilt, as in "pink ?". */
static bool may_be_fish(const struct head *head, const struct line *line)
{
    const struct shape *tokens = &line->tokens;
    const char *first = tokens->first.text, *last = tokens->last.text;
    size_t length = strlen(last);
    if (tokens->heading || tokens->first_kind != WORD ||
        head->sample->tokens.first_kind == NUMBER || head->choice == HEADER_YES)
        return false;
    for (const struct line *below = line + 1; below->at.line; below++) {
        if (below->tokens.of[NUMBER] > 0 && strcasecmp(below->tokens.first.text, first) == 0)
            return true;
    }
    bool series = strlen(first) == length && strncmp(first, last, length - 1) == 0 &&
                  first[length - 1] + 1 == last[length - 1]; /* such as x, y or V1, V2 */
    bool is_short =
        line->data_width || tokens->count <= 2 || (tokens->count == 3 && tokens->of[NUMBER]);
    return (is_short && is_listed(first, strlen(first), "red|green|blue|yellow|black|white|")) ||
           (is_short && !series && last[length - 1] != ':' && !stands_apart(line));
}

static bool is_fish_title(const struct head *head, const struct line *line)
{
    const struct shape *tokens = &line->tokens;
    if (tokens->count == 0 || may_be_fish(head, line))
        return false;
    if (line->data_width)
        return line->fields.of[NUMBER] + line->fields.of[SPOILT] == 0 &&
               tokens->last_kind != NUMBER;
    /* "Fishing trip 2024" could be a fish whose colour has two words, unless it is unlike one. */
    bool unlike = tokens->last_kind != NUMBER || is_pure(head->sample) ||
                  (line->fields.count == 1 && tokens->count > 2) ||
                  (line[1].at.line && stands_apart(line));
    return tokens->of[NUMBER] == 0 || (tokens->first_kind == WORD && unlike);
}

/* Whether the rows from here on start with 0, 1, ... or, with more evidence, 1, 2, 3, ... */
static bool are_numbered(const struct line *row)
{
    size_t first = row->tokens.sizes[0], count = 0;
    for (; row->at.line; row++, count++) {
        if (row->tokens.first_kind != NUMBER || row->tokens.sizes[0] != first + count)
            return false;
    }
    return first <= 1 && count >= first + 2;
}

enum labels { NO_LABELS, NAMED_LABELS, UNNAMED_LABELS, DOUBTFUL_LABELS };

/* Whether the line names columns that follow an index column, as pandas and R write them. */
static enum labels labels_under(const struct head *head, const struct line *line,
                                const struct line *row)
{
    const struct shape *own = &line->fields, *below = &row->fields;
    bool words = own->of[NUMBER] + own->of[SPOILT] == 0, told = head->choice == HEADER_YES;
    if (head->choice == HEADER_NO || own->count == 0 ||
        (row->at.line ? below->margin || !below->of[NUMBER] : !own->cut))
        return NO_LABELS;
    if ((own->margin == 1 || (own->margin == 0 && names_index(own->first.text))) &&
        own->count > 1U + head->fish && (below->count == own->count || own->cut))
        return words || own->counts_up || told ? NAMED_LABELS : NO_LABELS;
    bool one_short = below->count == own->count + 1 && !own->cut;
    bool aligned = head->records->separator == ' ' && own->end == below->end &&
                   own->first.at.column > below->first.at.column + below->first.length;
    if (one_short && ((words && own->first.quoted && below->first.quoted) ||
                      (aligned && (words || own->counts_up || told))))
        return UNNAMED_LABELS;
    if (((one_short && words) || (aligned && own->of[WORD])) && are_numbered(row))
        return told ? UNNAMED_LABELS : DOUBTFUL_LABELS;
    return NO_LABELS;
}

/* Reads a line's names, after the first `skipped`. With `chosen` it notes those that are not. */
static struct columns read_names(struct head *head, const struct line *line, char separator,
                                 size_t skipped, const struct columns *chosen)
{
    struct records *records = head->records;
    struct columns columns = {0}, up_to_last = {0};
    char usual = records->separator;
    records->separator = separator;
    stream_return(&records->stream, line->at);
    for (struct field name; !at_line_end(records) && read_field(records, &name);) {
        if (skipped > 0 && skipped--)
            continue;
        if (chosen && name.length && columns.count != chosen->place[COLOUR] &&
            columns.count != chosen->place[VALUE])
            pass_over(records, line->at.line, "the column", name.text);
        columns_add(&columns, name.text);
        up_to_last = name.length > 0 ? columns : up_to_last;
    }
    records->separator = usual;
    return up_to_last;
}

/* Names count even in a comment, where numpy.savetxt puts them, or with another separator. */
static void take_stray_names(struct head *head, const struct line *line)
{
    const struct shape *tokens = &line->tokens;
    char separator = tokens->semicolons ? ';' : tokens->commas ? ',' : ' ';
    if (!head->fish) {
        head->layout->indexed =
            line == &head->comment && head->records->separator != ' ' &&
            head->choice != HEADER_NO && tokens->count > 1 &&
            tokens->of[WORD] == head->records->width && tokens->count == tokens->of[WORD] &&
            (separator != ' ' || tokens->tabs) && names_index(tokens->first.text);
        return;
    }
    struct columns columns = read_names(head, line, separator, 0, NULL);
    if ((columns.count == 2 || columns.count == head->records->width) && columns.rank[COLOUR] &&
        columns.rank[VALUE] && !columns_choose(&columns))
        head->layout->columns = columns;
}

/* Finds a fish's columns by the names in a line, after the first `skipped`. */
static bool take_fish_names(struct head *head, const struct line *line, size_t skipped)
{
    struct columns *columns = &head->layout->columns;
    char separator = head->records->separator;
    *columns = read_names(head, line, separator, skipped, NULL);
    const char *wrong = columns_choose(columns);
    if (wrong)
        return FAIL_AT(&head->records->stream, line->at, "%s", wrong);
    /* Under unknown names, a column of words can only be the colours. */
    if (!columns->rank[COLOUR] && !columns->rank[VALUE] && head->sample->fields.last_kind == WORD) {
        columns->place[COLOUR] = columns->place[VALUE];
        columns->place[VALUE] = columns->count == 2 ? 0 : columns->plain[0];
    }
    read_names(head, line, separator, skipped, columns);
    return true;
}

/* Passes titles and names, and gives the line after them. */
static bool pass_titles(struct head *head, const struct line **data)
{
    struct layout *layout = head->layout;
    struct stream *stream = &head->records->stream;
    const struct line *line = head->lines, *names = NULL;
    enum labels labels = NO_LABELS;
    for (; line->at.line && !labels; line++) {
        /* pandas prints the name of an index on a line of its own. */
        bool own_line = head->records->separator == ' ' && line->at.column > 1 &&
                        line[1].tokens.count == 1 && line[1].tokens.of[WORD];
        labels = labels_under(head, line, line + 1 + own_line);
        bool told = head->choice == HEADER_YES && !names && line->data_width;
        bool title = head->fish ? is_fish_title(head, line) : is_grid_title(head, line);
        if (head->fish && names && names->tokens.heading && line->data_width &&
            !line->tokens.heading)
            title = line->tokens.of[PUNCTUATION] == line->tokens.count;
        if (!labels && (is_pure(line) || !(title || told)))
            break;
        if (line == head->lines + MAX_TITLES)
            return FAIL_AT(stream, line->at, "no data yet, and the limit is %d title lines",
                           MAX_TITLES);
        if (labels == DOUBTFUL_LABELS)
            return FAIL_AT(stream, line->at,
                           "this line may be a title, or name the columns after the "
                           "row numbers in the first; say which with --header no or --header yes");
        bool is_names =
            labels || (line->data_width && line->fields.of[PUNCTUATION] < line->fields.count);
        pass_over(head->records, line->at.line, is_names ? "the column names" : "a title", "");
        if (is_names)
            names = line;
        else if (head->fish)
            take_stray_names(head, line);
        line += labels && own_line;
    }
    layout->named = names != NULL;
    layout->indexed = labels || (layout->indexed && !names);
    if (layout->indexed)
        pass_over(head->records, line->at.line ? line->at.line : line[-1].at.line + 1,
                  "the first column, an index", "");
    if (names && !head->fish && names->fields.count > 1 && names_total(names->fields.last.text))
        return FAIL_AT(stream, names->fields.last.at,
                       "this column is a total, not cells; remove it");
    size_t skipped = !names ? 0 : labels == NAMED_LABELS ? 1 : names->fields.margin;
    *data = line;
    return !names || !head->fish || !line->at.line || take_fish_names(head, names, skipped);
}

/* ---- Sizes ---- */

/* A packed row of a board has a cell for each byte. */
static size_t cell_count(const struct head *head, const struct line *line)
{
    size_t fields = line->fields.count - line->fields.margin;
    return head->stars && fields == 1 ? line->tokens.first.length : fields;
}

/* Whether a line and the next are a size, and the third is a row, or all the rows, of that size. */
static bool has_size_on_two_lines(const struct head *head, const struct line *line)
{
    if (line[0].size_count != 1 || line[1].size_count != 1 || !line[2].at.line)
        return false;
    size_t cols = line[1].tokens.sizes[0], cells = cell_count(head, line + 2);
    return line[2].fields.cut || cells == cols || cells == line[0].tokens.sizes[0] * cols;
}

/* A header that shows by its shape: the first lines of data could not be rows of one table. */
static enum arrangement evident_sizes(const struct head *head, const struct line *data)
{
    if (head->fish && data->size_count == 1)
        return data[1].size_count == 1 ? SIZED_CASES : SIZED_ROWS;
    /* A size may have spaces over rows that have commas. */
    if (data->size_count == 2 && data[1].at.line &&
        (head->fish ? data->tokens.sizes[1] == 2 && data[1].tokens.first_kind == WORD &&
                          !head->layout->named
                    : data->fields.count != 2 || data[1].fields.count - data[1].fields.margin != 2))
        return SIZED_ROWS;
    if (data->size_count != 1)
        return PLAIN_ROWS;
    if (data[1].size_count == 2 || (has_size_on_two_lines(head, data + 1) &&
                                    cell_count(head, data + 3) != cell_count(head, data + 2)))
        return SIZED_CASES;
    bool sized = has_size_on_two_lines(head, data) &&
                 (cell_count(head, data + 2) != cell_count(head, data) ||
                  cell_count(head, data + 2) != cell_count(head, data + 1));
    return sized ? SIZED_ROWS : PLAIN_ROWS;
}

/* Under --header yes: the size that the lines can be, or PLAIN_ROWS if they start with names. */
static enum arrangement declared_sizes(const struct head *head, const struct line *data)
{
    const size_t *sizes = data->tokens.sizes;
    if (data->size_count == 2) {
        bool fits = sizes[1] == 2 || sizes[0] * sizes[1] == 2;
        return fits || head->records->separator == ' ' ? SIZED_ROWS : PLAIN_ROWS;
    }
    bool counted = data->size_count == 1 && has_size_on_two_lines(head, data + 1);
    if (has_size_on_two_lines(head, data) && !(counted && sizes[0] == 1))
        return SIZED_ROWS;
    return counted ? SIZED_CASES : PLAIN_ROWS;
}

/* Finds any sizes and the margin, and gives the number of the first line that is not passed. */
static size_t find_sizes(const struct head *head, const struct line *data)
{
    struct layout *layout = head->layout;
    if (layout->indexed || !data->at.line)
        return data->at.line ? data->at.line : data[-1].at.line + 1;
    if (head->choice != HEADER_NO)
        layout->arrangement = evident_sizes(head, data);
    /* Two words over two numbers between spaces may be a title over a size. */
    bool settled =
        layout->named && (head->records->separator != ' ' || !data->size_count || head->fish);
    bool declared = layout->arrangement == PLAIN_ROWS && head->choice == HEADER_YES && !settled;
    if (declared)
        layout->arrangement = declared_sizes(head, data);
    if (layout->arrangement != PLAIN_ROWS)
        return data->at.line;
    layout->margin = data[declared && data[1].at.line].fields.margin;
    layout->named |= declared;
    if (declared)
        pass_over(head->records, data->at.line, "the column names", "");
    return data->at.line + declared;
}

static bool find_table(struct head *head, bool decimal_comma)
{
    struct records *records = head->records;
    struct stream *stream = &records->stream;
    struct position top = {1, 1, 0};
    if (!head->lines->at.line)
        return FAIL_AT(stream, top, "no data: the file is empty, or every line starts a comment");
    split_head(head, decimal_comma);
    if (head->comment.at.line) {
        stream_return(stream, head->comment.at);
        head->comment.tokens = peek_shape(records, ANY_SEPARATOR);
        take_stray_names(head, &head->comment);
    }
    const struct line *data = NULL;
    if (!pass_titles(head, &data))
        return false;
    size_t first = find_sizes(head, data);
    /* Now that a row's width is known, the comments on the way may prove to be in doubt. */
    stream_return(stream, top);
    stream->hold = NO_HOLD;
    for (; find_row(records); stream_next_line(stream)) {
        if (stream->line >= first)
            return true;
    }
    return FAIL_AT(stream, head->lines->at, "no data: the file has titles or names, but no %s",
                   head->fish    ? "fish"
                   : head->stars ? "rows of digits and stars"
                                 : "numbers");
}

bool find_layout(struct records *records, const struct read_options *options, struct layout *layout)
{
    *layout = (struct layout){.columns = {.count = 2, .place = {[VALUE] = 1}}};
    struct head *head = calloc(1, sizeof *head);
    if (!head)
        return FAIL_HERE(&records->stream, "not enough memory to read on");
    head->records = records;
    head->layout = layout;
    head->choice = options->header;
    head->fish = records->problem->has_colours;
    head->stars = records->problem->has_stars;
    read_head(head);
    bool good = layout->arrangement == LISTS ? check_before_lists(records)
                                             : find_table(head, options->decimal_mark == ',');
    for (const struct line *line = head->lines; layout->arrangement == LISTS && line[1].at.line;
         line++)
        pass_over(records, line->at.line, "text before the lists", "");
    records->stream.hold = NO_HOLD;
    layout->start = stream_position(&records->stream);
    free(head);
    return good;
}
