#include "case_set.h"

#include "cells.h"
#include "files.h"
#include "io.h"
#include "overwrite.h"
#include "test_input.h"
#include "text.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_DEPTH = 8 };

/* A kept fish takes up to 16 characters, and a kept cell up to 4. */
#define MAX_KEPT_BYTES ((size_t)1 << 30)

static bool is_within_rules(const struct assignment *assignment, int32_t value)
{
    if (assignment->problem->has_stars)
        return value == LODE_STAR || (value >= 0 && value <= 9);
    return value >= cell_lowest(assignment->type) && value <= cell_highest(assignment->type);
}

/* A reader picks the cell type that a file needs, where the submission takes just one. */
static bool convert(const struct assignment *assignment, const struct input *from, const char *name,
                    struct input *to, struct error *error)
{
    const lode_grid *grid = from->grids;
    if (from->decimals || cell_is_float(grid->type))
        return FAIL(error, "%s has decimals, and the assignment takes whole numbers", name);
    if (!input_allocate(to, from->problem, assignment->type, grid->rows, grid->cols, 1, error))
        return false;
    for (size_t row = 0; row < grid->rows; row++) {
        for (size_t col = 0; col < grid->cols; col++) {
            int32_t value = grid_at(grid, row, col);
            if (!is_within_rules(assignment, value))
                return FAIL(error, "%s has %d in row %zu, and the assignment takes %s", name, value,
                            row + 1, from->problem->has_stars ? "digits and stars" : "0 to 255");
            input_set(to, row * grid->cols + col, value);
        }
        if (from->colours)
            ((uint8_t *)to->colours[0])[row] = from->colours[0][row];
    }
    return true;
}

static bool add_cases(struct case_set *set, const struct rubric *rubric, const struct input *input,
                      const char *name, struct error *error)
{
    set->items += input_items(input);
    if (set->count + input->count > MAX_SET_CASES || set->items > RUBRIC_MAX_ITEMS)
        return FAIL(error, "%s is past the limit of %d inputs and 2^28 cells or fish in all", name,
                    MAX_SET_CASES);
    const char *file = pool_text(&set->pool, "%s", name);
    for (size_t i = 0; i < input->count; i++) {
        const char *label =
            input->count == 1 ? file : pool_text(&set->pool, "case %zu of %s", i + 1, name);
        POOL_APPEND(&set->pool, set->cases, set->count,
                    (struct given_case){.file = file, .name = label});
        if (set->pool.failed)
            return FAIL(error, "out of memory");
        struct input one = input_case(input, i);
        if (!convert(rubric->assignment, &one, label, &set->cases[set->count - 1].input, error))
            return false;
    }
    return true;
}

/* What --keep writes has no header, though a first row of two numbers could pass for one. */
static bool read_kept_file(const struct rubric *rubric, const char *path, struct input *input)
{
    struct contents file;
    struct error unused;
    if (fnmatch("failed-*.txt", basename(path), 0) != 0 ||
        !contents_read(path, MAX_KEPT_BYTES, &file, &unused))
        return false;
    bool read = test_input_parse_rows(rubric, file.text, input, &unused);
    free(file.text);
    return read;
}

/* The reader's advice names options of lode solve. One folder's files may need different ones
 * anyway. */
static bool advise_plain_form(const struct problem *problem, struct error *error)
{
    const char *option = strstr(error->text, " --");
    char *clause = option ? memrchr(error->text, ';', (size_t)(option - error->text)) : NULL;
    if (!clause)
        return false;
    *clause = '\0';
    APPEND_TEXT(error->text, "; write the case as a list with nothing else in the file, such as %s",
                problem->has_colours ? "[[0, 9], [1, -2]] for two fish"
                : problem->has_stars ? "[\"1*3\", \"456\"]"
                                     : "[[1, 2, 3], [4, 5, 6]]");
    return false;
}

static bool add_file(struct case_set *set, const struct rubric *rubric, const char *path,
                     struct error *error)
{
    const struct problem *problem = rubric->workload.problem;
    struct input input = {0};
    protect_input(path);
    bool added =
        (read_kept_file(rubric, path, &input) ||
         input_read(path, problem, &(struct read_options){.trusting = true}, &input, error) ||
         advise_plain_form(problem, error)) &&
        add_cases(set, rubric, &input, path, error);
    input_free(&input);
    return added;
}

/* Editors, file managers and people leave these among the inputs. */
static int may_be_input(const struct dirent *entry)
{
    return fnmatch("@(.*|*~|readme*|*.md|thumbs.db|desktop.ini|__macosx)", entry->d_name,
                   FNM_EXTMATCH | FNM_CASEFOLD) != 0;
}

static bool add_below(struct case_set *set, const struct rubric *rubric, const char *folder,
                      int depth, struct error *error)
{
    struct dirent **entries;
    if (depth > MOST_DEPTH)
        return FAIL(error, "%s is more than %d folders deep", folder, MOST_DEPTH);
    int count = scandir(folder, &entries, may_be_input, versionsort);
    if (count < 0)
        return FAIL(error, "cannot read the folder %s: %s", folder, strerror(errno));
    bool added = true;
    for (int i = 0; i < count; i++) {
        struct path path = path_join(folder, entries[i]->d_name);
        struct stat status;
        if (added && stat(path.text, &status) != 0)
            added = FAIL(error, "cannot read %s: %s", path.text, strerror(errno));
        else if (added && S_ISDIR(status.st_mode))
            added = add_below(set, rubric, path.text, depth + 1, error);
        else if (added)
            added = S_ISREG(status.st_mode) ? add_file(set, rubric, path.text, error)
                                            : FAIL(error, "%s is not a regular file", path.text);
        free(entries[i]);
    }
    free(entries);
    return added;
}

bool case_set_add_folder(struct case_set *set, const struct rubric *rubric, const char *folder,
                         struct error *error)
{
    return add_below(set, rubric, folder, 0, error) &&
           (set->count > 0 || FAIL(error, "%s holds no input", folder));
}

bool case_set_add(struct case_set *set, const struct rubric *rubric, const char *text,
                  struct error *error)
{
    struct input input = {0};
    if (!test_input_parse_rows(rubric, text, &input, error)) {
        bool is_pattern = strchr(text, ':');
        if (strcmp(text, "-") == 0 || access(text, F_OK) == 0)
            return add_file(set, rubric, text, error);
        if (!is_pattern && text[strspn(text, "0123456789*/+- \t\r\n")])
            return FAIL(error, "there is no file '%s', and as rows: %s", text, error->text);
        if (!is_pattern || !test_input_parse_pattern(rubric, text, &input, error))
            return false;
    }
    bool added = add_cases(set, rubric, &input, "the input", error);
    input_free(&input);
    return added;
}

void case_set_free(struct case_set *set)
{
    for (size_t i = 0; i < set->count; i++)
        input_free(&set->cases[i].input);
    pool_free(&set->pool);
    *set = (struct case_set){0};
}
