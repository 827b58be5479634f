/* The inputs that a submission gets, and the two ways of writing one down for --case. */
#ifndef GRADE_TEST_INPUT_H
#define GRADE_TEST_INPUT_H

#include "rubric.h"

#include <stdio.h>

/* As workload_generate(), within the rules of the assignment. */
bool test_input_make(const struct workload *workload, struct input *input, struct error *error);

/* From PATTERN:SIZE:SEED, or from rows such as "1 2/3 4". */
bool test_input_parse(const struct rubric *rubric, const char *text, struct input *input,
                      struct error *error);

/* Writes the rows, with `between` between them. */
void test_input_write(FILE *stream, const struct input *input, const char *between);

/* The reference's score, or on a `large` input that of the scalar kernel. */
bool test_input_score(const struct rubric *rubric, const struct input *input, bool large,
                      int64_t *score, struct error *error);

/* A number that a submission cannot predict. */
uint64_t secret_number(void);

#endif
