/* What a job can see from inside bubblewrap. */
#ifndef GRADE_MOUNTS_H
#define GRADE_MOUNTS_H

#include "word_list.h"

/*
 * Adds the arguments that show the system's and the compiler's programs, libraries and headers,
 * and the job's own folder. The compiler and the folder may be NULL.
 */
void mounts_add(struct word_list *argv, const char *compiler, const char *folder, bool writable);

#endif
