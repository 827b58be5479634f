#include "copies.h"

#include "cells.h"

#include <string.h>

/* Which CMake embeds: a path and then its text, each ended by a 0, up to an empty path. */
extern const char published_files[];

/* Honest solutions of a task this small may share two or three lines. */
enum { LEAST_RUNS = 32, MOST_NAMED = 5 };

/*
 * Of the smaller file's runs, so that padding hides nothing. A published file has to be rewritten
 * around its loops before it fits the assignment, and so less of it is left.
 */
enum { SAME_PERCENT = 80, PUBLISHED_PERCENT = 45 };

static const char *next_text(const char *text)
{
    return text + strlen(text) + 1;
}

static bool is_starter(const char *path)
{
    return strstr(path, "/starter");
}

bool is_untouched_starter(const char *text, const struct teacher *teacher)
{
    for (const char *path = published_files; *path; path = next_text(next_text(path))) {
        if (is_starter(path) && strcmp(next_text(path), text) == 0)
            return true;
    }
    return teacher->starter.count > 0 && strcmp(teacher->starter.files->contents.text, text) == 0;
}

static struct known_file *add_file(struct copies *copies, const char *name)
{
    POOL_APPEND(copies->pool, copies->files, copies->count, (struct known_file){.name = name});
    return copies->pool->failed ? NULL : &copies->files[copies->count - 1];
}

static void add_code(struct copies *copies, struct outline *outline, const struct code *source,
                     const struct outline *given)
{
    for (int i = 0; i < source->count; i++)
        outline_add(outline, source->files[i].contents.text, given, copies->pool);
}

void copies_open(struct copies *copies, const struct teacher *teacher)
{
    const struct outline nothing = {0};
    add_code(copies, &copies->given, &teacher->starter, &nothing);
    for (const char *path = published_files; *path; path = next_text(next_text(path))) {
        if (is_starter(path))
            outline_add(&copies->given, next_text(path), &nothing, copies->pool);
    }
    struct known_file *file;
    for (const char *path = published_files; *path; path = next_text(next_text(path))) {
        if (!is_starter(path) &&
            (file = add_file(copies, pool_text(copies->pool, "lode's %s", path))))
            outline_add(&file->outline, next_text(path), &copies->given, copies->pool);
    }
    for (const struct solution *solution = teacher->solutions;
         solution < teacher->solutions + teacher->count; solution++) {
        if ((file = add_file(copies, pool_text(copies->pool, "the teacher's %s", solution->role))))
            add_code(copies, &file->outline, &solution->source, &copies->given);
    }
}

void copies_add(struct copies *copies, const char *name, const struct code *source)
{
    struct known_file *file = add_file(copies, name);
    if (!file)
        return;
    file->is_submission = true;
    add_code(copies, &file->outline, source, &copies->given);
}

const char *copies_of(const struct copies *copies, size_t index)
{
    const char *list = "";
    size_t found = 0;
    for (size_t i = 0; i < copies->count && !copies->pool->failed; i++) {
        const struct known_file *own = &copies->files[index], *other = &copies->files[i];
        size_t shared = i == index ? 0 : outline_shared(&own->outline, &other->outline);
        if (shared < LEAST_RUNS)
            continue;
        size_t percent = 100 * shared / min_size(own->outline.count, other->outline.count);
        if (percent >= (other->is_submission ? SAME_PERCENT : PUBLISHED_PERCENT) &&
            found++ < MOST_NAMED)
            list = pool_text(copies->pool, "%s%s%s (%zu%%)", list, *list ? "; " : "", other->name,
                             percent);
    }
    return found > MOST_NAMED
               ? pool_text(copies->pool, "%s; and %zu more", list, found - MOST_NAMED)
               : list;
}
