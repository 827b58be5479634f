/*
 * Grades a folder of submissions, one at a time so that they do not disturb each other's times.
 * Each C or C++ file there is a submission, and so is each folder, which must hold just one.
 */
#include "grader.h"

#include "class_sheet.h"
#include "copies.h"
#include "interrupt.h"
#include "outputs.h"
#include "overwrite.h"
#include "printable.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

struct marking {
    const struct grader *grader;
    const char *folder, *sheet_path;
    struct spreadsheet sheet;
    struct pool pool;
    struct student *students; /* sorted by name */
    size_t count;
    size_t ungraded;    /* how many the grader itself failed on */
    struct error cause; /* of the last of those */
};

static int is_visible(const struct dirent *entry)
{
    return entry->d_name[0] != '.';
}

static int is_visible_source(const struct dirent *entry)
{
    return is_visible(entry) && is_source_name(entry->d_name);
}

/* The folder of --keep may lie among the submissions, and is not one. */
static bool is_submission(const struct marking *marking, const char *name)
{
    const char *keep = marking->grader->keep;
    struct stat status, kept;
    if (lstat(path_join(marking->folder, name).text, &status) != 0 || !S_ISDIR(status.st_mode))
        return is_source_name(name);
    return !keep || stat(keep, &kept) != 0 || kept.st_ino != status.st_ino ||
           kept.st_dev != status.st_dev;
}

static bool list_students(struct marking *marking, struct error *error)
{
    struct dirent **entries;
    int listed = scandir(marking->folder, &entries, is_visible, alphasort);
    if (listed < 0)
        return FAIL(error, "cannot read %s: %s", marking->folder, strerror(errno));
    for (int i = 0; i < listed; i++) {
        if (is_submission(marking, entries[i]->d_name))
            POOL_APPEND(
                &marking->pool, marking->students, marking->count,
                (struct student){.name = pool_text(&marking->pool, "%s", entries[i]->d_name)});
        free(entries[i]);
    }
    free(entries);
    if (marking->pool.failed)
        return FAIL(error, "out of memory");
    return marking->count > 0 ||
           FAIL(error, "%s holds no C or C++ file and no folder", marking->folder);
}

/* Goes from a student's folder to the one source file in it. */
static bool enter_folder(struct path *path, struct error *why_not)
{
    struct dirent **sources = NULL;
    int count = scandir(path->text, &sources, is_visible_source, NULL);
    if (count == 1)
        *path = path_join(path->text, sources[0]->d_name);
    for (int i = 0; i < count; i++)
        free(sources[i]);
    free(sources);
    return count == 1 || FAIL(why_not, "%s must hold exactly one C or C++ file", path->text);
}

/* Reads the file that `path` is or holds. Any failure is the submission's. */
static bool read_source(struct path *path, struct grade *grade)
{
    struct error why;
    struct stat status;
    bool is_folder = lstat(path->text, &status) == 0 && S_ISDIR(status.st_mode);
    grade->path = path->text;
    bool read =
        (!is_folder || enter_folder(path, &why)) &&
        (is_regular_file(path->text) || FAIL(&why, "%s is not a regular file", path->text)) &&
        grade_read(grade, is_folder ? HEADERS_BELOW : HEADERS_BESIDE, &why);
    grade->shown = basename(path->text);
    return read || failure_set(&grade->build, FAULT_UNREADABLE, "%s", why.text);
}

/* Reads every submission, for its fingerprint and for what it may be a copy of. */
static void survey(struct marking *marking)
{
    struct copies copies = {.pool = &marking->pool};
    copies_open(&copies, &marking->grader->teacher);
    const size_t first = copies.count;
    for (struct student *student = marking->students; student < marking->students + marking->count;
         student++) {
        struct path path = path_join(marking->folder, student->name);
        struct grade grade = {.grader = marking->grader};
        read_source(&path, &grade); /* one that cannot be read is empty, and like no other */
        student->fingerprint = sheet_fingerprint(student->name, &grade, &marking->pool);
        copies_add(&copies, student->name, &grade.source);
        grade_free(&grade);
    }
    for (size_t i = 0; i < marking->count; i++)
        marking->students[i].same_as = copies_of(&copies, first + i);
}

static bool claim_outputs(struct marking *marking, struct error *error)
{
    const struct grader *grader = marking->grader;
    bool claimed = claim_output(marking->sheet_path, &(struct file_kind){0}, error) &&
                   sheet_open(&marking->sheet, marking->sheet_path, grader, error) &&
                   (!grader->keep || folder_make(grader->keep, error));
    for (size_t i = 0; claimed && grader->keep && i < marking->count; i++)
        claimed = claim_kept_files(grader, path_join(grader->keep, marking->students[i].name).text,
                                   true, error);
    return claimed;
}

static void recall_grades(struct marking *marking)
{
    size_t recalled = 0, flagged = 0;
    for (struct student *student = marking->students; student < marking->students + marking->count;
         student++) {
        sheet_recall(&marking->sheet, student);
        recalled += student->has_grade;
        flagged += *student->same_as != '\0';
    }
    if (recalled)
        print_diagnostic("lode: resuming: %zu of %zu submissions are graded and unchanged",
                         recalled, marking->count);
    if (flagged)
        print_diagnostic(
            "lode: %zu of %zu submissions may be copies: the column same_as says of what, "
            "and no points depend on it",
            flagged, marking->count);
}

static bool keep_feedback(const struct grade *grade, struct error *error)
{
    struct path path = path_join(grade->keep, "feedback.txt");
    char *text = feedback_text(grade);
    bool kept = text ? file_write(path.text, text, strlen(text), 0644, error)
                     : FAIL(error, "out of memory");
    free(text);
    return kept;
}

/* Gives the student a row, unless an interrupt cuts the grading short. */
static void grade_student(struct marking *marking, struct student *student)
{
    const char *keep_all = marking->grader->keep;
    struct path keep = path_join(keep_all ? keep_all : "", student->name);
    struct path path = path_join(marking->folder, student->name);
    struct grade grade = {marking->grader, .keep = keep_all ? keep.text : NULL};
    struct error error;
    bool readable = read_source(&path, &grade);
    bool graded = (!readable || grade_submission(&grade, &error)) &&
                  (!keep_all || keep_feedback(&grade, &error));
    if (!graded) {
        grade.build.fault = FAULT_GRADER;
        grade.timed = false;
        marking->ungraded++;
        error_set(&marking->cause, "%s: %s", student->name, error.text);
    }
    if (graded || !interrupt_seen())
        sheet_enter(&marking->sheet, student, &grade);
    /* These lines stay, above the line of progress. */
    if (graded && isatty(STDERR_FILENO))
        print_diagnostic("[%td/%zu] %.50s: %s, %.4g points", student - marking->students + 1,
                         marking->count, student->name, fault_name(grade_fault(&grade)),
                         marks_of(&grade).points);
    grade_free(&grade);
}

static bool save(const struct marking *marking, struct error *error)
{
    if (marking->pool.failed)
        return FAIL(error, "out of memory");
    return marking->sheet.header.count == 0 ||
           spreadsheet_write(&marking->sheet, marking->sheet_path, error);
}

static bool grade_the_rest(struct marking *marking, struct error *error)
{
    recall_grades(marking);
    /* Only a file can be written again and again. */
    struct stat status;
    bool saves_each = strcmp(marking->sheet_path, "-") != 0 &&
                      (stat(marking->sheet_path, &status) != 0 || S_ISREG(status.st_mode));
    for (size_t i = 0; i < marking->count && !interrupt_seen(); i++) {
        struct student *student = &marking->students[i];
        if (student->has_grade)
            continue;
        grade_student(marking, student);
        if (saves_each && !save(marking, error))
            return false;
    }
    if (!save(marking, error))
        return false;
    if (interrupt_seen())
        return FAIL(error, "interrupted%s", saves_each ? "; the same command resumes" : "");
    return marking->ungraded == 0 ||
           FAIL(error, "could not grade %zu of %zu submissions, such as %s", marking->ungraded,
                marking->count, marking->cause.text);
}

bool grade_class(struct grader *grader, const char *folder, const char *sheet, bool *all_correct,
                 struct error *error)
{
    struct marking marking = {.grader = grader, .folder = folder, .sheet_path = sheet};
    bool done = list_students(&marking, error);
    if (done)
        survey(&marking);
    done = done && claim_outputs(&marking, error) && grader_check_teacher(grader, error) &&
           grade_the_rest(&marking, error);
    *all_correct = done;
    for (size_t i = 0; *all_correct && i < marking.count; i++)
        *all_correct = marking.students[i].is_correct;
    pool_free(&marking.sheet.pool);
    pool_free(&marking.pool);
    return done;
}
