#include "class_sheet.h"

#include "marks.h"
#include "output_file.h"
#include "quoting.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { SHEET_VERSION = 1, MAX_SHEET_BYTES = 64 << 20 };

/* The last column's name, which the version follows. */
static const char FINGERPRINT_COLUMN[] = "fingerprint_v";

/* FNV-1a. A collision would only keep a student's own earlier grade. */
static void hash_bytes(uint64_t *hash, const void *bytes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        *hash = (*hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001B3;
}

static void hash_text(uint64_t *hash, const char *text)
{
    hash_bytes(hash, text, strlen(text) + 1);
}

static void hash_rubric(uint64_t *hash, const struct rubric *rubric)
{
    const double numbers[] = {rubric->problem->id, rubric->sweep, 1 + rubric->isa, rubric->timeout,
                              (double)rubric->memory_mib};
    hash_bytes(hash, numbers, sizeof numbers);
    hash_bytes(hash, &rubric->seed, sizeof rubric->seed);
    hash_bytes(hash, rubric->sizes, (size_t)rubric->size_count * sizeof *rubric->sizes);
    hash_bytes(hash, rubric->teams, (size_t)rubric->team_count * sizeof *rubric->teams);
    hash_bytes(hash, rubric->group_points, sizeof rubric->group_points);
    hash_text(hash, rubric->flags);
    for (int i = 0; i < rubric->goal_count; i++) {
        const struct speed_goal *goal = &rubric->goals[i];
        hash_text(hash, goal->rung);
        hash_bytes(hash, (double[]){goal->points, goal->ratio}, 2 * sizeof(double));
    }
}

uint64_t sheet_fingerprint(const struct grader *grader, const char *name,
                           const struct contents *source)
{
    uint64_t hash = 0xCBF29CE484222325;
    const char *const texts[] = {name,
                                 lode_version(),
                                 grader->cpu,
                                 grader->c_compiler,
                                 grader->cxx_compiler,
                                 grader->check_only ? "check" : "time"};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++)
        hash_text(&hash, texts[i]);
    hash_rubric(&hash, &grader->rubric);
    hash_bytes(&hash, source->text, source->length);
    return hash;
}

bool sheet_read(const char *path, struct contents *sheet, struct error *error)
{
    *sheet = (struct contents){0};
    struct path real;
    if (strcmp(path, "-") == 0 || !realpath(path, real.text) || !is_regular_file(real.text))
        return true;
    if (!contents_read(path, MAX_SHEET_BYTES, sheet, error))
        return false;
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

char *sheet_find_row(const struct contents *sheet, uint64_t fingerprint)
{
    char ending[32];
    size_t length = (size_t)snprintf(ending, sizeof ending, ",x%016" PRIx64, fingerprint);
    for (const char *line = sheet->text; line && *line; line += strspn(line, "\r\n")) {
        size_t width = strcspn(line, "\r\n");
        if (width > length && memcmp(line + width - length, ending, length) == 0)
            return strndup(line, width);
        line += width;
    }
    return NULL;
}

static void put_figure(FILE *stream, bool known, double figure)
{
    fputc(',', stream);
    if (known)
        fprintf(stream, "%.6g", figure);
}

char *sheet_make_row(const struct grader *grader, const char *name, const struct grade *grade,
                     uint64_t fingerprint)
{
    char *row = NULL;
    size_t length;
    FILE *stream = open_memstream(&row, &length);
    if (!stream)
        return NULL;
    struct marks marks = marks_of(grader, grade);
    bool graded = grade_fault(grade) != FAULT_GRADER;
    put_csv_field(stream, name);
    fprintf(stream, ",%s", fault_name(grade_fault(grade)));
    put_figure(stream, graded, marks.points);
    put_figure(stream, true, marks.most);
    for (int i = 0; i < marks.count; i++)
        put_figure(stream, graded, marks.parts[i].points);
    put_figure(stream, grade->timed, marks.speedup);
    fputc(',', stream);
    put_csv_field(stream, grader->cpu);
    fprintf(stream, ",%s,", isa_name(grader->rubric.isa));
    /* The letter keeps a spreadsheet from reading it as a number. */
    if (graded)
        fprintf(stream, "x%016" PRIx64, fingerprint);
    if (fclose(stream) == 0)
        return row;
    free(row);
    return NULL;
}

bool sheet_row_is_correct(const char *row)
{
    for (bool quoted = false; *row && (quoted || *row != ','); row++)
        quoted ^= *row == '"';
    return strncmp(row, ",correct,", strlen(",correct,")) == 0;
}

bool sheet_write(const char *path, const struct grader *grader, char *const *rows, int count,
                 struct error *error)
{
    struct output_file output;
    if (!output_open(&output, path, error))
        return false;
    static struct grade blank; /* too large for the stack */
    struct marks marks = marks_of(grader, &blank);
    fputs("submission,verdict,points,most", output.stream);
    for (int i = 0; i < marks.count; i++)
        fprintf(output.stream, ",%s", marks.parts[i].name);
    fprintf(output.stream, ",speedup,cpu,isa,%s%d\n", FINGERPRINT_COLUMN, SHEET_VERSION);
    for (int i = 0; i < count; i++) {
        if (rows[i])
            fprintf(output.stream, "%s\n", rows[i]);
    }
    return output_commit(&output, error);
}
