/* The reference's answers to one question, worked out once for all the kernels. */
#ifndef CHECK_ORACLE_H
#define CHECK_ORACLE_H

#include "cases.h"

/* A batch is made of four overlapping parts of one grid, which share a shape, and the whole. */
enum { BATCH_KINDS = 5 };
lode_grid batch_member(const lode_grid *grid, size_t kind);

/* All zero is an oracle that has not been asked. */
struct oracle {
    lode_solver *solver;
    const struct question *question;
    int64_t score;
    int64_t *line; /* Gold Mine's final line */
    size_t width;  /* its length */
    bool knows_batch;
    int64_t batch[BATCH_KINDS];
};

/* Fills in the score and the line. The question must outlive the answers. */
lode_status oracle_ask(struct oracle *oracle, const struct question *question);

/* Fills in `batch` for the last question. */
lode_status oracle_ask_batch(struct oracle *oracle);

void oracle_free(struct oracle *oracle);

#endif
