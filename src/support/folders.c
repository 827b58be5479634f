#include "folders.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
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
