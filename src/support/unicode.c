#include "unicode.h"

#include <errno.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

bool decoder_open(struct decoder *decoder, const char **bytes, const char *end)
{
    /* The mark of UTF-32LE starts with that of UTF-16LE, so it comes first. */
    static const struct {
        const char *bytes;
        size_t length;
        const char *encoding;
    } marks[] = {
        {"\xff\xfe\0\0", 4, "UTF-32LE"}, {"\0\0\xfe\xff", 4, "UTF-32BE"},
        {"\xff\xfe", 2, "UTF-16LE"},     {"\xfe\xff", 2, "UTF-16BE"},
        {"\xef\xbb\xbf", 3, "UTF-8"},    {"", 0, "UTF-8"},
    };
    size_t i = 0;
    while (marks[i].length > (size_t)(end - *bytes) ||
           memcmp(*bytes, marks[i].bytes, marks[i].length) != 0)
        i++;
    *bytes += marks[i].length;
    *decoder = (struct decoder){.encoding = marks[i].encoding};
    if (strcmp(decoder->encoding, "UTF-8") == 0)
        return true;
    iconv_t converter = iconv_open("UTF-8", decoder->encoding);
    decoder->converter = (intptr_t)converter == -1 ? NULL : converter;
    return decoder->converter != NULL;
}

void decoder_close(struct decoder *decoder)
{
    if (decoder->converter)
        iconv_close(decoder->converter);
}

/* Makes each CR LF and CR a \n, in place, and returns the new length. */
static size_t unify_line_ends(struct decoder *decoder, char *text, size_t length)
{
    const char *end = text + length;
    char *kept = text;
    for (const char *next = text; next < end;) {
        next += decoder->after_return && *next == '\n';
        const char *found = memchr(next, '\r', (size_t)(end - next));
        size_t run = (size_t)((found ? found : end) - next);
        memmove(kept, next, run);
        kept += run;
        next += run;
        decoder->after_return = found != NULL;
        if (found) {
            *kept++ = '\n';
            next++;
        }
    }
    return (size_t)(kept - text);
}

size_t decode(struct decoder *decoder, const char **bytes, const char *end, char *text, size_t room)
{
    size_t left = (size_t)(end - *bytes);
    char *written = text;
    if (decoder->converter) {
        size_t result = iconv(decoder->converter, (char **)bytes, &left, &written, &room);
        decoder->invalid = result == SIZE_MAX && errno == EILSEQ;
    } else {
        written = mempcpy(text, *bytes, left < room ? left : room);
        *bytes += written - text;
    }
    return unify_line_ends(decoder, text, (size_t)(written - text));
}

bool contents_decode(const char *label, struct contents *contents, struct error *error)
{
    const char *next = contents->text;
    const char *end = next + contents->length;
    size_t room = contents->length + contents->length / 2; /* two bytes may become three */
    struct contents decoded = {0};
    struct decoder decoder;
    if (decoder_open(&decoder, &next, end) && (decoded.text = malloc(room + 1))) {
        decoded.length = decode(&decoder, &next, end, decoded.text, room);
        decoded.text[decoded.length] = '\0';
    }
    bool good = decoded.text || FAIL(error, "cannot decode %s: %s", label, strerror(errno));
    if (good && next < end) {
        good = FAIL(error, "%s: byte %zu is not valid %s, or the file is cut short there", label,
                    (size_t)(next - contents->text) + 1, decoder.encoding);
        free(decoded.text);
    }
    decoder_close(&decoder);
    free(contents->text);
    *contents = good ? decoded : (struct contents){0};
    return good;
}

char *fold_name(const char *name, size_t length)
{
    utf8proc_uint8_t *folded = NULL;
    utf8proc_map((const utf8proc_uint8_t *)name, (utf8proc_ssize_t)length, &folded,
                 UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_CASEFOLD);
    return (char *)folded;
}
