/*
 * The reader of each kind of file. input_read() picks one by the first bytes, gives it an input
 * that is empty but for its problem, and frees that input if the reader fails.
 */
#ifndef IO_READERS_H
#define IO_READERS_H

#include "io.h"
#include "source.h"

bool npy_read(struct source *source, const struct read_options *options, struct input *input,
              struct error *error);

/* Whether the file starts like a PGM image or one of its relatives. */
bool is_netpbm(const uint8_t *bytes, size_t length);
bool pgm_read(struct source *source, struct input *input, struct error *error);

bool text_read(struct source *source, const struct read_options *options, struct input *input,
               struct error *error);

#endif
