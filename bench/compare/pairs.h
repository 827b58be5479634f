/* The three kinds of comparison. Each adds its cases to an open gate and gives them verdicts. */
#ifndef COMPARE_PAIRS_H
#define COMPARE_PAIRS_H

#include "gate.h"

bool compare_lode_programs(struct gate *gate, struct error *error);
bool compare_benchmark_programs(struct gate *gate, struct error *error);
bool compare_result_files(struct gate *gate, struct error *error);

#endif
