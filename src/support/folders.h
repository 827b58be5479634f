/* Making and removing folders. */
#ifndef SUPPORT_FOLDERS_H
#define SUPPORT_FOLDERS_H

#include "error.h"
#include "pool.h"

/* Makes a folder unless it exists, and checks that it can be written to. */
bool folder_make(const char *path, struct error *error);

/*
 * Makes `parent`/1, or the next free number there, so that no run replaces what an earlier one
 * kept. git ignores all that is in it. It returns the absolute path, from the pool, or NULL.
 */
const char *folder_make_numbered(const char *parent, struct pool *pool, struct error *error);

/* Removes a folder with all in it, without following links. */
void folder_remove(const char *path);

#endif
