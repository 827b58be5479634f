#include "teacher.h"

#include "cells.h"
#include "text.h"

#include <string.h>

bool teacher_blame(struct error *error, const char *what, const char *details)
{
    return FAIL(error, "the teacher's %s is broken, which is no fault of a submission\n%s", what,
                details);
}

static struct path locate(const char *folder, const char *path)
{
    return *path == '/' ? path_join("/", path + 1)
                        : path_join(strcmp(folder, ".") == 0 ? "" : folder, path);
}

static bool add_solution(struct teacher *teacher, const char *name, struct path path,
                         struct error *error)
{
    struct solution *solution = &teacher->solutions[teacher->count++];
    solution->name = name;
    solution->path = path;
    APPEND_TEXT(solution->role, "%s%s", solution == teacher->reference ? "" : "rival.", name);
    return code_read(path.text, HEADERS_BELOW, &solution->source, error) ||
           teacher_blame(error, solution->role, error->text);
}

static uint64_t hash_files(const struct teacher *teacher)
{
    uint64_t hash = HASH_START;
    for (int i = 0; i < teacher->count; i++) {
        const struct solution *solution = &teacher->solutions[i];
        hash =
            code_hash(hash_bytes(hash, solution->role, sizeof solution->role), &solution->source);
    }
    for (size_t i = 0; i < teacher->cases.count; i++) {
        const struct input *input = &teacher->cases.cases[i].input;
        const lode_grid *grid = input->grids;
        hash = hash_bytes(hash, (size_t[]){grid->rows, grid->cols}, 2 * sizeof(size_t));
        hash = hash_bytes(hash, grid->cells, input_items(input) * cell_bytes(grid->type));
        if (input->colours)
            hash = hash_bytes(hash, input->colours[0], grid->rows);
    }
    return hash;
}

bool teacher_read(struct teacher *teacher, const struct rubric *rubric, const char *folder,
                  struct error *error)
{
    if (*rubric->reference) {
        teacher->reference = teacher->solutions;
        if (!add_solution(teacher, "reference", locate(folder, rubric->reference), error))
            return false;
    }
    for (const struct rival *rival = rubric->rivals; rival < rubric->rivals + rubric->rival_count;
         rival++) {
        if (!add_solution(teacher, rival->name, locate(folder, rival->path), error))
            return false;
    }
    if (*rubric->starter &&
        !code_read(locate(folder, rubric->starter).text, HEADERS_BELOW, &teacher->starter, error))
        return teacher_blame(error, "starter", error->text);
    if (*rubric->cases &&
        !case_set_add_folder(&teacher->cases, rubric, locate(folder, rubric->cases).text, error))
        return teacher_blame(error, "folder of cases", error->text);
    teacher->hash = hash_files(teacher);
    return true;
}

void teacher_free(struct teacher *teacher)
{
    for (int i = 0; i < teacher->count; i++) {
        code_free(&teacher->solutions[i].source);
        program_remove(&teacher->solutions[i].program);
    }
    code_free(&teacher->starter);
    case_set_free(&teacher->cases);
}

/* What the starter includes has been handed out. */
static bool is_secret(const struct teacher *teacher, const struct code_file *file)
{
    bool held = false;
    for (int i = 0; i < teacher->count; i++)
        held |= code_holds(&teacher->solutions[i].source, file);
    return held && !code_holds(&teacher->starter, file);
}

void teacher_withhold(const struct teacher *teacher, struct code *submission)
{
    if (is_secret(teacher, submission->files))
        return; /* the teacher is grading a solution of their own */
    for (int i = submission->count - 1; i > 0; i--) {
        if (is_secret(teacher, &submission->files[i]))
            code_drop(submission, i);
    }
}
