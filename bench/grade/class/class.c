/*
 * Grades a folder of submissions, one at a time so that they do not disturb each other's times.
 * Every entry there gets a row, so that nobody is overlooked.
 */
#include "grader.h"

#include "class_sheet.h"
#include "copies.h"
#include "entry.h"
#include "feedback/outputs.h"
#include "interrupt.h"
#include "overwrite.h"
#include "printable.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

struct class_run {
    const struct settings *settings;
    const char *folder, *sheet_path;
    struct spreadsheet sheet;
    struct pool pool;
    struct student *students; /* sorted by name */
    size_t count;
    size_t ungraded;    /* how many the grader itself failed on */
    struct error cause; /* of the last of those */
};

/* Archivers and file managers leave these. */
static int is_visible(const struct dirent *entry)
{
    return fnmatch("@(.*|__macosx|thumbs.db|desktop.ini)", entry->d_name,
                   FNM_EXTMATCH | FNM_CASEFOLD) != 0;
}

static bool is_same_file(const char *path, const char *other)
{
    struct stat first, second;
    return other && lstat(path, &first) == 0 && stat(other, &second) == 0 &&
           first.st_ino == second.st_ino && first.st_dev == second.st_dev;
}

/* The teacher's rubric, sheet and folder of --keep may lie among the submissions. */
static bool is_submission(const struct class_run *class_run, const char *name)
{
    const struct path path = path_join(class_run->folder, name);
    return !is_same_file(path.text, class_run->settings->keep) &&
           !is_same_file(path.text, class_run->sheet_path) &&
           !is_same_file(path.text, class_run->settings->shown_rubric);
}

static bool list_students(struct class_run *class_run, struct error *error)
{
    struct dirent **entries;
    int listed = scandir(class_run->folder, &entries, is_visible, alphasort);
    if (listed < 0)
        return FAIL(error, "cannot read %s: %s", class_run->folder, strerror(errno));
    for (int i = 0; i < listed; i++) {
        if (is_submission(class_run, entries[i]->d_name))
            POOL_APPEND(
                &class_run->pool, class_run->students, class_run->count,
                (struct student){.name = pool_text(&class_run->pool, "%s", entries[i]->d_name)});
        free(entries[i]);
    }
    free(entries);
    if (class_run->pool.failed)
        return FAIL(error, "out of memory");
    return class_run->count > 0 || FAIL(error, "%s holds no submission", class_run->folder);
}

/* A header that lies loose is a part of each loose file that includes it. */
static void claim_headers(struct class_run *class_run, const struct grade *grade)
{
    for (struct student *other = class_run->students;
         grade->source.count > 1 && other < class_run->students + class_run->count; other++) {
        struct stat status;
        if (is_header_name(other->name) &&
            lstat(path_join(class_run->folder, other->name).text, &status) == 0)
            other->is_included |=
                code_holds(&grade->source,
                           &(struct code_file){.device = status.st_dev, .inode = status.st_ino});
    }
}

/* Reads every submission, for its fingerprint and for what it may be a copy of. */
static void survey(struct class_run *class_run)
{
    struct copies copies = {.pool = &class_run->pool};
    copies_open(&copies, &class_run->settings->teacher);
    const size_t first = copies.count;
    for (struct student *student = class_run->students;
         student < class_run->students + class_run->count; student++) {
        struct grade grade = {.settings = class_run->settings};
        /* One that cannot be read is empty, and like no other. */
        struct error unused;
        entry_read(path_join(class_run->folder, student->name).text, &grade, &unused);
        student->fingerprint = sheet_fingerprint(student->name, &grade, &class_run->pool);
        student->trouble = pool_text(&class_run->pool, "%s", grade.build.text);
        copies_add(&copies, student->name, &grade.source);
        claim_headers(class_run, &grade);
        grade_free(&grade);
    }
    size_t kept = 0;
    for (size_t i = 0; i < class_run->count; i++) {
        struct student student = class_run->students[i];
        student.same_as = copies_of(&copies, first + i);
        if (student.is_included)
            continue;
        class_run->students[kept++] = student;
        if (*student.trouble)
            print_diagnostic("lode: warning: %s gets no points: %s", student.name, student.trouble);
    }
    class_run->count = kept;
}

static bool claim_outputs(struct class_run *class_run, struct error *error)
{
    const struct settings *settings = class_run->settings;
    bool claimed = claim_output(class_run->sheet_path, &(struct file_kind){0}, error) &&
                   sheet_open(&class_run->sheet, class_run->sheet_path, settings, error) &&
                   (!settings->keep || folder_make(settings->keep, error));
    for (size_t i = 0; claimed && settings->keep && i < class_run->count; i++)
        claimed = claim_kept_files(
            settings, path_join(settings->keep, class_run->students[i].name).text, true, error);
    return claimed;
}

static void recall_grades(struct class_run *class_run)
{
    size_t recalled = 0, flagged = 0;
    for (struct student *student = class_run->students;
         student < class_run->students + class_run->count; student++) {
        sheet_recall(&class_run->sheet, student);
        recalled += student->has_grade;
        flagged += *student->same_as != '\0';
    }
    if (recalled)
        print_diagnostic("lode: resuming: %zu of %zu submissions are graded and unchanged",
                         recalled, class_run->count);
    if (flagged)
        print_diagnostic("lode: %zu of %zu submissions may be copies; see the column same_as. "
                         "Points are not affected",
                         flagged, class_run->count);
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
static void grade_student(struct class_run *class_run, struct student *student)
{
    const char *keep_all = class_run->settings->keep;
    struct path keep = path_join(keep_all ? keep_all : "", student->name);
    struct path path = path_join(class_run->folder, student->name);
    struct grade grade = {class_run->settings, .keep = keep_all ? keep.text : NULL};
    struct error error;
    bool graded = entry_read(path.text, &grade, &error) &&
                  (grade.build.fault || grade_submission(&grade, &error)) &&
                  (!keep_all || keep_feedback(&grade, &error));
    if (!graded) {
        grade.build.fault = FAULT_GRADER;
        grade.timed = false;
        class_run->ungraded++;
        error_set(&class_run->cause, "%s: %s", student->name, error.text);
    }
    if (graded || !interrupt_seen())
        sheet_enter(&class_run->sheet, student, &grade);
    /* These lines stay, above the line of progress. */
    if (graded && isatty(STDERR_FILENO))
        print_diagnostic("[%td/%zu] %.50s: %s, %.4g points", student - class_run->students + 1,
                         class_run->count, student->name, fault_name(grade_fault(&grade)),
                         marks_of(&grade).points);
    grade_free(&grade);
}

static bool save(const struct class_run *class_run, struct error *error)
{
    if (class_run->pool.failed)
        return FAIL(error, "out of memory");
    return class_run->sheet.header.count == 0 ||
           spreadsheet_write(&class_run->sheet, class_run->sheet_path, error);
}

static bool grade_the_rest(struct class_run *class_run, struct error *error)
{
    recall_grades(class_run);
    /* Only a file can be written again and again. */
    struct stat status;
    bool saves_each = strcmp(class_run->sheet_path, "-") != 0 &&
                      (stat(class_run->sheet_path, &status) != 0 || S_ISREG(status.st_mode));
    for (size_t i = 0; i < class_run->count && !interrupt_seen(); i++) {
        struct student *student = &class_run->students[i];
        if (student->has_grade)
            continue;
        grade_student(class_run, student);
        if (saves_each && !save(class_run, error))
            return false;
    }
    if (!save(class_run, error))
        return false;
    if (interrupt_seen())
        return FAIL(error, "interrupted%s", saves_each ? "; the same command resumes" : "");
    return class_run->ungraded == 0 ||
           FAIL(error, "could not grade %zu of %zu submissions, such as %s", class_run->ungraded,
                class_run->count, class_run->cause.text);
}

bool grade_class(struct settings *settings, const char *folder, const char *sheet,
                 bool *all_correct, struct error *error)
{
    struct class_run class_run = {.settings = settings, .folder = folder, .sheet_path = sheet};
    bool done = list_students(&class_run, error);
    if (done)
        survey(&class_run);
    done = done && claim_outputs(&class_run, error) && check_teachers_solutions(settings, error) &&
           grade_the_rest(&class_run, error);
    *all_correct = done;
    for (size_t i = 0; *all_correct && i < class_run.count; i++)
        *all_correct = class_run.students[i].is_correct;
    pool_free(&class_run.sheet.pool);
    pool_free(&class_run.pool);
    return done;
}
