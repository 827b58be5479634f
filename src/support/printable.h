/* Keeps text from a file, a program or a student from acting on a terminal, a log or XML. */
#ifndef SUPPORT_PRINTABLE_H
#define SUPPORT_PRINTABLE_H

/*
 * Replaces with '?' each byte of a control character, a direction override or invalid UTF-8, and
 * the first of anything that a CI system would take for a command.
 */
void make_printable(char *text);

/* Likewise, but tabs and line ends stay. */
void make_printable_lines(char *text);

/* Prints a message on standard error, made printable, and ends its line. */
__attribute__((format(printf, 1, 2))) void print_diagnostic(const char *format, ...);

#endif
