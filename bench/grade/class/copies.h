/* Which submissions are the same as another, or as a published file. No grade depends on this. */
#ifndef GRADE_COPIES_H
#define GRADE_COPIES_H

#include "outline.h"
#include "teacher.h"

struct known_file {
    const char *name;
    struct outline outline;
    bool is_submission;
};

/* All zero but for its pool. */
struct copies {
    struct pool *pool;
    struct outline given; /* the starters' lines, which nobody is flagged for */
    struct known_file *files;
    size_t count;
};

/* Whether the text is that of the teacher's starter, or of one of lode's. */
bool is_untouched_starter(const char *text, const struct teacher *teacher);

/* Learns the starters, lode's kernels and examples, and the teacher's solutions. */
void copies_open(struct copies *copies, const struct teacher *teacher);

/* Appends a submission to the files. The name must last. */
void copies_add(struct copies *copies, const char *name, const struct code *source);

/* What one of the files is the same as, such as "bo.c (100%); lode's kernels/ladder/tiles.c (80%)",
 * or "". */
const char *copies_of(const struct copies *copies, size_t index);

#endif
