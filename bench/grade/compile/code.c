#include "code.h"

#include "files.h"
#include "overwrite.h"
#include "text.h"
#include "tokens.h"
#include "unicode.h"

#include <dirent.h>
#include <fnmatch.h>
#include <regex.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* Bounds the time that one file can make the grader spend on looking for others. */
enum { MOST_INCLUDES = 1024 };

struct reading {
    struct code *source;
    struct path folder; /* with its links resolved, and a final slash */
    enum header_reach reach;
    size_t bytes;
    int includes;
};

/* The grader's own files start with "lode-", and the compiler could take "-x.c" for an option. */
static bool is_safe_name(const char *name)
{
    return !strchr("-@", *name) && strncmp(name, "lode-", strlen("lode-")) != 0;
}

bool code_read_text(const char *path, struct contents *contents, struct error *error)
{
    return contents_read(path, MAX_SOURCE_BYTES, contents, error) &&
           contents_decode(path, contents, error);
}

static bool add_file(struct reading *reading, const char *path, const char *name,
                     struct error *error)
{
    struct code *source = reading->source;
    if (source->count == MAX_SOURCE_FILES)
        return FAIL(error, "%s is past the limit of %d headers", path, MAX_SOURCE_FILES - 1);
    struct code_file *file = &source->files[source->count];
    protect_input(path);
    if (!code_read_text(path, &file->contents, error))
        return false;
    source->count++;
    snprintf(file->name, sizeof file->name, "%s", name);
    struct stat status = {0};
    stat(path, &status);
    file->device = status.st_dev;
    file->inode = status.st_ino;
    reading->bytes += file->contents.length;
    return reading->bytes <= MAX_SOURCE_BYTES ||
           FAIL(error, "%s takes the file and its headers past the limit of 1 MiB", path);
}

/*
 * Canvas puts every upload of a class in one folder, as STUDENT_[LATE_]ID_UPLOAD_NAME, and adds -1
 * and so on to the stem of a name that is handed in again. Gives the last such file for `name` by
 * the student who owns the first file, or else the name itself.
 */
static struct path as_canvas_names(const struct reading *reading, const char *name)
{
    struct path found = path_join(reading->folder.text, name);
    const char *own = reading->source->files->name, *dot = strrchr(name, '.');
    regex_t canvas;
    regmatch_t student[2];
    if (!dot || regcomp(&canvas, "^([^][_*?\\()]+_(LATE_)?[0-9]+_)[0-9]+_", REG_EXTENDED) != 0)
        return found;
    const bool is_canvas = regexec(&canvas, own, 2, student, 0) == 0;
    regfree(&canvas);
    struct dirent **entries = NULL;
    const int count = is_canvas ? scandir(reading->folder.text, &entries, NULL, versionsort) : 0;
    struct path pattern = {""};
    APPEND_TEXT(pattern.text, "%.*s+([0-9])_%.*s?(-+([0-9]))%s", is_canvas ? student[1].rm_eo : 0,
                own, (int)(dot - name), name, dot);
    for (int i = 0; i < count; i++) {
        if (fnmatch(pattern.text, entries[i]->d_name, FNM_EXTMATCH) == 0)
            found = path_join(reading->folder.text, entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
    return found;
}

/* The grader reads with its own rights, so no link and no ".." may lead out of the folder. */
static bool follow(struct reading *reading, const char *includer, struct token quoted,
                   struct error *error)
{
    struct path included = {""}, real;
    APPEND_TEXT(included.text, "%.*s", (int)quoted.length - 2, quoted.text + 1);
    if (++reading->includes > MOST_INCLUDES)
        return true;
    const bool is_loose = reading->reach == HEADERS_BESIDE && !strpbrk(included.text, "/[*?\\(");
    const struct path wanted =
        is_loose ? as_canvas_names(reading, included.text)
                 : path_join(path_join(reading->folder.text, path_folder(includer).text).text,
                             included.text);
    const size_t root = strlen(reading->folder.text);
    if (!realpath(wanted.text, real.text) || strncmp(real.text, reading->folder.text, root) != 0)
        return true;
    if (!is_header_name(real.text) || (is_loose && strchr(real.text + root, '/')))
        return true;
    const char *name = is_loose ? included.text : real.text + root;
    if (!is_safe_name(name) || !is_regular_file(real.text) ||
        strlen(name) >= sizeof reading->source->files->name ||
        (reading->reach == HEADERS_BESIDE && strchr(name, '/')))
        return true;
    for (int i = 0; i < reading->source->count; i++) {
        if (strcmp(reading->source->files[i].name, name) == 0)
            return true;
    }
    return add_file(reading, real.text, name, error);
}

static bool follow_includes(struct reading *reading, const struct code_file *file,
                            struct error *error)
{
    const char *text = file->contents.text;
    bool after_include = false;
    for (struct token token; token_next(&text, &token);) {
        if (after_include && *token.text == '"' && token.length > 2 &&
            !follow(reading, file->name, token, error))
            return false;
        after_include = token_is(token, "include");
    }
    return true;
}

bool code_read(const char *path, enum header_reach reach, struct code *source, struct error *error)
{
    *source = (struct code){.is_cxx = is_cxx_name(path)};
    struct reading reading = {source, .reach = reach};
    const char *name = basename(path);
    if (!is_safe_name(name))
        name = source->is_cxx ? "submission.cpp" : "submission.c";
    bool read =
        add_file(&reading, path, name, error) &&
        (is_source_name(path) || FAIL(error, "%s must end in .c, or in .cpp for C++", path));
    struct path folder;
    if (read && realpath(path_folder(path).text, folder.text)) {
        reading.folder = path_join(folder.text, "");
        for (int i = 0; read && i < source->count; i++)
            read = follow_includes(&reading, &source->files[i], error);
    }
    if (!read)
        code_free(source);
    return read;
}

void code_drop(struct code *source, int index)
{
    free(source->files[index].contents.text);
    source->count--;
    memmove(&source->files[index], &source->files[index + 1],
            (size_t)(source->count - index) * sizeof *source->files);
}

void code_free(struct code *source)
{
    while (source->count > 0)
        code_drop(source, source->count - 1);
}

bool code_holds(const struct code *source, const struct code_file *file)
{
    for (int i = 0; i < source->count; i++) {
        if (source->files[i].device == file->device && source->files[i].inode == file->inode)
            return true;
    }
    return false;
}

uint64_t code_hash(uint64_t hash, const struct code *source)
{
    for (const struct code_file *file = source->files; file < source->files + source->count;
         file++) {
        if (file > source->files)
            hash = hash_bytes(hash, file->name, strlen(file->name) + 1);
        hash = hash_bytes(hash, file->contents.text, file->contents.length);
    }
    return hash;
}

bool code_mentions(const struct code *source, const char *pattern)
{
    char choice[256], name[64];
    snprintf(choice, sizeof choice, "@(%s)", pattern);
    for (int i = 0; i < source->count; i++) {
        const char *text = source->files[i].contents.text;
        for (struct token token; token_next(&text, &token);) {
            if (token.kind != TOKEN_NAME && token.kind != TOKEN_QUOTED)
                continue;
            snprintf(name, sizeof name, "%.*s", (int)token.length, token.text);
            if (fnmatch(choice, name, FNM_EXTMATCH) == 0)
                return true;
        }
    }
    return false;
}

const struct code_file *code_find(const struct code *source, const char *name, size_t length)
{
    const char *slash = memrchr(name, '/', length);
    struct token last = {TOKEN_NAME, name, length};
    if (slash)
        last = (struct token){TOKEN_NAME, slash + 1, (size_t)(name + length - slash - 1)};
    for (int i = 0; i < source->count; i++) {
        if (token_is(last, basename(source->files[i].name)))
            return &source->files[i];
    }
    return NULL;
}

const char *code_line(const struct code_file *file, long number)
{
    const char *line = file->contents.text;
    for (; number > 1 && *line; number--) {
        line += strcspn(line, "\n");
        line += *line == '\n';
    }
    return line + strspn(line, " \t");
}
