/* Reading and writing inputs. */
#ifndef IO_IO_H
#define IO_IO_H

#include "input.h"

enum header_choice { HEADER_GUESS, HEADER_YES, HEADER_NO };

/* All zero is the default. */
struct read_options {
    enum header_choice header;
    uint64_t scale; /* --scale, or 0 */
};

/* Reads a file of any supported form; "-" is standard input. */
bool input_read(const char *path, lode_problem problem, const struct read_options *options,
                struct input *input, struct error *error);

/* Writes .npy or text, by the extension, whole or not at all. input_read() reads it back. */
bool input_write(const char *path, const struct input *input, struct error *error);

#endif
