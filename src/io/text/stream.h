/*
 * Decoding: a window that slides over a text, so that memory does not grow with it or its lines.
 *
 * Every line in the window, the last too, ends with '\n'. What word processors and web pages put
 * for spaces, minus signs and quotes arrives as ASCII. A control character fails the source.
 */
#ifndef IO_TEXT_STREAM_H
#define IO_TEXT_STREAM_H

#include "source.h"
#include "unicode.h"

enum { STREAM_PADDING = 32 }; /* so many zero bytes follow the window, and may be read */

struct position {
    size_t line, column; /* from 1 */
    size_t offset;
};

struct stream {
    struct byte_source *source;
    struct decoder decoder;
    char *buffer;
    const char *next, *end;
    size_t capacity;
    size_t dropped;          /* the offset of the buffer's first byte */
    size_t line, line_start; /* the line of `next`, and its offset */
    bool sliding;            /* until then the window keeps everything, for stream_return() */
    bool peeking;            /* this is a copy, which neither moves the window nor refuses */
    bool ended, mid_line;
    bool no_break_spaces; /* it has met one */
};

/*
 * Fails the source with FILE:LINE:COLUMN and a message, unless it has failed already, and is false.
 * The text then seems to end, so every stage winds up by itself, and the first cause is reported.
 */
__attribute__((format(printf, 3, 4))) bool refuse(struct stream *stream, struct position at,
                                                  const char *format, ...);
#define REFUSE_HERE(stream, ...) refuse(stream, stream_position(stream), __VA_ARGS__)

static inline bool stream_failed(const struct stream *stream)
{
    return *stream->source->failure.text;
}

/* Either way it is to be closed. */
bool stream_open(struct stream *stream, struct byte_source *source);
void stream_close(struct stream *stream);

/* Has `wanted` bytes in the window if that many remain, and returns how many there are. */
size_t stream_refill(struct stream *stream, size_t wanted);
static inline size_t stream_fill(struct stream *stream, size_t wanted)
{
    size_t held = (size_t)(stream->end - stream->next);
    return held >= wanted || stream->ended ? held : stream_refill(stream, wanted);
}

/* The next byte; 0 at the end of the text. */
static inline char stream_peek(struct stream *stream)
{
    stream_fill(stream, 1);
    return *stream->next;
}

static inline struct position stream_position(const struct stream *stream)
{
    size_t offset = stream->dropped + (size_t)(stream->next - stream->buffer);
    return (struct position){stream->line, offset - stream->line_start + 1, offset};
}

void stream_return(struct stream *stream, struct position to);

/* Goes past one byte, which may end a line; or past the end of the line. */
void stream_step(struct stream *stream);
void stream_next_line(struct stream *stream);

#endif
