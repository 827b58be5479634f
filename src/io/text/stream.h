/*
 * A window that slides over a text file, so that memory does not grow with the file or its lines.
 *
 * Whatever the encoding, the window holds UTF-8 in which every line, the last too, ends with '\n'.
 * What word processors and web pages put for spaces, minus signs and quotes arrives as ASCII.
 */
#ifndef IO_TEXT_STREAM_H
#define IO_TEXT_STREAM_H

#include "source.h"

/* So many zero bytes follow the window, and may be read. A zero in the file arrives as CONTROL. */
enum { STREAM_PADDING = 32, CONTROL = 1 };

enum encoding { ENCODING_UTF8, ENCODING_UTF16_LITTLE, ENCODING_UTF16_BIG };

struct stream {
    struct byte_source *source;
    enum encoding encoding;
    char *buffer;
    size_t capacity;
    const char *next, *end;
    size_t dropped;    /* the bytes that have left the window */
    size_t line;       /* of `next`, from 1 */
    size_t line_start; /* counted like `dropped` */
    char last;         /* the byte decoded last */
    bool after_return; /* so that CR LF is one line end */
    bool ended;
};

struct position {
    size_t line, column;
};

/* False when out of memory. */
bool stream_open(struct stream *stream, struct byte_source *source);
void stream_close(struct stream *stream);

/* Has `wanted` bytes in the window if that many remain, and returns how many there are. */
size_t stream_refill(struct stream *stream, size_t wanted);
static inline size_t stream_fill(struct stream *stream, size_t wanted)
{
    size_t held = (size_t)(stream->end - stream->next);
    return held >= wanted || stream->ended ? held : stream_refill(stream, wanted);
}

/* Goes past the end of the current line. */
void stream_next_line(struct stream *stream);

/* Goes on by bytes that are in the window, counting their lines. */
void stream_skip(struct stream *stream, size_t bytes);

/* The next byte; 0 at the end of the text. */
static inline char stream_peek(struct stream *stream)
{
    stream_fill(stream, 1);
    return *stream->next;
}

static inline struct position stream_position(const struct stream *stream)
{
    size_t offset = stream->dropped + (size_t)(stream->next - stream->buffer);
    return (struct position){stream->line, offset - stream->line_start + 1};
}

/* Puts FILE:LINE:COLUMN before the source's message. */
void locate_error(const struct byte_source *source, struct position at);

/* Reads the character at `bytes`, and returns its length. What is not UTF-8 is taken as Latin-1. */
size_t utf8_read(const uint8_t *bytes, size_t length, uint32_t *code);

/* Writes one to four bytes, and returns how many. */
size_t utf8_write(char *bytes, uint32_t code);

#endif
