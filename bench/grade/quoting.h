/* Keeps what a student wrote, or named a file, from acting on a shell or a spreadsheet. */
#ifndef GRADE_QUOTING_H
#define GRADE_QUOTING_H

#include <stdio.h>

void put_shell_word(FILE *stream, const char *word);

/* One field on one line, which no spreadsheet takes for a formula. */
void put_csv_field(FILE *stream, const char *text);

#endif
