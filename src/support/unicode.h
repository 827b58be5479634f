/* Bytes as text, and names that match however they are spelt. */
#ifndef SUPPORT_UNICODE_H
#define SUPPORT_UNICODE_H

#include "contents.h"

#include <iconv.h>

/*
 * Turns a file's bytes into text whose lines end with \n, where they had CR LF or CR. After a byte
 * order mark, which is dropped, UTF-16 and UTF-32 become UTF-8. Without one the bytes stay as they
 * are, UTF-8 or not. Messages call the file `label`. After a failure there is nothing to free.
 */
bool contents_decode(const char *label, struct contents *contents, struct error *error);

/*
 * A name in lower case and composed form (NFC), from malloc, so that equal names have equal bytes.
 * NULL if it is not UTF-8, or when out of memory.
 */
char *fold_name(const char *name, size_t length);

/* ---- contents_decode(), a piece at a time ---- */

struct decoder {
    const char *encoding;
    iconv_t converter; /* NULL where the bytes stay as they are */
    bool after_return; /* so that CR LF is one line end across two pieces */
    bool invalid;      /* it has stopped at bytes that are no character */
};

enum { LONGEST_CHARACTER = 4 }; /* in any of the encodings, and of their marks */

/* Passes any mark at *bytes. False, with errno, if the C library cannot convert its encoding. */
bool decoder_open(struct decoder *decoder, const char **bytes, const char *end);
void decoder_close(struct decoder *decoder);

/* Takes as many whole characters as fit in `room` bytes of text, and returns the bytes written. */
size_t decode(struct decoder *decoder, const char **bytes, const char *end, char *text,
              size_t room);

#endif
