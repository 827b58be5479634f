/* The grader's dealings with files and folders. */
#ifndef GRADE_FILES_H
#define GRADE_FILES_H

#include "contents.h"
#include "folders.h"

#include <limits.h>

struct path {
    char text[PATH_MAX];
};

/* "folder/name", or an empty path, which nothing opens, if that is too long. */
struct path path_join(const char *folder, const char *name);

/* All before the last slash, or "." without one. */
struct path path_folder(const char *path);

/* Makes the folders that lead to a file, after the first `from` characters of its path. */
void make_folders_for(struct path *path, size_t from);

/* Upload forms may add ".txt" to a source. Whether the name ends as a C++ file's does, as a C or a
 * C++ file's, and as a header's. */
bool is_cxx_name(const char *name);
bool is_source_name(const char *name);
bool is_header_name(const char *name);

/* The absolute path of a program, by PATH unless its name has a slash. Links stay as they are. */
bool find_program(const char *name, struct path *found);

/* False for a link, which a student could point at a file of the grader's. */
bool is_regular_file(const char *path);

/* Writes a file whole or not at all, with these permissions whatever the umask. */
bool file_write(const char *path, const char *text, size_t length, unsigned mode,
                struct error *error);

#endif
