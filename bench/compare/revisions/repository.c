#include "repository.h"

#include "folders.h"
#include "printable.h"
#include "process.h"
#include "temp_folder.h"

#include <dirent.h>
#include <limits.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { OUTPUT_LIMIT = 1 << 30 };

/* ---- Running git ---- */

/* Only the terminal's own process group may ask for a password there, and gets its Ctrl-C. */
static bool join_our_group(void *group)
{
    setpgid(0, *(const pid_t *)group);
    return true;
}

const char *repository_run(struct repository *repository, const char *folder,
                           const char *const *words)
{
    struct process_spec spec = {.argv = words,
                                .directory = folder,
                                .output = STREAM_PIPE,
                                .errors = STREAM_PIPE,
                                .prepare = join_our_group,
                                .context = &(pid_t){getpgrp()},
                                .death_signal = SIGTERM}; /* on which git removes its lock files */
    struct process_result result;
    if (!process_run(&spec, INFINITY, OUTPUT_LIMIT, &result, &repository->complaint))
        return NULL;
    char *output = NULL;
    if (process_succeeded(result.status))
        output = pool_copy(&repository->pool, result.output.text, result.output.length + 1);
    else if (result.errors.length)
        error_set(&repository->complaint, "%.*s", (int)strcspn(result.errors.text, "\n"),
                  result.errors.text);
    if (output && result.output.length && output[result.output.length - 1] == '\n')
        output[result.output.length - 1] = '\0';
    process_result_free(&result);
    return output;
}

/* ---- Opening and tidying up ---- */

/*
 * In a container root often works in a checkout that another user owns, which git refuses. The job
 * is to run that checkout's code, so its owner is trusted, in the way that git trusts sudo's
 * caller.
 */
static void trust_owner(struct pool *pool)
{
    char top[PATH_MAX];
    struct stat status;
    if (!getcwd(top, sizeof top))
        return;
    while (*top && access(pool_text(pool, "%s/.git", top), F_OK) != 0)
        *strrchr(top, '/') = '\0';
    if (stat(pool_text(pool, "%s/", top), &status) == 0)
        setenv("SUDO_UID", pool_text(pool, "%ld", (long)status.st_uid), 1);
}

/* git forgets a worktree whose folder is gone, so the folder steps aside meanwhile. */
static void forget_worktree(struct repository *repository, const char *tree)
{
    const char *aside = pool_text(&repository->pool, "%s/.aside", repository->trees);
    bool moved = rename(tree, aside) == 0;
    GIT(repository, NULL, "worktree", "remove", "--force", "--force", tree);
    if (moved && rename(aside, tree) == 0)
        unlink(pool_text(&repository->pool, "%s/.git", tree));
}

static void place_trees(struct repository *repository, const char *temp)
{
    repository->temp = temp;
    repository->trees =
        repository->kept ? repository->kept : pool_text(&repository->pool, "%s/trees", temp);
}

static void tidy(void *context, const char *temp)
{
    struct repository *repository = context;
    struct pool *pool = &repository->pool;
    place_trees(repository, temp);
    /* Each tree has a log, which is made before it. */
    struct dirent **entries = NULL;
    for (int i = 0, count = scandir(repository->trees, &entries, NULL, NULL); i < count; i++) {
        const char *name = entries[i]->d_name, *ending = strstr(name, ".log");
        if (ending)
            forget_worktree(repository, pool_text(pool, "%s/%.*s", repository->trees,
                                                  (int)(ending - name), name));
        free(entries[i]);
    }
    free(entries);
    /* What root fetched must not keep the owner from writing to their own repository. */
    struct stat status;
    if (geteuid() == 0 && stat(repository->git_dir, &status) == 0 && status.st_uid != 0)
        repository_run(
            repository, NULL,
            (const char *const[]){"find", repository->git_dir, "-user", "0", "-newerct",
                                  pool_text(pool, "@%lld", (long long)repository->opened - 1),
                                  "-execdir", "chown", "--no-dereference",
                                  pool_text(pool, "--reference=%s", repository->git_dir), "{}", "+",
                                  NULL});
}

static const char *real_path(const char *path, struct pool *pool)
{
    char real[PATH_MAX];
    return path && realpath(path, real) ? pool_text(pool, "%s", real) : NULL;
}

bool repository_open(struct repository *repository, const char *keep, struct error *error)
{
    *repository = (struct repository){.opened = time(NULL)};
    struct pool *pool = &repository->pool;
    /* Inside a git hook these would point the new worktrees at the user's index. */
    unsetenv("GIT_INDEX_FILE"), unsetenv("GIT_DIR"), unsetenv("GIT_WORK_TREE");
    setenv("GIT_OPTIONAL_LOCKS", "0", 1); /* or `git status` would rewrite that index */
    if (geteuid() == 0 && !GIT(repository, NULL, "rev-parse", "--git-dir"))
        trust_owner(pool);
    repository->git_dir = real_path(GIT(repository, NULL, "rev-parse", "--git-common-dir"), pool);
    if (!repository->git_dir)
        return FAIL(error, "this folder is not in a git repository that can be used: %s",
                    repository->complaint.text);
    repository->top = GIT(repository, NULL, "rev-parse", "--show-toplevel");
    const char *prefix = GIT(repository, NULL, "rev-parse", "--show-prefix");
    repository->prefix = prefix ? prefix : "";
    repository->kept = keep ? folder_make_numbered(keep, pool, error) : NULL;
    if (keep && !repository->kept)
        return false;
    if (keep)
        print_diagnostic("lode: the builds are kept in %s%s", keep, strrchr(repository->kept, '/'));
    const char *temp = temp_folder_open((struct temp_folder_ending){tidy, repository, true}, error);
    if (temp)
        place_trees(repository, temp);
    return temp && folder_make(repository->trees, error);
}

/* ---- Commits ---- */

static const char *commit_of(struct repository *repository, const char *name, const char *steps)
{
    return GIT(repository, NULL, "rev-parse", "--verify", "--quiet", "--end-of-options",
               pool_text(&repository->pool, "%s%s^{commit}", name, steps));
}

static bool is_shallow(struct repository *repository)
{
    const char *answer = GIT(repository, NULL, "rev-parse", "--is-shallow-repository");
    return answer && strcmp(answer, "true") == 0;
}

#define FETCH(repository, option, ...)                                                             \
    GIT((repository), NULL, "-c", "gc.auto=0", "-c", "maintenance.auto=false", "fetch", "--quiet", \
        "--no-tags", "--no-recurse-submodules", (option), "--", "origin", __VA_ARGS__)

/* The commit of a branch, tag or hash, which a CI checkout often has to fetch first. */
static const char *find_or_fetch(struct repository *repository, const char *name)
{
    const char *commit = commit_of(repository, name, "");
    commit = commit ? commit : commit_of(repository, "origin/", name);
    /* A colon would make it a refspec, which writes to a local branch. */
    if (commit || !*name || strchr(name, ':'))
        return commit;
    print_diagnostic("lode: fetching %s from origin", name);
    name += strncmp(name, "origin/", strlen("origin/")) == 0 ? strlen("origin/") : 0;
    return FETCH(repository, is_shallow(repository) ? "--depth=1" : "--quiet", name)
               ? commit_of(repository, "FETCH_HEAD", "")
               : NULL;
}

const char *repository_resolve(struct repository *repository, const char *revision)
{
    static const char *const deeper[] = {"--deepen=20", "--unshallow"};
    repository->complaint = (struct error){""};
    const char *commit = commit_of(repository, revision, "");
    /* In main~2, a shallow clone may lack the name, or its ancestors. */
    const char *steps = revision + strcspn(revision, "~^");
    const char *name = pool_text(&repository->pool, "%.*s", (int)(steps - revision), revision);
    const char *tip = commit ? NULL : find_or_fetch(repository, name);
    for (int i = 0; tip; i++) {
        commit = commit_of(repository, tip, steps);
        if (commit || i == 2 || !is_shallow(repository))
            break;
        print_diagnostic("lode: fetching the history of %s from origin", name);
        if (!FETCH(repository, deeper[i], tip))
            break;
    }
    return commit;
}

const char *repository_fork_point(struct repository *repository, const char *old, const char *new)
{
    /* Where a shallow clone's history ends, a commit seems to have no parents. */
    const char *roots = GIT(repository, NULL, "rev-list", "--max-parents=0",
                            pool_text(&repository->pool, "%s..%s", old, new), "--");
    if (roots && *roots && is_shallow(repository)) {
        print_diagnostic("lode: fetching the history from origin");
        if (!FETCH(repository, "--unshallow", old, new))
            print_diagnostic("lode: that failed: %s", repository->complaint.text);
    }
    return GIT(repository, NULL, "merge-base", old, new);
}

const char *repository_title(struct repository *repository, const char *commit)
{
    const char *title = GIT(repository, NULL, "log", "-1", "--no-show-signature", "--abbrev=12",
                            "--format=%h %s", commit, "--");
    char *copy = title ? pool_copy(&repository->pool, title, strlen(title) + 1) : NULL;
    if (copy)
        make_printable(copy);
    return copy ? copy : commit;
}
