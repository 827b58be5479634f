/* The files that --keep writes, and how to know earlier ones. */
#include "outputs.h"

#include "overwrite.h"

static bool claim(const char *folder, const char *name, const char *ending,
                  const struct file_kind *kind, struct error *error)
{
    struct path path = path_join(folder, name);
    APPEND_TEXT(path.text, "%s", ending);
    return claim_output(path.text, kind, error);
}

bool claim_kept_files(const struct settings *settings, const char *folder, bool with_feedback,
                      struct error *error)
{
    static const struct file_kind program = {"a program that lode grade kept", "^.ELF",
                                             .holds = "Solves FILE, or else a random input"};
    static const struct file_kind input = {"an input that lode grade kept",
                                           .start = "^[-0-9* \n]+$"};
    static const struct file_kind feedback = {"feedback of lode grade", .start = "^[^\n]*\nCPU: "};
    const char *problem = settings->rubric.workload.problem->name;
    bool claimed = folder_make(folder, error) && claim(folder, problem, "", &program, error) &&
                   claim(folder, problem, "-sanitized", &program, error) &&
                   (!with_feedback || claim(folder, "feedback", ".txt", &feedback, error));
    if (settings->only_cases.count)
        return claimed && claim(folder, "failed-case", ".txt", &input, error);
    for (int i = 0; claimed && i < rubric_group_count(&settings->rubric); i++) {
        char name[64] = "";
        APPEND_TEXT(name, "failed-%s", assignment_group(settings->rubric.assignment, i)->name);
        claimed = claim(folder, name, ".txt", &input, error);
    }
    return claimed;
}
