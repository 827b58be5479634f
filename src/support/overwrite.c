#include "overwrite.h"

#include "mapped_file.h"
#include "output_file.h"
#include "pool.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <regex.h>
#include <string.h>
#include <unistd.h>

enum { START_BYTES = 8 << 10 };

/* A file; or if it does not exist yet, its folder and its name there. */
struct used_file {
    dev_t device;
    ino_t inode;
    const char *entry;
    const char *path;
    const char *role;
};

static struct {
    bool forced;
    struct pool pool;
    struct used_file *files;
    size_t count;
} run;

void overwrite_force(bool forced)
{
    run.forced = forced;
}

static void note_use(const struct stat *status, const char *entry, const char *path,
                     const char *role)
{
    const struct used_file file = {status->st_dev, status->st_ino,
                                   pool_text(&run.pool, "%s", entry),
                                   pool_text(&run.pool, "%s", path), role};
    POOL_APPEND(&run.pool, run.files, run.count, file);
}

void protect_input(const char *path)
{
    struct stat status;
    if (path && (strcmp(path, "-") ? stat(path, &status) : fstat(STDIN_FILENO, &status)) == 0 &&
        S_ISREG(status.st_mode))
        note_use(&status, "", path, "the input");
}

static bool is_unused(const char *path, const struct stat *status, const char *entry,
                      struct error *error)
{
    for (size_t i = 0; i < run.count; i++) {
        const struct used_file *file = &run.files[i];
        if (file->device == status->st_dev && file->inode == status->st_ino &&
            strcmp(file->entry, entry) == 0)
            return FAIL(error, "writing %s would replace %s %s: choose another name", path,
                        file->role, file->path);
    }
    return !run.pool.failed || FAIL(error, "out of memory");
}

static bool holds(const struct mapped_file *file, const char *text)
{
    return memmem(file->bytes, (size_t)file->status.st_size, text, strlen(text)) != NULL;
}

static bool starts_like(const struct mapped_file *file, const char *pattern)
{
    char start[START_BYTES + 1] = "";
    for (off_t i = 0; i < START_BYTES && i < file->status.st_size; i++)
        start[i] = (char)(file->bytes[i] ? file->bytes[i] : 1);
    regex_t compiled;
    if (regcomp(&compiled, pattern, REG_EXTENDED | REG_NOSUB) != 0)
        return false;
    const bool matches = regexec(&compiled, start, 0, NULL, 0) == 0;
    regfree(&compiled);
    return matches;
}

/* True too where there is nothing to lose. A file that cannot be read is of no kind. */
static bool is_of_kind(const char *path, const struct file_kind *kind)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size == 0 || !kind->start)
        return true;
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return false;
    struct mapped_file *file = mapped_file_open(path, descriptor, &status, false);
    close(descriptor);
    const bool fits = file && starts_like(file, kind->start) &&
                      (!kind->holds || holds(file, kind->holds)) &&
                      (!kind->lacks || !holds(file, kind->lacks));
    mapped_file_close(file);
    return fits;
}

bool may_replace_other(const char *path, const char *kind_name, struct error *error)
{
    return run.forced ||
           FAIL(error, "%s exists and is not %s: choose another name, or replace it with --force",
                path, kind_name);
}

bool claim_output(const char *path, const struct file_kind *kind, struct error *error)
{
    if (!path || strcmp(path, "-") == 0)
        return true;
    struct stat status;
    const bool exists = stat(path, &status) == 0;
    if (exists && !S_ISREG(status.st_mode))
        return output_check(path, error);
    const char *slash = strrchr(path, '/'), *entry = exists ? "" : slash ? slash + 1 : path;
    if (!exists && stat(dirname(strdupa(path)), &status) != 0)
        return FAIL(error, "cannot write %s: %s", path, strerror(errno));
    if (!is_unused(path, &status, entry, error) || !output_check(path, error))
        return false;
    note_use(&status, entry, path, "the other output");
    return is_of_kind(path, kind) || may_replace_other(path, kind->name, error);
}

bool partial_output(const char *path, const struct file_kind *kind, char place[PATH_MAX],
                    struct error *error)
{
    /* Where nothing marks an unfinished run, only an empty file gives way. */
    const struct file_kind unfinished = {.start = kind->partial ? kind->start : "^$",
                                         .holds = kind->partial};
    const bool beside = strcmp(path, "-") != 0 && !is_of_kind(path, &unfinished);
    if (snprintf(place, PATH_MAX, "%s%s", path, beside ? ".partial" : "") >= PATH_MAX)
        return FAIL(error, "cannot write %s: %s", path, strerror(ENAMETOOLONG));
    return !beside || claim_output(place, kind, error);
}
