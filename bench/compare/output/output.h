/* A finished comparison, written for people and for other programs. */
#ifndef OUTPUT_OUTPUT_H
#define OUTPUT_OUTPUT_H

#include "gate.h"

#include <stdio.h>

/*
 * All that there is to say of a case beside its figures, a line at a time: its note, its memory and
 * its functions. It returns whether there is a line of that `number`, from 0.
 */
struct detail {
    char text[512]; /* plain text */
};
bool case_detail(const struct gate_case *item, int number, struct detail *detail);

/* Errors of the stream stay in the stream. Only JSON can fail otherwise, for lack of memory. */
void gate_write_table(const struct gate *gate, FILE *stream);
void gate_write_markdown(const struct gate *gate, FILE *stream);
bool gate_write_json(const struct gate *gate, FILE *stream);
void gate_write_junit(const struct gate *gate, FILE *stream);

#endif
