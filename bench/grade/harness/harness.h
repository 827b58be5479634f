/*
 * The child's side of grading. This folder is compiled twice over: into lode, to serve the rungs,
 * and from a copy embedded in lode, around each submission. So it needs only libc and OpenMP.
 *
 * The child gets a socket and a file of shared memory. It says that it is ready, then answers one
 * request at a time. Nothing that it says is trusted: it does not know the answers, or keep the
 * time.
 */
#ifndef GRADE_HARNESS_H
#define GRADE_HARNESS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { HARNESS_SOCKET = 3, HARNESS_MEMORY = 4 };

/* The shared memory has two equal halves: cells or colours, and Fishing's values. */
enum { HARNESS_ARRAYS = 2 };

struct harness_request {
    uint64_t ticket; /* random, so that a reply cannot be sent ahead of its request */
    uint64_t rows;
    uint64_t cols;
    uint64_t offsets[HARNESS_ARRAYS];
    uint64_t threads;
    uint64_t describes_leak; /* AddressSanitizer is to print where what this call keeps came from */
    uint64_t is_sampled; /* the call is repeated under the sampler, which then prints its line */
};

enum harness_news {
    HARNESS_READY,
    HARNESS_NO_FUNCTION,
    HARNESS_ANSWER,
    HARNESS_SIGNAL, /* the value is its number */
    HARNESS_BEFORE_INPUT,
    HARNESS_AFTER_INPUT,
    HARNESS_WROTE_INPUT,
    HARNESS_BAD_ALIGNMENT,
    HARNESS_NO_MEMORY,
};

struct harness_reply {
    uint64_t ticket;
    int64_t value;
    uint32_t news;
    uint32_t slept;      /* whether the call gave up its CPU of its own accord */
    uint64_t heap_bytes; /* allocated and not freed, if a sanitizer counts them */
    double seconds;      /* inside the kernel, which is believed only of a rung */
};

typedef int64_t harness_kernel(const void *cells, const int32_t *values, size_t rows, size_t cols);

/* Serves until the socket closes, and returns the exit status. NULL reports a missing function. */
int lode_harness_serve(harness_kernel *kernel);

/* Around each call. The second returns a reply's `heap_bytes`. */
void lode_harness_watch_heap(bool describes_leak);
uint64_t lode_harness_count_heap(void);

/*
 * The sampler's line is this word, the count of calls and of their waits, and then each sample's
 * address, which is 0x1 for one in a library.
 */
#define HARNESS_PROFILE "lode-profile"
#define HARNESS_SAMPLED_SECONDS 1.5
void lode_harness_start_sampling(void);
void lode_harness_print_samples(long calls);

/* An input written out: rows of numbers, such as "1 2/3 4". A star reads as LITERAL_STAR. */
struct literal {
    int32_t *numbers; /* from malloc */
    size_t rows;
    size_t cols;
};

enum literal_form { LITERAL_GRID, LITERAL_FISH, LITERAL_BOARD };
enum { LITERAL_STAR = 255 };

/* Rows end at '/' or a line end. Returns NULL, or what is wrong; either way free `numbers`. */
const char *lode_harness_parse(const char *text, enum literal_form form, struct literal *literal);

#endif
