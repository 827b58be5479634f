/* Which run is faster, by how much, how surely and why, in sentences. */
#ifndef REPORT_SENTENCES_H
#define REPORT_SENTENCES_H

#include "standings.h"

struct report {
    struct runs runs; /* all of them, as on the command line */
    struct standings standings;
    const char *headline;
    struct phrases reasons;
    const char *basis; /* what the headline goes by */
    struct phrases doubts;
};

struct report report_of(struct runs runs);

/* The top of the page, for a terminal. */
void report_print(const struct report *report, FILE *stream);

#endif
