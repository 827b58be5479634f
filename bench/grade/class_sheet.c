#include "class_sheet.h"

#include "output_file.h"
#include "printable.h"
#include "unicode.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { SHEET_VERSION = 1, MAX_SHEET_BYTES = 64 << 20 };

/* A column's name, which the version follows. */
static const char FINGERPRINT_COLUMN[] = "fingerprint_v";

/* The releases in which the checks changed, from the latest. A row from any of them is kept. */
static const char *const editions[] = {"1.1", "1.0.0"};

static uint64_t hash_text(uint64_t hash, const char *text)
{
    return hash_bytes(hash, text, strlen(text) + 1);
}

/* Old sheets resume only while these bytes stay as they are. */
static uint64_t hash_rubric(uint64_t hash, const struct rubric *rubric)
{
    const struct workload *workload = &rubric->workload;
    const double numbers[] = {workload->problem->id, workload->sweep, 1 + rubric->isa,
                              rubric->timeout, (double)rubric->memory_mib};
    hash = hash_bytes(hash, numbers, sizeof numbers);
    hash = hash_bytes(hash, &workload->seed, sizeof workload->seed);
    hash = hash_bytes(hash, rubric->sizes, (size_t)rubric->size_count * sizeof *rubric->sizes);
    hash = hash_bytes(hash, rubric->teams, (size_t)rubric->team_count * sizeof *rubric->teams);
    hash =
        hash_bytes(hash, rubric->group_points, (size_t)rubric_group_count(rubric) * sizeof(double));
    hash = hash_text(hash, rubric->flags);
    for (int i = 0; i < rubric->goal_count; i++) {
        const struct speed_goal *goal = &rubric->goals[i];
        hash = hash_text(hash, goal->rung);
        hash = hash_bytes(hash, (double[]){goal->points, goal->ratio}, 2 * sizeof(double));
    }
    return hash;
}

/*
 * The letter keeps a spreadsheet from reading it as a number. A collision would only keep a
 * student's own earlier grade.
 */
static const char *fingerprint(const char *name, const struct grade *grade, const char *edition,
                               struct pool *pool)
{
    const struct grader *grader = grade->grader;
    uint64_t hash = HASH_START;
    hash = hash_text(hash, name);
    hash = hash_text(hash, edition);
    hash = hash_text(hash, grader->cpu);
    hash = hash_text(hash, grader->c_compiler);
    hash = hash_text(hash, grader->cxx_compiler);
    hash = hash_text(hash, grader->check_only ? "check" : "time");
    hash = hash_rubric(hash, &grader->rubric);
    hash = code_hash(hash, &grade->source);
    if (grader->teacher.count || grader->teacher.cases.count)
        hash = hash_bytes(hash, &grader->teacher.hash, sizeof grader->teacher.hash);
    return pool_text(pool, "x%016" PRIx64, hash);
}

bool sheet_read(const char *path, struct contents *sheet, struct error *error)
{
    *sheet = (struct contents){0};
    struct path real;
    if (strcmp(path, "-") == 0 || !realpath(path, real.text) || !is_regular_file(real.text))
        return true;
    if (!contents_read(path, MAX_SHEET_BYTES, sheet, error) ||
        !contents_decode(path, sheet, error)) {
        *sheet = (struct contents){0};
        return false;
    }
    const char *column = memmem(sheet->text, strcspn(sheet->text, "\n"), FINGERPRINT_COLUMN,
                                strlen(FINGERPRINT_COLUMN));
    if (!column)
        return sheet->length == 0 ||
               FAIL(error,
                    "%s exists and is not a sheet of grades: remove it or choose another name",
                    path);
    return strtol(column + strlen(FINGERPRINT_COLUMN), NULL, 10) <= SHEET_VERSION ||
           FAIL(error, "%s was written by a newer lode", path);
}

const char *sheet_find_row(const struct contents *sheet, const char *name,
                           const struct grade *grade, struct pool *pool, bool *outdated)
{
    for (size_t i = 0; i < sizeof editions / sizeof *editions; i++) {
        const char *ending = pool_text(pool, ",%s", fingerprint(name, grade, editions[i], pool));
        const char *found = strstr(sheet->text, ending), *line = found;
        if (!found)
            continue;
        while (line > sheet->text && line[-1] != '\n')
            line--;
        *outdated = i > 0;
        return pool_text(pool, "%.*s%s", (int)(found - line), line, ending);
    }
    return NULL;
}

/* Unlike a cell of table.h, it is always quoted and on one line. No spreadsheet runs it. */
static const char *text_field(const char *text, struct pool *pool)
{
    char plain[PATH_MAX] = "", field[2 * PATH_MAX] = "";
    APPEND_TEXT(plain, "%s", text);
    make_printable_lines(plain);
    for (const char *next = plain; *next; next++)
        APPEND_TEXT(field, "%s%c", *next == '"' ? "\"" : "", *next == '\n' ? ' ' : *next);
    return pool_text(pool, "\"%s%s\"", *plain && strchr("=+-@ \t\n", *plain) ? "'" : "", field);
}

static const char *figure(bool known, double value, struct pool *pool)
{
    return known ? pool_text(pool, "%.6g", value) : "";
}

const char *sheet_make_row(const char *name, const struct grade *grade, struct pool *pool)
{
    struct marks marks = marks_of(grade);
    bool graded = grade_fault(grade) != FAULT_GRADER;
    const char *row =
        pool_text(pool, "%s,%s,%s,%.6g", text_field(name, pool), fault_name(grade_fault(grade)),
                  figure(graded, marks.points, pool), marks.most);
    for (int i = 0; i < marks.count; i++)
        row = pool_text(pool, "%s,%s", row, figure(graded, marks.parts[i].points, pool));
    return pool_text(pool, "%s,%s,%s,%s,%s", row, figure(grade->timed, marks.speedup, pool),
                     text_field(grade->grader->cpu, pool), isa_name(grade->grader->rubric.isa),
                     graded ? fingerprint(name, grade, editions[0], pool) : "");
}

bool sheet_row_is_correct(const char *row)
{
    for (bool quoted = false; *row && (quoted || *row != ','); row++)
        quoted ^= *row == '"';
    return strncmp(row, ",correct,", strlen(",correct,")) == 0;
}

bool sheet_write(const char *path, const struct grader *grader, const struct student *students,
                 size_t count, struct error *error)
{
    struct output_file output;
    if (!output_open(&output, path, error))
        return false;
    struct marks marks = marks_of(&(struct grade){.grader = grader});
    fputs("submission,verdict,points,most", output.stream);
    for (int i = 0; i < marks.count; i++)
        fprintf(output.stream, ",%s", marks.parts[i].name);
    fprintf(output.stream, ",speedup,cpu,isa,%s%d,same_as\n", FINGERPRINT_COLUMN, SHEET_VERSION);
    struct pool pool = {0};
    for (const struct student *student = students; student < students + count; student++) {
        if (student->row)
            fprintf(output.stream, "%s,%s\n", student->row,
                    *student->same_as ? text_field(student->same_as, &pool) : "");
    }
    pool_free(&pool);
    return output_commit(&output, error);
}
