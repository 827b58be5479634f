#include "roster.h"

#include "build.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static int is_visible(const struct dirent *entry)
{
    return entry->d_name[0] != '.';
}

static int is_visible_source(const struct dirent *entry)
{
    return is_visible(entry) && is_source_name(entry->d_name);
}

static bool is_folder(const char *path, struct stat *status)
{
    return lstat(path, status) == 0 && S_ISDIR(status->st_mode);
}

static bool is_submission(const char *folder, const char *name, const char *skip)
{
    struct path path = path_join(folder, name);
    struct stat status;
    struct stat skipped;
    if (!is_folder(path.text, &status))
        return is_source_name(name);
    return !skip || stat(skip, &skipped) != 0 || skipped.st_ino != status.st_ino ||
           skipped.st_dev != status.st_dev;
}

bool roster_read(const char *folder, const char *skip, struct roster *roster, struct error *error)
{
    *roster = (struct roster){0};
    int listed = scandir(folder, &roster->entries, is_visible, alphasort);
    if (listed < 0)
        return FAIL(error, "cannot read %s: %s", folder, strerror(errno));
    for (int i = 0; i < listed; i++) {
        if (is_submission(folder, roster->entries[i]->d_name, skip))
            roster->entries[roster->count++] = roster->entries[i];
        else
            free(roster->entries[i]);
    }
    return roster->count > 0 || FAIL(error, "%s holds no C or C++ file and no folder", folder);
}

void roster_free(struct roster *roster)
{
    for (int i = 0; i < roster->count; i++)
        free(roster->entries[i]);
    free(roster->entries);
    *roster = (struct roster){0};
}

static bool find_only_source(struct path *path, struct error *why_not)
{
    struct roster sources = {0};
    sources.count = scandir(path->text, &sources.entries, is_visible_source, alphasort);
    bool found = sources.count == 1;
    if (found)
        *path = path_join(path->text, sources.entries[0]->d_name);
    else
        error_set(why_not, "%s must hold exactly one C or C++ file", path->text);
    roster_free(&sources);
    return found;
}

bool roster_source(const char *folder, const char *entry, struct path *path,
                   struct contents *source, struct error *why_not)
{
    *source = (struct contents){0};
    *path = path_join(folder, entry);
    struct stat status;
    if (is_folder(path->text, &status) && !find_only_source(path, why_not))
        return false;
    if (!is_regular_file(path->text))
        return FAIL(why_not, "%s is not a regular file", path->text);
    return contents_read(path->text, MAX_SOURCE_BYTES, source, why_not);
}
