/*
 * The sandbox starts empty, and gets only the parts of each prefix that hold tools. So a rubric or
 * a class's work stays hidden even under /usr/src, or in the home folder that has the compiler.
 */
#include "confine.h"

#include "files.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>

static const char *const prefixes[] = {"/", "/usr", "/usr/local"};
enum { PREFIX_COUNT = sizeof prefixes / sizeof *prefixes };

static glob_t find_under(const char *prefix, const char *patterns)
{
    glob_t found = {0};
    glob(path_join(prefix, patterns).text, GLOB_BRACE, NULL, &found);
    return found;
}

static void show(struct word_list *paths, const char *prefix, const char *patterns)
{
    glob_t found = find_under(prefix, patterns);
    for (size_t i = 0; i < found.gl_pathc; i++)
        WORDS_ADD(paths, found.gl_pathv[i]);
    globfree(&found);
}

static void show_tools(struct word_list *paths, const char *prefix)
{
    show(paths, prefix, "{bin,lib,lib64,libexec,include,*-linux-gnu}");
}

static void show_compiler(struct word_list *paths, const char *compiler)
{
    if (strncmp(compiler, "/usr/bin/", strlen("/usr/bin/")) == 0)
        return;
    struct path folder = path_folder(compiler);
    if (strcmp(basename(folder.text), "bin") == 0)
        show_tools(paths, path_folder(folder.text).text);
    else if (strncmp(compiler, "/usr/lib/", strlen("/usr/lib/")) != 0)
        WORDS_ADD(paths, compiler);
}

void mounts_list_tools(struct word_list *paths, const char *compiler)
{
    for (int i = 0; i < PREFIX_COUNT; i++)
        show_tools(paths, prefixes[i]);
    show(paths, "/etc", "{ld.so.cache,ld.so.conf,ld.so.conf.d,alternatives}");
    struct path resolved;
    if (compiler && realpath(compiler, resolved.text)) {
        show_compiler(paths, compiler);
        show_compiler(paths, resolved.text);
    }
}

/* An installed lode would solve the assignment for any submission that called it. */
static void hide_lode(struct word_list *argv, const char *prefix)
{
    glob_t found = find_under(prefix, "{bin/lode,bin/lode-mpi,{lib,lib64,lib/*-gnu}/liblode.*}");
    for (size_t i = 0; i < found.gl_pathc; i++) {
        if (is_regular_file(found.gl_pathv[i]))
            WORDS_ADD(argv, "--ro-bind", "/dev/null", found.gl_pathv[i]);
    }
    globfree(&found);
}

void mounts_add(struct word_list *argv, const struct word_list *tools, const char *folder,
                bool writable)
{
    for (size_t i = 0; i < tools->count; i++)
        WORDS_ADD(argv, "--ro-bind-try", tools->words[i], tools->words[i]);
    for (int i = 0; i < PREFIX_COUNT; i++)
        hide_lode(argv, prefixes[i]);

    WORDS_ADD(argv, "--dev-bind", "/dev/null", "/dev/null");
    WORDS_ADD(argv, "--dev-bind", "/dev/urandom", "/dev/urandom");
    words_split(argv, "--proc /proc");
    if (folder)
        WORDS_ADD(argv, writable ? "--bind" : "--ro-bind", folder, folder, "--chdir", folder);
}
