/*
 * The text reader, in stages that each use only those before:
 *
 *     decode      stream.c keeps a window of plain text
 *     split       records.c cuts lines and fields from it, and words.c says what one of those is
 *     recognise   layout.c reads the first lines, and code.c what stands around lists
 *     convert     table.c or lists.c walks the data, and hands fields to values.c and colours.c,
 *                 while digits.c races through the plainest
 *     doubt       doubts.c refuses a whole that may be something else than it was read as
 *
 * One rule holds throughout. A line or a cell is data, or it is recognised as something else and
 * noted as skipped, or it is an error.
 */
#include "values.h"

#include "readers.h"

#include <string.h>

/* The window still holds all that comes before the data. */
static void heed_titles(struct values *values)
{
    const struct stream *stream = values->stream;
    const char *text = stream->buffer;
    for (size_t line = 1; text < stream->next; line++) {
        const char *end = strchrnul(text, '\n');
        end = end < stream->next ? end : stream->next;
        heed(values, text, (size_t)(end - text), (struct position){line, 1, 0});
        text = end + 1;
    }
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
    check_doubts(values);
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
        heed_titles(&values);
        if (columns_are_unknown(&values.layout.columns))
            values.unknown_names = values.layout.names;
        (values.layout.arrangement == LISTS ? read_lists : read_table)(&values);
        good = finish(&values, source);
    }
    stream_close(&records.stream);
    store_free(&values.store);
    colours_free(&values.colours);
    return good;
}
