/* Keeps text from a file, a program or a student from acting on a terminal or an XML parser. */
#ifndef SUPPORT_PRINTABLE_H
#define SUPPORT_PRINTABLE_H

/* Replaces each byte of a control character, a direction override or invalid UTF-8 with '?'. */
void make_printable(char *text);

/* Likewise, but tabs and line ends stay. */
void make_printable_lines(char *text);

#endif
