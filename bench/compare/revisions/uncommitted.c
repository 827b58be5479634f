#include "uncommitted.h"

#include "folders.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* What an earlier build left is not copied even if git does not ignore it: it could pass for new.
 */
#define NEW_FILES                                                                                  \
    "ls-files", "-z", "--others", "--exclude-standard", "--exclude=*.o", "--exclude=*.a",          \
        "--exclude=*.so", "--exclude=CMakeCache.txt", "--exclude=CMakeFiles"

#define CHANGED_FILES "diff-index", "-z", "--name-only", "--ignore-submodules=none"

/* Writes those paths that exist, from the top. A submodule stands for its files. */
static bool list_existing(struct repository *repository, const char *prefix, const char *paths,
                          FILE *list)
{
    struct pool *pool = &repository->pool;
    FOR_EACH_STRING (name, paths) {
        int length = (int)strlen(name) - (name[strlen(name) - 1] == '/');
        const char *path = pool_text(pool, "%s%.*s", prefix, length, name);
        const char *whole = pool_text(pool, "%s/%s", repository->top, path);
        struct stat status;
        if (lstat(whole, &status) != 0)
            continue;
        if (!S_ISDIR(status.st_mode) || access(pool_text(pool, "%s/.git", whole), F_OK) != 0)
            fwrite(path, 1, strlen(path) + 1, list);
        else if (!list_existing(repository, pool_text(pool, "%s/", path),
                                GIT(repository, whole, NEW_FILES, "--cached"), list))
            return false;
    }
    return paths != NULL;
}

bool snapshot_take(struct snapshot *snapshot, struct repository *repository, const char *program,
                   struct error *error)
{
    struct pool *pool = &repository->pool;
    const char *top = repository->top, *names = pool_text(pool, "%s/uncommitted", repository->temp);
    if (!top)
        return FAIL(error, "--uncommitted needs a working tree");
    FILE *list = fopen(names, "we");
    if (!list)
        return FAIL(error, "cannot write %s: %s", names, strerror(errno));
    *snapshot = (struct snapshot){GIT(repository, top, CHANGED_FILES, "HEAD", "--"),
                                  pool_text(pool, "%s.tar", names)};
    program += strncmp(program, "./", 2) == 0 ? 2 : 0;
    bool good =
        snapshot->changed &&
        list_existing(repository, "",
                      GIT(repository, top, CHANGED_FILES, "--diff-filter=d", "HEAD", "--"), list) &&
        list_existing(repository, "",
                      GIT(repository, top, NEW_FILES, pool_text(pool, "--exclude=/%s", program)),
                      list);
    if (fclose(list) != 0)
        return FAIL(error, "cannot write %s: %s", names, strerror(errno));
    const char *const pack[] = {
        "tar",          "--create", "--file", snapshot->archive, "--no-recursion", "--null",
        "--files-from", names,      NULL};
    return (good && repository_run(repository, top, pack)) ||
           FAIL(error, "cannot copy the working tree: %s", repository->complaint.text);
}

bool snapshot_apply(const struct snapshot *snapshot, struct repository *repository,
                    const char *tree, struct error *error)
{
    /* They are sorted, so a link is gone before any path that would lead through it. */
    FOR_EACH_STRING (path, snapshot->changed)
        folder_remove(pool_text(&repository->pool, "%s/%s", tree, path));
    const char *const unpack[] = {"tar",     "--extract",       "--file", snapshot->archive,
                                  "--touch", "--no-same-owner", NULL};
    return repository_run(repository, tree, unpack) ||
           FAIL(error, "cannot copy the working tree: %s", repository->complaint.text);
}
