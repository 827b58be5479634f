#include "submodules.h"

#include "printable.h"

#include <string.h>
#include <unistd.h>

/* A repository that may have submodules: the project, or a submodule of it. */
struct parent {
    const char *tree;     /* the new checkout */
    const char *checkout; /* the user's, which need not exist */
    const char *git_dir;  /* likewise */
    const char *url;      /* that relative URLs start from */
};

/* The submodule's git folder in the user's clone, or NULL. An old clone has it in the checkout. */
static const char *find_git_dir(struct repository *repository, const struct parent *parent,
                                const char *name, const char *path)
{
    struct pool *pool = &repository->pool;
    const char *places[] = {pool_text(pool, "%s/%s/.git", parent->checkout, path),
                            pool_text(pool, "%s/modules/%s", parent->git_dir, name)};
    const char *found = NULL;
    for (int i = 0; !found && i < 2; i++)
        found = GIT(repository, NULL, "rev-parse", "--resolve-git-dir", places[i]);
    return found;
}

static const char *find_url(struct repository *repository, const struct parent *parent,
                            const char *name)
{
    struct pool *pool = &repository->pool;
    const char *key = pool_text(pool, "submodule.%s.url", name);
    const char *url = GIT(repository, NULL, "config", "--file",
                          pool_text(pool, "%s/config", parent->git_dir), "--get", key);
    url = url ? url : GIT(repository, parent->tree, "config", "--file=.gitmodules", "--get", key);
    if (!url || (strncmp(url, "./", 2) != 0 && strncmp(url, "../", 3) != 0))
        return url ? url : "";
    /* Each "../" takes a name off the parent's URL, which may be host:name. */
    const char *start = parent->url;
    size_t length = strlen(start);
    for (; strncmp(url, "../", 3) == 0; url += 3) {
        while (length && start[length - 1] == '/')
            length--;
        while (length && !strchr("/:", start[length - 1]))
            length--;
    }
    bool has_separator = length && strchr("/:", start[length - 1]);
    return pool_text(pool, "%.*s%s%s", (int)length, start, has_separator ? "" : "/", url);
}

/* A URL comes from a commit, so git is told to trust it no more than any submodule's. */
static bool fetch(struct repository *repository, const struct parent *module, bool from_url,
                  const char *commit)
{
    struct pool *pool = &repository->pool;
    const char *const words[] = {"env",
                                 from_url ? "GIT_PROTOCOL_FROM_USER=0" : "--",
                                 "git",
                                 "fetch",
                                 "--quiet",
                                 "--no-tags",
                                 "--depth=1",
                                 "--",
                                 from_url ? module->url : module->git_dir,
                                 commit,
                                 NULL};
    /* The two settings tell Git LFS where its files are. */
    const char *storage = from_url ? "" : pool_text(pool, "%s/", module->git_dir);
    return GIT(repository, module->tree, "init", "--quiet") &&
           repository_run(repository, module->tree, words) &&
           GIT(repository, module->tree, PLAIN_CHECKOUT, "-c",
               pool_text(pool, "remote.origin.url=%s", module->url), "-c",
               pool_text(pool, "lfs.storage=%slfs", storage), "checkout", "--quiet", "--detach",
               commit);
}

/* Whether the user has a submodule's empty folder, beside others that are checked out. */
static bool is_left_out(const struct parent *parent, const struct parent *module, struct pool *pool)
{
    return access(module->checkout, F_OK) == 0 &&
           access(pool_text(pool, "%s/modules", parent->git_dir), F_OK) == 0;
}

static bool fill_all(struct repository *repository, const struct parent *parent,
                     struct error *error);

static bool fill(struct repository *repository, const struct parent *parent, const char *name,
                 const char *path, struct error *error)
{
    struct pool *pool = &repository->pool;
    /* .gitmodules may name what the commit does not have. */
    const char *entry = GIT(repository, parent->tree, "ls-tree", "HEAD", "--", path);
    static const char gitlink[] = "160000 commit ";
    if (!entry || strncmp(entry, gitlink, strlen(gitlink)) != 0)
        return true;
    entry += strlen(gitlink);
    const char *commit = pool_text(pool, "%.*s", (int)strcspn(entry, "\t"), entry);
    const char *git_dir = find_git_dir(repository, parent, name, path);
    struct parent child = {pool_text(pool, "%s/%s", parent->tree, path),
                           pool_text(pool, "%s/%s", parent->checkout, path),
                           git_dir ? git_dir : "/dev/null", find_url(repository, parent, name)};
    if (!git_dir && is_left_out(parent, &child, pool))
        return true;
    if (git_dir && fetch(repository, &child, false, commit))
        return fill_all(repository, &child, error);
    print_diagnostic("lode: fetching the submodule %s, whose commit %.12s the clone lacks", path,
                     commit);
    if (fetch(repository, &child, true, commit))
        return fill_all(repository, &child, error);
    /* One that the user has never had may not be needed. The build will tell. */
    if (!git_dir)
        print_diagnostic("lode: warning: that failed, so it stays empty: %s",
                         repository->complaint.text);
    return !git_dir ||
           FAIL(error, "cannot fetch the submodule %s: %s", path, repository->complaint.text);
}

static bool fill_all(struct repository *repository, const struct parent *parent,
                     struct error *error)
{
    /* Each is "submodule.NAME.path\nPATH". */
    const char *entries = GIT(repository, parent->tree, "config", "-z", "--file=.gitmodules",
                              "--get-regexp", "^submodule\\..*\\.path$");
    FOR_EACH_STRING (entry, entries) {
        const char *name = entry + strlen("submodule."), *end = strstr(name, ".path\n");
        if (end &&
            !fill(repository, parent, pool_text(&repository->pool, "%.*s", (int)(end - name), name),
                  end + strlen(".path\n"), error))
            return false;
    }
    return true;
}

bool submodules_check_out(struct repository *repository, const char *tree, struct error *error)
{
    if (access(pool_text(&repository->pool, "%s/.gitmodules", tree), F_OK) != 0)
        return true;
    const char *top = repository->top ? repository->top : repository->git_dir;
    const char *origin = GIT(repository, NULL, "config", "--get", "remote.origin.url");
    struct parent project = {tree, top, repository->git_dir, origin ? origin : top};
    return fill_all(repository, &project, error);
}
