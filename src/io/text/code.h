/*
 * Recognising lists in source code: where they start, and that the code around them only declares
 * them. lode runs no code, so a call, a method or an operator that could change them is refused.
 */
#ifndef IO_TEXT_CODE_H
#define IO_TEXT_CODE_H

#include "records.h"

#define OPENERS "[{("
#define CLOSERS "]})"

/* Whether the bracket that comes next has a key and a colon after it. */
bool at_object(struct records *records);

/* Moves to the bracket, if the data's outermost list opens in the next `length` bytes. */
bool find_list(struct records *records, size_t length);

/* At the first list, with all before it in the window. */
void check_before_lists(struct records *records);

/* Passes the start of a call that only holds the list after it, as in {'grid': array([...])}. */
bool enter_call(struct stream *stream);

/* Passes the end of that call, with any dtype. */
void leave_call(struct records *records);

/* The last list closed on `line`, and `attached` says that no comma has followed it. */
void check_after_lists(struct records *records, size_t line, bool attached);

#endif
