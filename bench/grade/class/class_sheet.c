#include "class_sheet.h"

#include "overwrite.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Its heading ends in the version of the format. */
static const char FINGERPRINT[] = "fingerprint_v1";

static uint64_t hash_text(uint64_t hash, const char *text)
{
    return hash_bytes(hash, text, strlen(text) + 1);
}

/*
 * The letter keeps a spreadsheet from reading it as a number. A collision would only keep a
 * student's own earlier grade.
 */
const char *sheet_fingerprint(const char *name, const struct grade *grade, struct pool *pool)
{
    const struct settings *settings = grade->settings;
    const struct rubric *rubric = &settings->rubric;
    const char *const texts[] = {
        name,         lode_version(), settings->cpu, settings->c_compiler, settings->cxx_compiler,
        rubric->flags};
    const uint64_t numbers[] = {settings->check_only,
                                rubric->workload.problem->id,
                                rubric->workload.sweep,
                                rubric->workload.seed,
                                rubric->isa,
                                rubric->memory_mib,
                                settings->teacher.hash};
    uint64_t hash = hash_bytes(HASH_START, numbers, sizeof numbers);
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++)
        hash = hash_text(hash, texts[i]);
    hash = hash_bytes(hash, &rubric->timeout, sizeof rubric->timeout);
    hash = hash_bytes(hash, rubric->sizes, (size_t)rubric->size_count * sizeof *rubric->sizes);
    hash = hash_bytes(hash, rubric->teams, (size_t)rubric->team_count * sizeof *rubric->teams);
    hash = hash_bytes(hash, rubric->group_points, sizeof rubric->group_points);
    for (const struct speed_goal *goal = rubric->goals; goal < rubric->goals + rubric->goal_count;
         goal++)
        hash = hash_bytes(hash_text(hash, goal->rung), (double[]){goal->points, goal->ratio},
                          2 * sizeof(double));
    if (rubric->scaling.points > 0)
        hash = hash_bytes(hash, &rubric->scaling, sizeof rubric->scaling);
    return pool_text(pool, "x%016" PRIx64, code_hash(hash, &grade->source));
}

static bool has_groups_of(struct spreadsheet *sheet, const struct assignment *assignment)
{
    for (int i = 0; i < OWN_GROUP_COUNT; i++) {
        if (spreadsheet_column(sheet, assignment_group(assignment, i)->name) == NO_COLUMN)
            return false;
    }
    return true;
}

/* Its students may have the same names, and so would lose their grades. */
static bool is_for_another_problem(struct spreadsheet *sheet, const struct assignment *own)
{
    for (const struct problem *const *problem = problems; *problem; problem++) {
        const struct assignment *other = assignment_of(*problem);
        if (other && other != own && has_groups_of(sheet, other))
            return true;
    }
    return false;
}

bool sheet_open(struct spreadsheet *sheet, const char *path, const struct settings *settings,
                struct error *error)
{
    bool is_other;
    if (!spreadsheet_read(sheet, path, (const char *[]){"submission", "verdict"}, &is_other, error))
        return false;
    if (spreadsheet_column(sheet, "fingerprint_v[0-9]*") != spreadsheet_column(sheet, FINGERPRINT))
        return FAIL(error, "%s was written by a newer lode", path);
    if (!is_other && !is_for_another_problem(sheet, settings->rubric.assignment))
        return true;
    sheet->preamble = "", sheet->separator = ',', sheet->header.count = sheet->count = 0;
    return may_replace_other(path,
                             pool_text(&sheet->pool, "a sheet of grades for %s",
                                       settings->rubric.workload.problem->name),
                             error);
}

static struct sheet_row *row_with(struct spreadsheet *sheet, const char *heading, const char *text)
{
    const size_t column = spreadsheet_column(sheet, heading);
    for (struct sheet_row *row = sheet->rows; row && row < sheet->rows + sheet->count; row++) {
        if (strcmp(spreadsheet_text(sheet, row, column), text) == 0)
            return row;
    }
    return NULL;
}

static void set_text(struct spreadsheet *sheet, struct sheet_row *row, const char *heading,
                     const char *text)
{
    spreadsheet_set(sheet, row, heading, *text ? spreadsheet_quote(sheet, text) : "");
}

/* By the fingerprint alone, since a spreadsheet may have rewritten a name such as 007. */
void sheet_recall(struct spreadsheet *sheet, struct student *student)
{
    struct sheet_row *row = row_with(sheet, FINGERPRINT, student->fingerprint);
    if (!row)
        return;
    student->has_grade = true;
    student->is_correct =
        strcasecmp(spreadsheet_text(sheet, row, spreadsheet_column(sheet, "verdict")),
                   fault_name(FAULT_NONE)) == 0;
    set_text(sheet, row, "same_as", student->same_as);
}

/* A spreadsheet that parts cells with semicolons has decimal commas, unless the sheet shows not. */
static bool has_decimal_commas(struct spreadsheet *sheet)
{
    const size_t column = spreadsheet_column(sheet, "speedup");
    bool commas = sheet->separator != ',';
    for (size_t i = 0; commas && i < sheet->count; i++) {
        const char *text = spreadsheet_text(sheet, &sheet->rows[i], column);
        if (strpbrk(text, ".,"))
            return strchr(text, ',') != NULL;
    }
    return sheet->separator == ';';
}

static const char *figure(struct spreadsheet *sheet, bool known, double value)
{
    char text[32] = "";
    if (known)
        APPEND_TEXT(text, "%.6g", value);
    if (strchr(text, '.') && has_decimal_commas(sheet))
        *strchr(text, '.') = ',';
    return pool_text(&sheet->pool, "%s", text);
}

/* It goes before the first with a later name, so that a sorted sheet stays sorted. */
static struct sheet_row *new_row(struct spreadsheet *sheet, const char *name)
{
    const size_t column = spreadsheet_column(sheet, "submission");
    size_t index = 0;
    while (index < sheet->count &&
           strcmp(spreadsheet_text(sheet, &sheet->rows[index], column), name) <= 0)
        index++;
    return spreadsheet_insert(sheet, index);
}

void sheet_enter(struct spreadsheet *sheet, struct student *student, const struct grade *grade)
{
    const char *cell = spreadsheet_quote(sheet, student->name);
    const char *name = spreadsheet_text(sheet, &(struct sheet_row){&cell, 1}, 0);
    const bool graded = student->has_grade = grade_fault(grade) != FAULT_GRADER;
    student->is_correct = !grade_fault(grade);
    struct sheet_row *row = row_with(sheet, "submission", name);
    if (!row && !name[strspn(name, "0123456789")]) /* a spreadsheet makes 7 of 007 */
        row = row_with(sheet, "submission", name + strspn(name, "0"));
    if (row ? !graded : !(row = new_row(sheet, name)))
        return;

    const struct marks marks = marks_of(grade);
    spreadsheet_set(sheet, row, "submission", cell);
    spreadsheet_set(sheet, row, "verdict", fault_name(grade_fault(grade)));
    spreadsheet_set(sheet, row, "points", figure(sheet, graded, marks.points));
    spreadsheet_set(sheet, row, "most", figure(sheet, true, marks.most));
    for (const struct mark *part = marks.parts; part < marks.parts + marks.count; part++)
        spreadsheet_set(sheet, row, part->name, figure(sheet, graded, part->points));
    spreadsheet_set(sheet, row, "speedup", figure(sheet, grade->timed, marks.speedup));
    set_text(sheet, row, "cpu", grade->settings->cpu);
    spreadsheet_set(sheet, row, "isa", isa_name(grade->settings->rubric.isa));
    spreadsheet_set(sheet, row, FINGERPRINT, graded ? student->fingerprint : "");
    set_text(sheet, row, "same_as", student->same_as);
}
