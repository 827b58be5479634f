/* Running the input readers on a fuzzer's bytes. */
#ifndef TESTS_FUZZ_READER_H
#define TESTS_FUZZ_READER_H

#include "fuzz.h"
#include "io.h"

/* A file in memory, or a pipe, with a name that opens it. */
struct memory_file {
    int descriptor;
    char path[32];
};
struct memory_file memory_file_of(const uint8_t *data, size_t size, bool as_pipe);

/*
 * Reads the bytes as a problem. A refusal must name the file in one printable line. An accepted
 * input must come out the same from a pipe, and again after it is written as text.
 */
void check_reader(const uint8_t *data, size_t size, const struct problem *problem,
                  const struct read_options *options);

#endif
