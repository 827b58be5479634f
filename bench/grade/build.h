/* Compiles a submission around the harness, in a folder of its own, and starts the result. */
#ifndef GRADE_BUILD_H
#define GRADE_BUILD_H

#include "contestant.h"
#include "grader.h"

enum variant { VARIANT_SANITIZED, VARIANT_FAST, VARIANT_COUNT };

struct build {
    const struct grader *grader;
    const struct submission *submission;
    bool is_cxx;
    struct path compiler;
    struct path folder;
};

/* Whether the name ends as a C or a C++ file's does. */
bool is_source_name(const char *name);

/* Sets the grade's compiler and any failure. Fails if the compiler cannot build any submission. */
bool build_submission(struct build *build, struct grade *grade, struct error *error);

/* A job with the rubric's limits, for a team of this many threads, on any CPU. */
struct job build_job(const struct build *build, enum variant variant, int threads);

void build_remove(struct build *build);

#endif
