#include "code_files.h"

#include <dirent.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct code_file *code_files_find(const struct code_files *files, const char *real)
{
    for (size_t i = 0; i < files->count; i++) {
        if (strcmp(files->items[i].real, real) == 0)
            return &files->items[i];
    }
    return NULL;
}

void code_files_add(struct code_files *files, const char *folder, const char *path, bool is_library,
                    struct pool *pool)
{
    if (*path != '/')
        path = pool_text(pool, "%s/%s", folder ? folder : ".", path);
    const char *slash = strrchr(path, '/');
    char real[PATH_MAX], parent[PATH_MAX];
    if (!slash || !realpath(path, real) || code_files_find(files, real) ||
        !realpath(pool_text(pool, "%.*s/", (int)(slash - path), path), parent))
        return;
    struct code_file file = {pool_text(pool, "%s%s", parent[1] ? parent : "", slash),
                             pool_text(pool, "%s", real), .is_library = is_library};
    POOL_APPEND(pool, files->items, files->count, file);
}

void code_files_watch(const char *logs, const char *variables[3], struct pool *pool)
{
    variables[0] = "LD_DEBUG=files";
    variables[1] = pool_text(pool, "LD_DEBUG_OUTPUT=%s/log", logs);
    variables[2] = NULL;
}

/* A script often goes to its own folder before it starts the program. */
static void add_loaded(struct code_files *files, const char *folder, const char *path,
                       bool is_library, struct pool *pool)
{
    const char *first = files->items->path;
    code_files_add(files, folder, path, is_library, pool);
    if (*path != '/')
        code_files_add(files, pool_text(pool, "%.*s", (int)(strrchr(first, '/') - first), first),
                       path, is_library, pool);
}

static void read_log(struct code_files *files, FILE *log, const char *folder, struct pool *pool)
{
    static const char library[] = "\tcalling init: ", program[] = "\tinitialize program: ";
    char *line = NULL;
    for (size_t capacity = 0; getline(&line, &capacity, log) > 0;) {
        line[strcspn(line, "\n")] = '\0';
        const char *found = strstr(line, library);
        if (found)
            add_loaded(files, folder, found + strlen(library), true, pool);
        /* That is its argv[0]. One that was sought on PATH is the same on both sides. */
        found = strstr(line, program);
        if (found && strchr(found, '/'))
            add_loaded(files, folder, found + strlen(program), false, pool);
    }
    free(line);
}

void code_files_read(struct code_files *files, const char *logs, const char *folder,
                     struct pool *pool)
{
    DIR *listing = files->count ? opendir(logs) : NULL;
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        FILE *log = fopen(pool_text(pool, "%s/%s", logs, entry->d_name), "re");
        if (log) {
            read_log(files, log, folder, pool);
            fclose(log);
        }
    }
    if (listing)
        closedir(listing);
}

bool file_starts_with(const char *path, const char *start)
{
    char found[8];
    FILE *stream = fopen(path, "rbe");
    size_t length = stream ? fread(found, 1, strlen(start), stream) : 0;
    if (stream)
        fclose(stream);
    return length == strlen(start) && memcmp(found, start, length) == 0;
}
