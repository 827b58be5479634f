/* Filling a new tree's submodules from the user's clone, which has their objects already. */
#ifndef REVISIONS_SUBMODULES_H
#define REVISIONS_SUBMODULES_H

#include "repository.h"

/*
 * What the clone lacks is fetched from the submodule's URL. But a user who has checked out only
 * some submodules needs no others, so those stay empty. Nothing is written to the user's
 * repository.
 */
bool submodules_check_out(struct repository *repository, const char *tree, struct error *error);

#endif
