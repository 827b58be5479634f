#include "outputs.h"

#include "output_file.h"
#include "printable.h"
#include "schema.h"

#include <math.h>
#include <string.h>

/* Takes over `results`, and adds what every file has. */
static bool write_results(const char *path, json_t *results, double speedup, struct error *error)
{
    /* As text, a student's output cannot become markup on the page. */
    json_t *common = json_pack("{ss ss s[{ss sf}]}", "output_format", "text", "test_output_format",
                               "text", "leaderboard", "name", "Speed-up over the textbook method",
                               "value", round(100 * speedup) / 100);
    struct output_file output;
    bool written = json_object_update_new(results, common) == 0
                       ? output_open(&output, path, error)
                       : FAIL(error, "not enough memory to write %s", path);
    if (written) {
        json_dumpf(results, output.stream, JSON_INDENT(2) | JSON_REAL_PRECISION(10));
        fputc('\n', output.stream);
        written = output_commit(&output, error);
    }
    json_decref(results);
    return written;
}

static json_t *describe_part(const struct mark *mark, const struct failure *failure)
{
    char text[sizeof mark->outcome + sizeof failure->text] = "";
    APPEND_TEXT(text, "%s", mark->outcome);
    if (failure && failure->fault)
        APPEND_TEXT(text, "\n%s", failure->text);
    make_printable_lines(text);
    return json_pack("{ss sf sf ss ss ss}", "name", mark->name, "score", mark->points, "max_score",
                     mark->most, "status", mark->passed ? "passed" : "failed", "output", text,
                     "visibility", "visible");
}

bool gradescope_write(const char *path, const struct grade *grade, const char *feedback,
                      struct error *error)
{
    struct marks marks = marks_of(grade);
    json_t *tests = json_array();
    for (int i = 0; i < marks.count; i++) {
        const struct failure *failure =
            i < rubric_group_count(&grade->settings->rubric) ? &grade->groups[i].failure : NULL;
        json_array_append_new(tests, describe_part(&marks.parts[i], failure));
    }
    json_t *results = json_pack("{sf si ss so s{so ss}}", "score", marks.points, "execution_time",
                                (int)ceil(grade->seconds), "output", feedback, "tests", tests,
                                "extra_data", "cpu", json_text(grade->settings->cpu), "verdict",
                                fault_name(grade_fault(grade)));
    return write_results(path, results, marks.speedup, error);
}

bool gradescope_write_excuse(const char *path, const char *why, struct error *error)
{
    struct error text;
    error_set(&text, "Not graded: %.*s", (int)strcspn(why, "\n"), why);
    make_printable_lines(text.text);
    json_t *results =
        json_pack("{si si ss s[]}", "score", 0, "execution_time", 0, "output", text.text, "tests");
    return write_results(path, results, 0, error);
}
