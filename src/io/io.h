/* Reading and writing inputs. docs/inputs.md describes the forms. */
#ifndef IO_IO_H
#define IO_IO_H

#include "chosen_columns.h"

enum header_choice { HEADER_GUESS, HEADER_YES, HEADER_NO };

/* All zero is the default. */
struct read_options {
    enum header_choice header;
    uint64_t scale;    /* --scale: a power of ten up to MAX_SCALE, or 0 */
    bool auto_scale;   /* --scale auto: the finest that fits, if the values need one */
    char decimal_mark; /* --decimal: '.' or ',', or 0 to work it out */
    struct chosen_columns columns;
    bool keeps_floats; /* those of a .npy file never become decimals */
    bool trusting;     /* cells are data even where they look like something else */
    /* Hears what was skipped, a sentence a call, after a good read. May be NULL.
     */
    void (*listener)(const char *note);
};

/* Any choice of columns settles a doubt about them. Other doubts take the choice of all. */
static inline bool trusts_columns(const struct read_options *options)
{
    return options->trusting || options->columns.count > 0;
}

/* Whether values that are no short decimals become floats, and not a reason to ask for a scale. */
static inline bool takes_floats(const struct problem *problem, const struct read_options *options)
{
    return problem_takes(problem, LODE_F64) && !options->scale && !options->auto_scale;
}

static inline bool trusts_all(const struct read_options *options)
{
    return options->trusting || (options->columns.count > 0 && chosen_tail(&options->columns) == 1);
}

enum { MAX_DECIMALS = 18, MAX_CASES = 1 << 24 };
#define MAX_SCALE UINT64_C(1000000000000000000)

/* Reads a file of any supported form; "-" is standard input. A failure leaves `input` zeroed. */
bool input_read(const char *path, const struct problem *problem, const struct read_options *options,
                struct input *input, struct error *error);

/* Writes .npy or text, by the extension, whole or not at all. input_read() reads it back. */
bool input_write(const char *path, const struct input *input, struct error *error);

/* Whether so many more bytes can be had. Linux grants more, and kills whoever touches them. */
bool fits_in_memory(size_t bytes);

/* Writes value / 10^decimals exactly, without trailing zeros, and returns `text`. */
enum { DECIMAL_TEXT = 32 };
char *format_decimal(char text[DECIMAL_TEXT], int64_t value, int decimals);

/* The same with no terminating zero. Returns the end. */
char *put_decimal(char text[DECIMAL_TEXT], int64_t value, int decimals);

/*
 * A score of cells of any type, and a cell. A float is the shortest decimal that reads back as the
 * same value of its type, or "inf" or "-inf".
 */
char *format_score(char text[DECIMAL_TEXT], int64_t score, lode_type type, int decimals);
char *format_cell(char text[DECIMAL_TEXT], double cell, lode_type type, int decimals);

#endif
