/* The files that hold a program's code, as the dynamic loader tells of them. */
#ifndef HARNESS_CODE_FILES_H
#define HARNESS_CODE_FILES_H

#include "pool.h"

#define ELF_MAGIC "\177ELF"

struct code_file {
    const char *path; /* as it is loaded, which may be a link, in a folder that is none */
    const char *real; /* with every link resolved */
    bool is_library;
    bool in_place; /* the program loads the original, even where there is a copy */
};

struct code_files {
    struct code_file *items;
    size_t count;
};

/* Adds a file if it exists and is not there yet. A relative path starts at `folder`, or here. */
void code_files_add(struct code_files *files, const char *folder, const char *path, bool is_library,
                    struct pool *pool);

/* NULL if there is none. */
struct code_file *code_files_find(const struct code_files *files, const char *real);

/*
 * Two variables, and then NULL, that have glibc's loader write into the empty folder `logs` what
 * each process of a run loads. Without glibc, and for a static program, nothing is written.
 */
void code_files_watch(const char *logs, const char *variables[3], struct pool *pool);

/* Adds what those logs name, for a run of the first of the files that started in `folder`. */
void code_files_read(struct code_files *files, const char *logs, const char *folder,
                     struct pool *pool);

/* `start` has at most 8 bytes. */
bool file_starts_with(const char *path, const char *start);

#endif
