/* A source file, a student's or the teacher's, once it has been built around the harness. */
#ifndef GRADE_PROGRAM_H
#define GRADE_PROGRAM_H

#include "rubric.h"
#include "sandbox/sandbox.h"

enum variant {
    VARIANT_SANITIZED, /* AddressSanitizer and UndefinedBehaviorSanitizer */
    VARIANT_RACES,     /* ThreadSanitizer */
    VARIANT_FAST,
    CHECKED_VARIANTS,
    VARIANT_PROFILED = CHECKED_VARIANTS, /* the fast one, with its waits counted */
    VARIANT_COUNT
};

struct built_program {
    const struct rubric *rubric;
    const struct sandbox *sandbox;
    bool is_teachers;
    bool is_clang;
    bool has_threads; /* whether it can start any, in OpenMP, POSIX, C or C++ */
    bool has_tasks;   /* of OpenMP */
    struct path compiler;
    struct path race_compiler; /* empty while there is no VARIANT_RACES to trust */
    struct path folder;        /* empty until it is made */
};

/* As a path from the program's folder. */
const char *variant_file(enum variant variant);

/* One variant with the rubric's limits, for a team of this many threads, on any CPU. */
struct sandbox_spec program_spec(const struct built_program *program, enum variant variant,
                                 int threads);

/* Harmless on a zeroed program. */
void program_remove(struct built_program *program);

#endif
