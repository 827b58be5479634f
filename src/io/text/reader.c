/*
 * The text reader, in stages that each use only those before:
 *
 *     decode      stream.c keeps a window of plain text
 *     split       records.c cuts lines and fields from it, and words.c says what one of those is
 *     recognise   layout.c reads the first lines, and code.c what stands around lists
 *     convert     table.c or lists.c walks the data, and hands fields to values.c and colours.c,
 *                 while digits.c races through the plainest
 *
 * One rule holds throughout. A line or a cell is data, or it is recognised as something else and
 * noted as set aside, or it is an error.
 */
#include "values.h"

#include "ambiguity.h"
#include "readers.h"

/* Some first rows show only at the end that they would also have fitted as a header. */
static void check_first_row(const struct values *values)
{
    const struct layout *layout = &values->layout;
    const struct input *input = values->input;
    bool delimited = values->records->separator != ' ';
    /* A packed row, or a fish whose colour got a new number, was not written as it is stored. */
    bool as_written = input->colours ? values->colours.numbered &&
                                           values->colours.known[0].number == input->colours[0][0]
                                     : !values->packed || input->grids->cols == 1;
    if (!as_written || layout->indexed || (layout->named && delimited))
        return;
    bool size = !(input->colours && layout->named) && may_start_with_size(input);
    if (size || (delimited && may_start_with_names(input)))
        refuse(values->stream, layout->start,
               "this line may be data or %s; say which with --header no or --header yes",
               size ? "a size header, which fits the rest"
                    : "the column names 0, 1, ... that pandas writes");
}

static bool finish(struct values *values, struct byte_source *source)
{
    struct store *store = &values->store;
    check_spellings(values);
    source->advice = store_advice(store);
    if (stream_failed(values->stream) || store->needs_scale)
        return false;
    colours_renumber(&values->colours, store->colours.bytes, store->colours.count);
    if (!store_finish(store, values->options->scale, values->input))
        return REFUSE_HERE(values->stream, "not enough memory for so many fish");
    source->is_table = values->layout.arrangement == PLAIN_ROWS;
    if (source->is_table && values->options->header == HEADER_GUESS)
        check_first_row(values);
    return !stream_failed(values->stream);
}

bool text_read(struct byte_source *source, const struct read_options *options, struct input *input)
{
    const struct problem *problem = input->problem;
    struct records records = {.problem = problem};
    struct values values = {&records,
                            &records.stream,
                            problem,
                            options,
                            input,
                            .store = store_empty(problem, 0),
                            .most_rows = row_limit(problem),
                            .decimal_mark = options->decimal_mark};
    bool good = stream_open(&records.stream, source);
    if (good) {
        find_layout(&records, options, &values.layout);
        (values.layout.arrangement == LISTS ? read_lists : read_table)(&values);
        good = finish(&values, source);
    }
    stream_close(&records.stream);
    store_free(&values.store);
    colours_free(&values.colours);
    return good;
}
