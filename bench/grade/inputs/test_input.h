/* The inputs that a submission gets, and two ways of writing one down for --case. */
#ifndef GRADE_TEST_INPUT_H
#define GRADE_TEST_INPUT_H

#include "rubric.h"

#include <stdio.h>

/*
 * A pattern as a teacher's rule needs it. In "inverted-slope-2" the small and the large values have
 * changed places, and a planted path moves two places at a step.
 */
struct pattern_name {
    char text[64];
};
struct pattern_name test_input_name(const char *pattern, bool inverted, size_t speed);

/* NULL if such a pattern is not planted. */
const char *test_input_hint(const struct workload *workload);

/* As workload_generate(), within the rules of the assignment, and with those patterns. */
bool test_input_make(const struct workload *workload, struct input *input, struct error *error);

/* Of one packed case. */
bool test_input_copy(const struct input *input, struct input *copy, struct error *error);

/* From PATTERN:SIZE:SEED, and from rows such as "1 2/3 4". */
bool test_input_parse_pattern(const struct rubric *rubric, const char *text, struct input *input,
                              struct error *error);
bool test_input_parse_rows(const struct rubric *rubric, const char *text, struct input *input,
                           struct error *error);

/* Writes the rows, with `between` between them. */
void test_input_write(FILE *stream, const struct input *input, const char *between);

/* A number that a submission cannot predict. */
uint64_t secret_number(void);

#endif
