/*
 * Landlock needs no privilege and no namespace, so it works in containers that refuse bubblewrap.
 * Its numbers are spelt out, since the headers of Linux before 5.13 lack them.
 */
#include "confine.h"

#include <fcntl.h>
#include <stdint.h>
#include <sys/stat.h>
#include <unistd.h>

enum { CREATE_RULESET = 444, ADD_RULE = 445, RESTRICT_SELF = 446 };
enum { ASK_VERSION = 1, PATH_BENEATH = 1 };

enum {
    EXECUTE = 1 << 0,
    WRITE_FILE = 1 << 1,
    READ_FILE = 1 << 2,
    READ_FOLDER = 1 << 3,
    FIRST_RIGHTS = (1 << 13) - 1, /* all those of version 1 */
    TRUNCATE = 1 << 14,           /* from version 3; before it, only the filter stops that */
    FILE_RIGHTS = EXECUTE | READ_FILE | WRITE_FILE | TRUNCATE,
    READ_RIGHTS = EXECUTE | READ_FILE | READ_FOLDER,
};

struct __attribute__((packed)) path_beneath {
    uint64_t rights;
    int32_t descriptor;
};

static long landlock_version(void)
{
    return syscall(CREATE_RULESET, NULL, 0, ASK_VERSION);
}

bool landlock_works(void)
{
    return landlock_version() >= 1;
}

/* A path that cannot be opened stays closed. */
static void allow(int ruleset, const char *path, uint64_t rights)
{
    int file = open(path, O_PATH | O_CLOEXEC);
    struct stat status;
    if (file < 0)
        return;
    if (fstat(file, &status) == 0 && !S_ISDIR(status.st_mode))
        rights &= FILE_RIGHTS;
    syscall(ADD_RULE, ruleset, PATH_BENEATH, &(struct path_beneath){rights, file}, 0);
    close(file);
}

bool landlock_enter(const struct word_list *tools, const char *folder, bool writable)
{
    const uint64_t all_rights = FIRST_RIGHTS | (landlock_version() >= 3 ? TRUNCATE : 0);
    int ruleset = (int)syscall(CREATE_RULESET, &all_rights, sizeof all_rights, 0);
    if (ruleset < 0)
        return false;
    for (size_t i = 0; i < tools->count; i++)
        allow(ruleset, tools->words[i], READ_RIGHTS);
    allow(ruleset, "/proc", READ_RIGHTS);
    allow(ruleset, "/dev/urandom", READ_RIGHTS);
    allow(ruleset, "/dev/null", all_rights);
    allow(ruleset, "/dev/shm", all_rights); /* for clang's OpenMP runtime */
    allow(ruleset, folder, writable ? all_rights : READ_RIGHTS);
    return syscall(RESTRICT_SELF, ruleset, 0) == 0;
}
