/*
 * Comparing revisions of the git repository that the process is in.
 *
 *     revisions_open(&revisions, &asked, &gate_options, error);
 *     revisions_compare(&revisions, revisions.ends, &gate, error);
 *     revisions_close(&revisions);
 */
#ifndef REVISIONS_REVISIONS_H
#define REVISIONS_REVISIONS_H

#include "builder.h"
#include "gate.h"

struct revision_options {
    const char *build; /* NULL builds lode */
    const char *benchmark;
    const char *keep; /* or NULL */
    bool uncommitted, bisect;
};

struct revisions {
    struct builder builder;
    struct gate_options options; /* for each comparison, which adds the paths */
    const struct build *ends[SIDES];
};

/*
 * Finds and builds the two revisions that the gate's `paths` name. It opens the temporary folder.
 * It needs revisions_close() even if it fails.
 */
bool revisions_open(struct revisions *revisions, const struct revision_options *asked,
                    const struct gate_options *options, struct error *error);

/* Takes two that are built. The gate needs gate_free() even after a failure. */
bool revisions_compare(struct revisions *revisions, const struct build *const builds[SIDES],
                       struct gate *gate, struct error *error);

void revisions_close(struct revisions *revisions);

#endif
