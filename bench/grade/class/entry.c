#include "entry.h"

#include "compile/tokens.h"
#include "copies.h"
#include "grader.h"
#include "unpack.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { MOST_DEPTH = 24, MOST_NAMED = 4 };

struct candidate {
    const char *path;
    const char *shown; /* from the entry on, with any archive as a folder */
    uint64_t hash;
    bool defines, is_starter;
};

struct search {
    struct grade *grade;
    struct path unpacked; /* a folder for all its archives, once there is one */
    size_t archives, visits;
    struct allowance left;
    struct candidate *files;
    size_t count;
    struct error trouble; /* the first with an archive or a limit, or "" */
    struct error *error;
};

/* A type, the name, parentheses and then a brace. Nothing is preprocessed. */
static bool defines(const char *text, const char *name)
{
    struct token token, before = {TOKEN_MARK, ";", 1};
    for (; token_next(&text, &token); before = token) {
        const char *rest = text;
        struct token next;
        if (!token_is(token, name) || (before.kind != TOKEN_NAME && !token_is(before, ")")) ||
            !token_next(&rest, &next) || !token_is(next, "("))
            continue;
        for (int depth = 1; depth > 0 && token_next(&rest, &next);)
            depth += token_is(next, "(") - token_is(next, ")");
        if (token_next(&rest, &next) && (token_is(next, "{") || token_is(next, "noexcept")))
            return true;
        text = rest; /* which keeps the time linear */
    }
    return false;
}

static void add_file(struct search *search, const char *path, const char *shown)
{
    const struct settings *settings = search->grade->settings;
    struct contents file = {0};
    struct candidate candidate = {pool_text(&search->grade->pool, "%s", path), .shown = shown};
    if (search->left.bytes >= MAX_SOURCE_BYTES &&
        code_read_text(path, &file, &(struct error){""})) {
        search->left.bytes -= file.length;
        candidate.hash = hash_bytes(HASH_START, file.text, file.length);
        candidate.defines = defines(file.text, settings->rubric.workload.problem->name);
        candidate.is_starter = is_untouched_starter(file.text, &settings->teacher);
        free(file.text);
    }
    POOL_APPEND(&search->grade->pool, search->files, search->count, candidate);
}

static void note_trouble(struct search *search, const char *text)
{
    if (!*search->trouble.text)
        error_set(&search->trouble, "%s", text);
}

static int is_students_own(const struct dirent *entry)
{
    return entry->d_name[0] != '.' && strcmp(entry->d_name, "__MACOSX") != 0;
}

static bool visit(struct search *search, const char *path, const char *shown, int depth);

static bool visit_folder(struct search *search, const char *path, const char *shown, int depth)
{
    struct dirent **entries = NULL;
    const int count = scandir(path, &entries, is_students_own, alphasort);
    bool good = true;
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        good =
            good && visit(search, path_join(path, name).text,
                          pool_text(&search->grade->pool, "%s%s%s", shown, *shown ? "/" : "", name),
                          depth + 1);
        free(entries[i]);
    }
    free(entries);
    return good;
}

static bool visit_archive(struct search *search, const char *path, const char *shown, int depth)
{
    if (!*search->unpacked.text && !sandbox_make_private_folder(&search->unpacked, search->error))
        return false;
    const char *folder =
        pool_text(&search->grade->pool, "%s/%zu", search->unpacked.text, search->archives++);
    mkdir(folder, 0700);
    struct error why;
    const enum unpacking result = archive_unpack(path, folder, &search->left, &why);
    if (result == BAD_ARCHIVE)
        note_trouble(search, why.text);
    return result == UNPACKING_FAILED
               ? FAIL(search->error, "%s", why.text)
               : result != UNPACKED || visit_folder(search, folder, shown, depth);
}

/* Links are not followed, since a student could point one at a file of the teacher's. */
static bool visit(struct search *search, const char *path, const char *shown, int depth)
{
    struct stat status;
    if (depth > MOST_DEPTH || search->visits == MOST_ENTRIES) {
        note_trouble(search, "it has more files or deeper folders than the limit");
        return true;
    }
    search->visits++;
    if (lstat(path, &status) != 0)
        return true;
    if (S_ISDIR(status.st_mode))
        return visit_folder(search, path, shown, depth);
    if (S_ISREG(status.st_mode) && is_source_name(path))
        add_file(search, path, shown);
    return !S_ISREG(status.st_mode) || !is_archive_name(path) ||
           visit_archive(search, path, shown, depth);
}

/* The files that define the function come first, but an untouched starter only after the others. */
static int rank_of(const struct candidate *file)
{
    return file->defines ? 2 - file->is_starter : 0;
}

/* NULL, with the reason, unless one file stands out. Copies of it count as one. */
static const struct candidate *choose(const struct search *search, struct error *why_not)
{
    const struct candidate *best = search->files;
    for (size_t i = 0; i < search->count; i++)
        best = rank_of(&search->files[i]) > rank_of(best) ? &search->files[i] : best;
    char names[400] = "";
    size_t rivals = 0;
    for (size_t i = 0; i < search->count; i++) {
        const struct candidate *file = &search->files[i];
        if (rank_of(file) == rank_of(best) && (file == best || file->hash != best->hash) &&
            rivals++ < MOST_NAMED)
            APPEND_TEXT(names, "%s%.90s", *names ? ", " : "", file->shown);
    }
    const char *function = search->grade->settings->rubric.workload.problem->name;
    if (*search->trouble.text && !(best && rank_of(best) == 2))
        error_set(why_not, "%s", search->trouble.text);
    else if (rivals == 0)
        error_set(why_not, "it contains no C or C++ file");
    else if (rivals > 1)
        error_set(why_not,
                  best->defines ? "several files define %s(), so keep just one: %s"
                                : "none of its files defines %s(): %s",
                  function, names);
    else
        return best;
    return NULL;
}

bool entry_read(const char *path, struct grade *grade, struct error *error)
{
    struct search search = {grade, .left = {MOST_ENTRIES, (size_t)MOST_UNPACKED_MIB << 20},
                            .error = error};
    struct error why_not;
    grade->shown = pool_text(&grade->pool, "%s", basename(path));
    const bool searched =
        visit(&search, path, "", 0) && (!grade->pool.failed || FAIL(error, "out of memory"));
    const struct candidate *file = searched ? choose(&search, &why_not) : NULL;
    grade->path = file ? file->path : pool_text(&grade->pool, "%s", path);
    /* A file that lies loose has no name from the entry on, and the folders beside it are other
     * students'. */
    if (file && *file->shown)
        grade->shown = file->shown;
    if (searched &&
        !(file && grade_read(grade, *file->shown ? HEADERS_BELOW : HEADERS_BESIDE, &why_not)))
        failure_set(&grade->build, FAULT_UNREADABLE, "%s", why_not.text);
    if (*search.unpacked.text)
        folder_remove(search.unpacked.text);
    return searched;
}
