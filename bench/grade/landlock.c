/* Landlock needs no privilege and no namespace, so it works in containers that refuse bubblewrap.
 */
#include "confine.h"

#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

/* Every right of Landlock's first version, and those that a file can have without being a folder.
 */
#define ALL_RIGHTS ((LANDLOCK_ACCESS_FS_MAKE_SYM << 1) - 1)
#define FILE_RIGHTS                                                                                \
    (LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_WRITE_FILE)
#define READ_RIGHTS                                                                                \
    (LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR)

bool landlock_works(void)
{
    return syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION) >= 1;
}

/* A path that cannot be opened stays closed. */
static void allow(int ruleset, const char *path, __u64 rights)
{
    int file = open(path, O_PATH | O_CLOEXEC);
    struct stat status;
    if (file < 0)
        return;
    if (fstat(file, &status) == 0 && !S_ISDIR(status.st_mode))
        rights &= FILE_RIGHTS;
    syscall(SYS_landlock_add_rule, ruleset, LANDLOCK_RULE_PATH_BENEATH,
            &(struct landlock_path_beneath_attr){rights, file}, 0);
    close(file);
}

bool landlock_enter(const struct word_list *tools, const char *folder, bool writable)
{
    struct landlock_ruleset_attr handled = {.handled_access_fs = ALL_RIGHTS};
    int ruleset = (int)syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0);
    if (ruleset < 0)
        return false;
    for (size_t i = 0; i < tools->count; i++)
        allow(ruleset, tools->words[i], READ_RIGHTS);
    allow(ruleset, "/proc", READ_RIGHTS);
    allow(ruleset, "/dev/urandom", READ_RIGHTS);
    allow(ruleset, "/dev/null", ALL_RIGHTS);
    allow(ruleset, "/dev/shm", ALL_RIGHTS); /* for clang's OpenMP runtime */
    allow(ruleset, folder, writable ? ALL_RIGHTS : READ_RIGHTS);
    return syscall(SYS_landlock_restrict_self, ruleset, 0) == 0;
}
