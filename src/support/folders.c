#include "folders.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { OPEN_FOLDERS = 16 };

bool folder_make(const char *path, struct error *error)
{
    bool exists = mkdir(path, 0777) == 0 || errno == EEXIST;
    int folder = exists ? open(path, O_PATH | O_DIRECTORY | O_CLOEXEC) : -1;
    bool good = (folder >= 0 && faccessat(folder, ".", W_OK, 0) == 0) ||
                FAIL(error, "cannot write to the folder %s: %s", path, strerror(errno));
    if (folder >= 0)
        close(folder);
    return good;
}

const char *folder_make_numbered(const char *parent, struct pool *pool, struct error *error)
{
    if (!folder_make(parent, error))
        return NULL;
    const char *folder = NULL;
    char real[PATH_MAX];
    bool made = false;
    for (int number = 1; !made && (number == 1 || errno == EEXIST); number++)
        made = mkdir(folder = pool_text(pool, "%s/%d", parent, number), 0777) == 0;
    if (!made || !realpath(folder, real)) {
        error_set(error, "cannot make %s: %s", folder, strerror(errno));
        return NULL;
    }
    FILE *ignore = fopen(pool_text(pool, "%s/.gitignore", folder), "we");
    if (ignore) {
        fputs("*\n", ignore);
        fclose(ignore);
    }
    return pool_text(pool, "%s", real);
}

/* Some build tools leave folders that nobody may write to. */
static int unlock_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)place;
    if (kind == FTW_D && !(status->st_mode & S_IWUSR))
        fchmodat(AT_FDCWD, path, S_IRWXU, AT_SYMLINK_NOFOLLOW);
    return 0;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    remove(path);
    return 0;
}

void folder_remove(const char *path)
{
    nftw(path, unlock_entry, OPEN_FOLDERS, FTW_PHYS | FTW_MOUNT);
    nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}
