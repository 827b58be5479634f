#include "class.h"

#include "class_sheet.h"
#include "feedback.h"
#include "interrupt.h"
#include "roster.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

struct marking {
    const struct grader *grader;
    const struct class_request *request;
    struct roster roster;
    char **rows;        /* one for each entry of the roster, NULL until it is graded */
    bool saves_each;    /* whether the sheet is a file, which can be written again and again */
    int ungraded;       /* how many the grader itself failed on */
    struct error cause; /* of the last of those */
};

static bool recall_rows(struct marking *marking, struct error *error)
{
    struct contents sheet;
    bool readable = sheet_read(marking->request->sheet, &sheet, error);
    int recalled = 0;
    for (int i = 0; readable && sheet.text && i < marking->roster.count; i++) {
        const char *name = marking->roster.entries[i]->d_name;
        struct path path;
        struct contents source;
        struct error unused;
        if (roster_source(marking->request->folder, name, &path, &source, &unused))
            marking->rows[i] =
                sheet_find_row(&sheet, sheet_fingerprint(marking->grader, name, &source));
        recalled += marking->rows[i] != NULL;
        free(source.text);
    }
    free(sheet.text);
    if (recalled)
        fprintf(stderr, "lode: resuming: %d of %d submissions are graded and unchanged\n", recalled,
                marking->roster.count);
    return readable;
}

static bool keep_feedback(const struct grader *grader, const struct submission *submission,
                          const struct grade *grade, struct error *error)
{
    struct path path = path_join(submission->keep, "feedback.txt");
    char *text = feedback_text(grader, submission, grade);
    bool kept = text ? file_write(path.text, text, strlen(text), 0644, error)
                     : FAIL(error, "out of memory");
    free(text);
    return kept;
}

/* Gives the row, or NULL if interrupted or out of memory. */
static char *grade_entry(struct marking *marking, const char *name, struct grade *grade)
{
    const char *keep_all = marking->request->keep;
    struct path keep = path_join(keep_all ? keep_all : "", name);
    struct path path;
    struct submission submission = {.path = path.text, .keep = keep_all ? keep.text : NULL};
    struct error error;
    if (!roster_source(marking->request->folder, name, &path, &submission.source, &error))
        failure_set(&grade->build, FAULT_UNREADABLE, "%s", error.text);
    submission.shown = path_name(path.text);

    bool graded =
        (!keep_all || folder_make(keep.text, &error)) &&
        (grade->build.fault || grade_submission(marking->grader, &submission, grade, &error)) &&
        (!keep_all || keep_feedback(marking->grader, &submission, grade, &error));
    if (!graded) {
        grade->build.fault = FAULT_GRADER;
        grade->timed = false;
        marking->ungraded++;
        error_set(&marking->cause, "%s: %s", name, error.text);
    }
    uint64_t fingerprint = sheet_fingerprint(marking->grader, name, &submission.source);
    free(submission.source.text);
    return !graded && interrupt_seen() ? NULL
                                       : sheet_make_row(marking->grader, name, grade, fingerprint);
}

static void show_row(const struct marking *marking, int index)
{
    if (isatty(STDERR_FILENO))
        fprintf(stderr, "[%d/%d] %.70s\n", index + 1, marking->roster.count, marking->rows[index]);
}

static bool save(const struct marking *marking, struct error *error)
{
    return sheet_write(marking->request->sheet, marking->grader, marking->rows,
                       marking->roster.count, error);
}

static bool grade_the_rest(struct marking *marking, struct error *error)
{
    for (int i = 0; i < marking->roster.count && !interrupt_seen(); i++) {
        if (marking->rows[i])
            continue;
        struct grade *grade = calloc(1, sizeof *grade);
        if (grade)
            marking->rows[i] = grade_entry(marking, marking->roster.entries[i]->d_name, grade);
        free(grade);
        if (!marking->rows[i])
            return interrupt_seen() || FAIL(error, "out of memory");
        show_row(marking, i);
        if (marking->saves_each && !save(marking, error))
            return false;
    }
    return true;
}

static bool conclude(struct marking *marking, bool *all_correct, struct error *error)
{
    if (interrupt_seen())
        return FAIL(error, "interrupted%s",
                    marking->saves_each ? "; the same command resumes" : "");
    *all_correct = true;
    for (int i = 0; i < marking->roster.count; i++)
        *all_correct &= sheet_row_is_correct(marking->rows[i]);
    return marking->ungraded == 0 ||
           FAIL(error, "could not grade %d of %d submissions, such as %s", marking->ungraded,
                marking->roster.count, marking->cause.text);
}

bool grade_class(const struct grader *grader, const struct class_request *request,
                 bool *all_correct, struct error *error)
{
    struct marking marking = {.grader = grader, .request = request};
    struct stat status;
    marking.saves_each = strcmp(request->sheet, "-") != 0 &&
                         (stat(request->sheet, &status) != 0 || S_ISREG(status.st_mode));
    bool done = roster_read(request->folder, request->keep, &marking.roster, error);
    if (done) {
        marking.rows = calloc((size_t)marking.roster.count, sizeof *marking.rows);
        done = marking.rows || FAIL(error, "out of memory");
    }
    done = done && recall_rows(&marking, error) && grade_the_rest(&marking, error) &&
           save(&marking, error) && conclude(&marking, all_correct, error);
    for (int i = 0; marking.rows && i < marking.roster.count; i++)
        free(marking.rows[i]);
    free(marking.rows);
    roster_free(&marking.roster);
    return done;
}
