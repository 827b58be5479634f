/* Keeps what a student wrote, or named a file, from acting on a terminal, shell or spreadsheet. */
#ifndef GRADE_QUOTING_H
#define GRADE_QUOTING_H

#include <stdio.h>

/* Leaves valid UTF-8 whose only control characters are tabs and line ends. The rest become '?'. */
void make_plain(char *text);

void put_shell_word(FILE *stream, const char *word);

/* One field on one line, which no spreadsheet takes for a formula. */
void put_csv_field(FILE *stream, const char *text);

#endif
