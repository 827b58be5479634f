/* The peak memory of a case: the largest resident size of its processes. */
#ifndef COMPARE_PEAKS_H
#define COMPARE_PEAKS_H

#include "gate.h"

/* Gives each case its peaks, and holds them to --memory-threshold. That fails if none has any. */
bool peaks_judge(struct gate *gate, struct error *error);

/* Such as "peak memory 1.5 MiB to 402 MiB (+26700%)", or "" if it has hardly moved. */
struct peaks_phrase {
    char text[192];
};
struct peaks_phrase peaks_describe(const struct gate_case *item);

#endif
