#include "revisions.h"

#include "compare.h"
#include "harness/harnesses.h"
#include "printable.h"
#include "relink.h"

#include <limits.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char BUILD_LODE[] = "cmake -S . -B build -DLODE_TESTS=OFF && "
                                 "cmake --build build --target lode_program --parallel $(nproc)";

/* ---- Opening ---- */

/* So that a bad pattern or harness is refused before the builds. */
static bool check_options(const struct gate_options *options, struct error *error)
{
    struct gate gate;
    bool good = gate_open(&gate, options, error) && harness_options_check(options, error);
    gate_free(&gate);
    return good;
}

/* Moves GOOD back to where the two part, unless it is an ancestor of BAD. */
static bool find_fork(struct repository *repository, const char *names[SIDES],
                      const char *commits[SIDES], struct error *error)
{
    const char *fork = repository_fork_point(repository, commits[BASE], commits[NEW]);
    if (!fork)
        return FAIL(error, "%s and %s have no commit in common", names[BASE], names[NEW]);
    if (strcmp(fork, commits[BASE]) == 0)
        return true;
    if (strcmp(fork, commits[NEW]) == 0)
        return FAIL(error, "%s is older than %s: GOOD comes first", names[NEW], names[BASE]);
    print_diagnostic("lode: %s is not an ancestor of %s, so GOOD is their merge base, %.12s",
                     names[BASE], names[NEW], fork);
    commits[BASE] = fork;
    names[BASE] = pool_text(&repository->pool, "%.12s", fork);
    return true;
}

static const struct build *must_build(struct builder *builder, const char *commit, const char *name,
                                      struct error *error)
{
    const char *title = pool_text(&builder->repository.pool, "%s (%.12s)", name, commit);
    if (strcmp(commit, UNCOMMITTED) == 0)
        title = name;
    else if (strncmp(commit, name, strlen(name)) == 0)
        title = NULL;
    const struct build *build = builder_build(builder, commit, title);
    if (build && !build->fault)
        return build;
    if (build)
        builder_show_log(builder, build);
    error_set(error, "the build of %s %s%s", name, build ? build->fault : "ran out of memory",
              builder->command == BUILD_LODE ? "; without --build it is lode's own build" : "");
    return NULL;
}

/* The caller's folder in a tree, or else its root. */
static const char *folder_in(struct repository *repository, const struct build *build)
{
    const char *folder = pool_text(&repository->pool, "%s/%.*s", build->tree,
                                   (int)strlen(repository->prefix) - 1, repository->prefix);
    return *repository->prefix && access(folder, X_OK) == 0 ? folder : build->tree;
}

/*
 * Whether a word is the path of something in the caller's folder. The bare name of a folder that
 * the trees have too, with all its files, serves as it is. It may well be a keyword, such as
 * `test`.
 */
static bool names_callers_file(struct revisions *revisions, const char *word)
{
    struct repository *repository = &revisions->builder.repository;
    struct stat status;
    if (*word == '/' || stat(word, &status) != 0)
        return false;
    bool in_trees = S_ISDIR(status.st_mode) && !strchr(word, '/');
    for (int side = BASE; in_trees && side < SIDES; side++)
        in_trees = access(pool_text(&repository->pool, "%s/%s",
                                    folder_in(repository, revisions->ends[side]), word),
                          F_OK) == 0;
    const char *untracked =
        in_trees ? GIT(repository, NULL, "ls-files", "--others", "--directory", "--", word) : NULL;
    return !in_trees || (untracked && *untracked);
}

/* The programs run elsewhere, so FILE and --option=FILE get the file's absolute path. */
static void anchor_arguments(struct revisions *revisions)
{
    struct pool *pool = &revisions->builder.repository.pool;
    char here[PATH_MAX];
    const char **words = NULL;
    size_t count = 0;
    if (!getcwd(here, sizeof here))
        return;
    for (const char *const *given = revisions->options.arguments; given && *given; given++) {
        const char *word = *given, *equals = strchr(word, '=');
        if (names_callers_file(revisions, word))
            word = pool_text(pool, "%s/%s", here, word);
        else if (equals && strncmp(word, "--benchmark_", strlen("--benchmark_")) != 0 &&
                 names_callers_file(revisions, equals + 1))
            word = pool_text(pool, "%.*s=%s/%s", (int)(equals - word), word, here, equals + 1);
        if (word != *given)
            print_diagnostic("lode: the programs get %s for %s", word, *given);
        POOL_APPEND(pool, words, count, word);
    }
    POOL_APPEND(pool, words, count, NULL);
    revisions->options.arguments = words;
}

bool revisions_open(struct revisions *revisions, const struct revision_options *asked,
                    const struct gate_options *options, struct error *error)
{
    *revisions = (struct revisions){
        {.command = asked->build ? asked->build : BUILD_LODE, .benchmark = asked->benchmark},
        .options = *options};
    struct builder *builder = &revisions->builder;
    struct repository *repository = &builder->repository;
    const char *names[SIDES] = {options->paths[BASE], options->paths[NEW]}, *commits[SIDES];
    if (!check_options(options, error) || !repository_open(repository, asked->keep, error))
        return false;
    for (int side = BASE; side < SIDES; side++) {
        commits[side] = repository_resolve(repository, names[side]);
        if (!commits[side])
            return FAIL(error, "no revision '%s'%s%s", names[side],
                        *repository->complaint.text ? ": " : "", repository->complaint.text);
    }
    if (asked->uncommitted) {
        builder->head = commits[NEW];
        commits[NEW] = UNCOMMITTED, names[NEW] = "the working tree";
        if (!snapshot_take(&builder->snapshot, repository, asked->benchmark, error))
            return false;
    } else if (strcmp(names[NEW], "HEAD") == 0) {
        const char *changes =
            GIT(repository, NULL, "status", "--porcelain", "--untracked-files=no");
        if (changes && *changes)
            print_diagnostic("lode: warning: changes that are not committed are not compared (see "
                             "--uncommitted)");
    }
    if (asked->bisect && !find_fork(repository, names, commits, error))
        return false;
    for (int side = BASE; side < SIDES; side++) {
        revisions->ends[side] = must_build(builder, commits[side], names[side], error);
        if (!revisions->ends[side])
            return false;
    }
    anchor_arguments(revisions);
    return !repository->pool.failed || FAIL(error, "out of memory");
}

void revisions_close(struct revisions *revisions)
{
    pool_free(&revisions->builder.repository.pool);
}

/* ---- Comparing ---- */

struct built_pair {
    struct builder *builder;
    const struct build *const *builds;
};

static bool relink_side(void *context, enum side side, const char *const *files, int layout,
                        struct error *error)
{
    const struct built_pair *pair = context;
    return relink_build(pair->builder, pair->builds[side], files, layout, error);
}

bool revisions_compare(struct revisions *revisions, const struct build *const builds[SIDES],
                       struct gate *gate, struct error *error)
{
    struct builder *builder = &revisions->builder;
    struct pool *pool = &builder->repository.pool;
    struct gate_options options = revisions->options;
    for (int side = BASE; side < SIDES; side++) {
        const struct build *build = builds[side];
        int shown = strcmp(build->commit, UNCOMMITTED) == 0 ? (int)strlen(UNCOMMITTED) : 12;
        options.paths[side] = pool_text(pool, "%s/%s", build->tree, builder->benchmark);
        options.labels[side] = pool_text(pool, "%.*s:%s", shown, build->commit, builder->benchmark);
        options.folders[side] = folder_in(&builder->repository, build);
    }
    options.keep = builder->repository.kept;
    options.relinker.relink = relink_side;
    options.relinker.context = &(struct built_pair){builder, builds};
    bool good = gate_run(gate, &options, error);
    bool has_declined = false;
    for (size_t i = 0; i < gate->count; i++)
        has_declined |= gate->cases[i].both_decline;
    if (good && has_declined)
        GATE_WARN(gate,
                  "neither revision runs some cases: if they need a file that is not committed, "
                  "name it in an argument, since each revision runs in a tree of its own");
    return good;
}
