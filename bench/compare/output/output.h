/* A finished comparison, written for people and for other programs. */
#ifndef OUTPUT_OUTPUT_H
#define OUTPUT_OUTPUT_H

#include "gate.h"

#include <stdio.h>

/* Errors of the stream stay in the stream. Only JSON can fail otherwise, for lack of memory. */
void gate_write_table(const struct gate *gate, FILE *stream);
void gate_write_markdown(const struct gate *gate, FILE *stream);
bool gate_write_json(const struct gate *gate, FILE *stream);
void gate_write_junit(const struct gate *gate, FILE *stream);

#endif
