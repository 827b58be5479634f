/* The user's git repository: asking it things, and finding its commits. */
#ifndef REVISIONS_REPOSITORY_H
#define REVISIONS_REPOSITORY_H

#include "error.h"
#include "pool.h"

#include <time.h>

struct repository {
    struct pool pool;    /* holds every text, of this and of the layers above it */
    const char *git_dir; /* that all its worktrees share */
    const char *top;     /* of the caller's working tree, or NULL if there is none */
    const char *prefix;  /* the caller's folder from there: "" or ending in a slash */
    const char *temp;    /* the temporary folder */
    const char *trees;   /* where revisions are checked out */
    const char *kept;    /* the same folder if it is to stay; otherwise NULL */
    time_t opened;
    struct error complaint; /* the first line of standard error of the latest command that failed */
};

/*
 * Opens the repository of the current folder, and the temporary folder. However the run ends, the
 * repository then forgets the worktrees in `trees`. With `keep`, they go in a new folder there.
 */
bool repository_open(struct repository *repository, const char *keep, struct error *error);

/*
 * Runs a program in a folder, or here if that is NULL. It returns the output without its last line
 * end, or NULL if the program fails. Output with -z ends with an empty string.
 */
const char *repository_run(struct repository *repository, const char *folder,
                           const char *const *words);
#define GIT(repository, folder, ...)                                                               \
    repository_run((repository), (folder), (const char *const[]){"git", __VA_ARGS__, NULL})

/* Options for git that give a whole tree, whatever the user's hooks and sparse patterns. */
#define PLAIN_CHECKOUT "-c", "core.hooksPath=/dev/null", "-c", "core.sparseCheckout=false"

/* Goes through such a list of strings, which may be NULL. */
#define FOR_EACH_STRING(item, list)                                                                \
    for (const char *(item) = (list); (item) && *(item); (item) += strlen(item) + 1)

/* The full hash of any revision, which is fetched from origin if the clone lacks it; or NULL. */
const char *repository_resolve(struct repository *repository, const char *revision);

/* The newest common ancestor, with every commit from there to `new` at hand; or NULL. */
const char *repository_fork_point(struct repository *repository, const char *old, const char *new);

/* Such as "4f2a9c01d3e7 Cache the table", safe to print. */
const char *repository_title(struct repository *repository, const char *commit);

#endif
