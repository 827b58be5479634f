/*
 * The reader of each kind of file. input_read() picks one by the first bytes, gives it an input
 * that is empty but for its problem, and frees that input if the reader fails.
 */
#ifndef IO_READERS_H
#define IO_READERS_H

#include "npy.h"
#include "source.h"

bool npy_read(struct byte_source *source, const struct read_options *options, struct input *input);
bool pgm_read(struct byte_source *source, struct input *input);
bool text_read(struct byte_source *source, const struct read_options *options, struct input *input);

/* Fills in a zeroed header, and checks that its array suits the problem and its limits. */
bool npy_read_header(struct byte_source *source, const struct problem *problem,
                     struct npy_header *header);

/* Whether the file starts like a PGM image or one of its relatives. */
bool is_netpbm(const uint8_t *bytes, size_t length);

#endif
