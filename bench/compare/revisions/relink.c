/*
 * The build is any shell command, so there is no flag to give it. But gcc and clang both look for
 * the linker in COMPILER_PATH first. The one that they find there adds an object of padding around
 * every input, and calls the real one. With the program deleted, the usual build only links again.
 *
 * The padding starts at a page. So in one layout each object or archive starts at the same place in
 * its page on both sides, whatever has grown or shrunk before it.
 */
#include "relink.h"

#include "folders.h"
#include "gate.h"
#include "harness/code_files.h"
#include "printable.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { CACHE_LINE = 64, LINES_IN_PAGE = 64, COPRIME_STRIDE = 37 };

static const char CANNOT_RELINK[] = "the build does not link with the linker in COMPILER_PATH";

static const char *const linkers[] = {"ld", "ld.bfd", "ld.gold", "ld.lld", "ld.mold"};

/* The padding follows an input, where it cannot come between an option and its value. */
static const char LINKER[] =
    "#!/bin/bash\n"
    "padding=${0%/*}/padding.o\n"
    "words=(\"$padding\")\n"
    "for word; do\n"
    "    words+=(\"$word\")\n"
    "    case $word in *.o | *.a | -l?*) words+=(\"$padding\") ;; esac\n"
    "done\n"
    "IFS=: read -ra folders <<<\"$COMPILER_PATH:$PATH\"\n"
    "for folder in \"${folders[@]}\"; do\n"
    "    real=$folder/${0##*/}\n"
    "    [[ ! -x $real || $real -ef $0 ]] || exec \"$real\" \"${words[@]}\"\n"
    "done\n"
    "exit 127\n";

/*
 * Hot code and main() are placed apart from the rest, so they get padding of their own. Every
 * linker keeps .init, and a reference from there keeps --gc-sections off the padding.
 */
#define PADDING                                                                                    \
    ".irp name, .text, .text.hot, .text.startup\n"                                                 \
    ".section \\name,\"ax\"\n.p2align 12\n1: .ascii \"%s\"\n.org %d\n"                             \
    ".section .init,\"ax\"\n.reloc ., BFD_RELOC_NONE, 1b\nnop\n"                                   \
    ".endr\n.section .note.GNU-stack,\"\"\n"

static bool write_text(const char *path, const char *text, struct error *error)
{
    FILE *file = fopen(path, "we");
    bool good = file && fputs(text, file) >= 0 && fchmod(fileno(file), 0700) == 0;
    return (file && fclose(file) == 0 && good) ||
           FAIL(error, "cannot write %s: %s", path, strerror(errno));
}

/* `mark` goes into the padding, and so shows in a file that has been linked with it. */
static bool install_linker(struct builder *builder, const char *folder, int layout,
                           const char *mark, struct error *error)
{
    struct pool *pool = &builder->repository.pool;
    int bytes = CACHE_LINE * (1 + layout * COPRIME_STRIDE % LINES_IN_PAGE) +
                CACHE_LINE / CODE_ALIGNMENTS * (layout % CODE_ALIGNMENTS);
    bool good =
        folder_make(folder, error) && write_text(pool_text(pool, "%s/padding.s", folder),
                                                 pool_text(pool, PADDING, mark, bytes), error);
    for (size_t i = 0; good && i < sizeof linkers / sizeof *linkers; i++)
        good = write_text(pool_text(pool, "%s/%s", folder, linkers[i]), LINKER, error);
    const char *const assemble[] = {"sh", "-c", "${AS:-as} padding.s -o padding.o", NULL};
    return good &&
           (repository_run(&builder->repository, folder, assemble) ||
            FAIL(error, "cannot assemble the padding: %s", builder->repository.complaint.text));
}

/* A file that is replaced, and the link that keeps it as it was built. */
struct linked_file {
    const char *path, *original;
};

struct linked_files {
    struct linked_file *items;
    size_t count;
};

static struct linked_files keep_originals(const struct build *build, const char *const *files,
                                          struct pool *pool)
{
    struct linked_files linked = {0};
    const char *inside = pool_text(pool, "%s/", build->tree);
    for (size_t i = 0; files[i]; i++) {
        struct linked_file file = {files[i], pool_text(pool, "%s.%zu", build->tree, i)};
        if (access(file.original, F_OK) == 0 ||
            (strncmp(file.path, inside, strlen(inside)) == 0 &&
             file_starts_with(file.path, ELF_MAGIC) && link(file.path, file.original) == 0))
            POOL_APPEND(pool, linked.items, linked.count, file);
    }
    return linked;
}

/* Whether the build succeeds, and has linked any of the files with the padding. */
static bool build_again(struct builder *builder, const struct build *build,
                        struct linked_files linked, const char *variable, const char *mark)
{
    bool built = builder_run(builder, build, builder->command, variable), padded = false;
    for (size_t i = 0; i < linked.count; i++) {
        const struct linked_file *file = &linked.items[i];
        /* A file that the build has not made again gets its original back. */
        if (link(file->original, file->path) != 0)
            padded |= repository_run(
                          &builder->repository, NULL,
                          (const char *const[]){"grep", "-qF", mark, file->path, NULL}) != NULL;
    }
    return built && padded;
}

static bool restore(struct linked_files linked, struct error *error)
{
    for (size_t i = 0; i < linked.count; i++) {
        const struct linked_file *file = &linked.items[i];
        unlink(file->path);
        if (rename(file->original, file->path) != 0)
            return FAIL(error, "cannot put %s back: %s", file->path, strerror(errno));
    }
    return true;
}

bool relink_build(struct builder *builder, const struct build *build, const char *const *files,
                  int layout, struct error *error)
{
    struct pool *pool = &builder->repository.pool;
    struct linked_files linked = keep_originals(build, files, pool);
    if (layout == 0)
        return restore(linked, error);
    if (linked.count == 0)
        return FAIL(error, "the build links none of the code that runs");
    if (builder->cannot_relink)
        return FAIL(error, "%s", CANNOT_RELINK);
    const char *folder = pool_text(pool, "%s/linker", builder->repository.temp);
    const char *mark = pool_text(pool, "lode layout %d.", layout), *usual = getenv("COMPILER_PATH");
    const char *variable =
        pool_text(pool, "COMPILER_PATH=%s%s%s", folder, usual ? ":" : "", usual ? usual : "");
    if (!install_linker(builder, folder, layout, mark, error))
        return false;
    for (size_t i = 0; i < linked.count; i++)
        unlink(linked.items[i].path);
    if (!builder->needs_clean_tree && build_again(builder, build, linked, variable, mark))
        return true;
    /* Some builds cannot run twice in one tree, or copy the program from where it is linked. */
    if (!builder->needs_clean_tree)
        print_diagnostic("lode: running the build again does not link the program again, so each "
                         "layout takes a whole build (see --layouts)");
    builder->needs_clean_tree = true;
    if (!builder_check_out(builder, build, error))
        return false;
    if (build_again(builder, build, linked, variable, mark))
        return true;
    builder->cannot_relink = true;
    /* A later comparison may need the whole of this tree. */
    if (builder_check_out(builder, build, error))
        builder_run(builder, build, builder->command, NULL);
    return FAIL(error, "%s", CANNOT_RELINK);
}
