#include "builder.h"

#include "folders.h"
#include "printable.h"
#include "process.h"
#include "submodules.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { SHOWN_LINES = 40 };

static const char *log_of(struct builder *builder, const struct build *build)
{
    return pool_text(&builder->repository.pool, "%s.log", build->tree);
}

static int open_log(struct builder *builder, const struct build *build)
{
    return open(log_of(builder, build), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
}

/* Without a terminal, a build that asks a question there fails, where it would stop for ever. */
static bool leave_terminal(void *unused)
{
    (void)unused;
    /*
     * A group's leader may not call setsid(), so it first joins its parent's group. The new
     * session's group then has the number that the old one had.
     */
    return setpgid(0, getpgid(getppid())) != 0 || setsid() > 0;
}

bool builder_run(struct builder *builder, const struct build *build, const char *command,
                 const char *variable)
{
    int log = open_log(builder, build);
    if (log < 0)
        return false;
    const char *folder = pool_text(&builder->repository.pool, "PWD=%s", build->tree);
    struct process_spec spec = {.argv = (const char *const[]){"bash", "-ec", command, NULL},
                                .environment = (const char *const[]){folder, variable, NULL},
                                .directory = build->tree,
                                .output = STREAM_SHARED,
                                .errors = STREAM_SHARED,
                                .shared = &log,
                                .shared_count = 1,
                                .prepare = leave_terminal};
    struct process process;
    struct error why;
    bool started = process_start(&process, &spec, &why);
    if (!started)
        dprintf(log, "%s\n", why.text);
    close(log);
    return started && process_succeeded(process_finish(&process, INFINITY));
}

void builder_show_log(struct builder *builder, const struct build *build)
{
    const char *const words[] = {"tail", "-n",
                                 pool_text(&builder->repository.pool, "%d", SHOWN_LINES),
                                 log_of(builder, build), NULL};
    const char *lines = repository_run(&builder->repository, NULL, words);
    while (lines && *lines) {
        int length = (int)strcspn(lines, "\n");
        print_diagnostic("%.*s", length, lines);
        lines += length + (lines[length] == '\n');
    }
}

bool builder_check_out(struct builder *builder, const struct build *build, struct error *error)
{
    struct repository *repository = &builder->repository;
    /* The log comes first, since tidying up finds the worktree by it. */
    int log = open_log(builder, build);
    if (log < 0 || close(log) != 0)
        return FAIL(error, "cannot write to %s: %s", repository->trees, strerror(errno));
    folder_remove(build->tree);
    bool uncommitted = strcmp(build->commit, UNCOMMITTED) == 0;
    if (!GIT(repository, NULL, PLAIN_CHECKOUT, "worktree", "add", "--quiet", "--force", "--detach",
             build->tree, uncommitted ? builder->head : build->commit))
        return FAIL(error, "cannot check it out: %s", repository->complaint.text);
    return submodules_check_out(repository, build->tree, error) &&
           (!uncommitted || snapshot_apply(&builder->snapshot, repository, build->tree, error));
}

/* Returns the fault, or NULL. */
static const char *try_build(struct builder *builder, const struct build *build)
{
    struct pool *pool = &builder->repository.pool;
    struct error why;
    struct stat program;
    if (!builder_check_out(builder, build, &why))
        return pool_text(pool, "failed: %s", why.text);
    if (!builder_run(builder, build, builder->command, NULL))
        return "failed";
    if (stat(pool_text(pool, "%s/%s", build->tree, builder->benchmark), &program) != 0 ||
        !S_ISREG(program.st_mode))
        return pool_text(pool, "made no %s (see --benchmark)", builder->benchmark);
    return NULL;
}

const struct build *builder_build(struct builder *builder, const char *commit, const char *name)
{
    struct repository *repository = &builder->repository;
    struct build *build = builder->builds;
    while (build && strcmp(build->commit, commit) != 0)
        build = build->next;
    if (build)
        return build;
    /* The folders' names are equally long, so that paths built into the programs move nothing. */
    const char *tree = pool_text(&repository->pool, "%s/%.*s", repository->trees,
                                 (int)strlen(UNCOMMITTED), commit);
    build = pool_copy(&repository->pool, &(struct build){commit, tree, .next = builder->builds},
                      sizeof *build);
    if (!build || repository->pool.failed)
        return NULL;
    builder->builds = build;
    print_diagnostic("lode: building %s", name ? name : repository_title(repository, commit));
    build->fault = try_build(builder, build);
    return build;
}
