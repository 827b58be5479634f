/* From an entry of a class's folder, as Moodle or Canvas leaves it, to the file that holds the
 * kernel. */
#ifndef GRADE_ENTRY_H
#define GRADE_ENTRY_H

#include "grade.h"

/*
 * Reads the grade's source from a file, a folder or an archive, or else sets its failure. False
 * only if the grader itself failed.
 */
bool entry_read(const char *path, struct grade *grade, struct error *error);

#endif
