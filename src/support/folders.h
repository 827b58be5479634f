/* Making and removing folders. */
#ifndef SUPPORT_FOLDERS_H
#define SUPPORT_FOLDERS_H

#include "error.h"

/* Makes a folder unless it exists, and checks that it can be written to. */
bool folder_make(const char *path, struct error *error);

/* Removes a folder with all in it, without following links. */
void folder_remove(const char *path);

#endif
