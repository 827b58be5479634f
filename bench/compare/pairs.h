/* The three kinds of comparison. Each adds its cases to an open gate and gives them verdicts. */
#ifndef COMPARE_PAIRS_H
#define COMPARE_PAIRS_H

#include "gate.h"
#include "result_file.h"

bool compare_lode_programs(struct gate *gate, char *const programs[SIDES], struct error *error);

/* `listings` holds what each program printed for --benchmark_list_tests. */
bool compare_benchmark_programs(struct gate *gate, char *const programs[SIDES],
                                char *const listings[SIDES], struct error *error);

bool compare_result_files(struct gate *gate, struct error *error);

/* Whether a result, which may be NULL, holds a time. */
struct attempt result_attempt(const struct result_case *result);

/* The median time of a result that holds one. */
double result_seconds(struct result_case *result);

#endif
