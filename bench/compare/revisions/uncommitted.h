/* The working tree as it differs from HEAD, with the new files that git does not ignore. */
#ifndef REVISIONS_UNCOMMITTED_H
#define REVISIONS_UNCOMMITTED_H

#include "repository.h"

struct snapshot {
    const char *changed; /* paths, each ended by a 0, and then an empty one */
    const char *archive; /* holds the new paths, and the changed ones that still exist */
};

/* Takes it once, so that the user may go on editing. It leaves out the built `program`. */
bool snapshot_take(struct snapshot *snapshot, struct repository *repository, const char *program,
                   struct error *error);

/* Makes a checkout of HEAD like the working tree. */
bool snapshot_apply(const struct snapshot *snapshot, struct repository *repository,
                    const char *tree, struct error *error);

#endif
