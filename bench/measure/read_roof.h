/*
 * The read roof: the fastest that some threads can merely read the bytes of an input.
 *
 * No one loop is fastest on every CPU and size, so a survey tries many ways once each. The best few
 * are then timed in turn between the repetitions of the kernels, and the fastest time stands.
 */
#ifndef MEASURE_READ_ROOF_H
#define MEASURE_READ_ROOF_H

#include "cpu.h"
#include "input.h"
#include "probes.h"

struct read_way {
    enum isa isa;
    const struct probes *probes; /* NULL for no way */
    int streams;
    enum prefetch prefetch;
    bool by_rows; /* streams are neighbouring rows, and threads share columns, as a sweep does */
    double bytes_per_second;
};

struct read_way read_way(enum isa isa, int streams, enum prefetch prefetch, bool by_rows);

enum { READ_FINALISTS = 3 };

struct read_survey {
    const struct input *input;
    int threads;
    struct read_way finalists[READ_FINALISTS];
    size_t turns;
};

/* Each timing lasts about `seconds`, or one pass. The caller has placed the threads. */
void read_survey_start(struct read_survey *survey, const struct input *input, int threads,
                       double seconds);

/* Times one of the finalists once more. */
void read_survey_sample(struct read_survey *survey, double seconds);

/* The fastest so far. */
struct read_way read_survey_best(const struct read_survey *survey);

/* One pass, for tests: the OR of every byte that was read. */
uint8_t read_input(const struct input *input, const struct read_way *way, int threads);

const struct probes *probes_of(enum isa isa);

#endif
