#include "case_group.h"

#include "fill.h"
#include "interrupt.h"
#include "io.h"

#include <stdlib.h>
#include <string.h>

/* The reference, and scalar if that fails, may each need a place beside the cases asked for. */
enum { SPARE_CASES = 2, CORNER_SIDE = 200, CORNER_COLUMN = 50000 };

/* Its samples have their room already. */
static struct timed_case *add_case(struct case_group *group, struct bench_case of)
{
    struct timed_case *timed = &group->cases[group->count++];
    *timed = (struct timed_case){of, group->input, &group->memory_left, &group->run->counters,
                                 .samples = timed->samples};
    return timed;
}

bool case_group_start(struct case_group *group, struct run *run, const struct bench_case *cases,
                      size_t count, struct error *error)
{
    *group = (struct case_group){run, &cases->workload, run->file ? run->file : &group->generated,
                                 .asked = count, .error = error};
    group->cases = calloc(count + SPARE_CASES, sizeof *group->cases);
    group->expected.scores = calloc(group->workload->count, sizeof *group->expected.scores);
    bool good = group->cases && group->expected.scores;
    for (size_t i = 0; good && i < count + SPARE_CASES; i++) {
        group->cases[i].samples = calloc(round_count(&run->timing), sizeof(struct sample));
        good = group->cases[i].samples != NULL;
    }
    for (size_t i = 0; good && i < count; i++)
        add_case(group, cases[i]);
    return good || FAIL(error, "not enough memory");
}

void case_group_free(struct case_group *group)
{
    for (size_t i = 0; group->cases && i < group->asked + SPARE_CASES; i++)
        timed_case_free(&group->cases[i]);
    answer_free(&group->expected);
    free(group->cases);
}

/* ---- The baseline ---- */

static struct timed_case *find_case(const struct case_group *group, const char *kernel)
{
    for (size_t i = 0; i < group->count; i++) {
        const struct bench_case *of = &group->cases[i].of;
        if (strcmp(of->kernel, kernel) == 0 && of->threads == 1 && of->task == LODE_TASK_SCORE)
            return &group->cases[i];
    }
    return NULL;
}

static bool try_baseline(struct case_group *group, const char *kernel)
{
    group->baseline = find_case(group, kernel);
    if (!group->baseline) {
        group->baseline =
            add_case(group, (struct bench_case){*group->workload, .kernel = kernel, .threads = 1});
        group->baseline->hidden = true;
    }
    return rounds_verify(group, group->baseline);
}

/* Before scalar stands in for the reference, the two must agree on a corner of this very input. */
static bool scalar_disagrees(const struct case_group *group)
{
    struct input corner = input_case(group->input, 0);
    lode_grid grid = *corner.grids;
    grid.rows = min_size(grid.rows, corner.colours ? CORNER_COLUMN : CORNER_SIDE);
    grid.cols = min_size(grid.cols, CORNER_SIDE);
    corner.grids = &grid;
    int64_t expected = 0, found = 0;
    return call_once(group->workload, "reference", &corner, &expected) == LODE_OK &&
           call_once(group->workload, "scalar", &corner, &found) == LODE_OK && found != expected;
}

static bool choose_baseline(struct case_group *group)
{
    if (workload_suits_reference(group->workload) || find_case(group, "reference")) {
        if (!try_baseline(group, "reference"))
            return false;
        if (group->baseline->verified || interrupt_seen())
            return true;
    }
    if (!scalar_disagrees(group))
        return try_baseline(group, "scalar");
    group->run->wrong_answers++;
    results_leave_out(&group->run->results, workload_name(group->workload).text,
                      "wrong answer: scalar and the reference disagree on a corner of it");
    group->baseline = NULL;
    return true;
}

/* ---- Timing ---- */

static bool fill(struct case_group *group, struct input *input, int threads)
{
    struct run *run = group->run;
    console_progress(&run->console, "generating", workload_name(group->workload).text);
    if (!pinning_enter(run->pinning, threads, group->error))
        return false;
    fill_input(group->workload, input, threads);
    pinning_leave(run->pinning);
    return true;
}

/*
 * On one NUMA node all the cases take turns together. On several, each thread count has its own
 * rounds, on an input whose pages were placed for it. One thread goes first, with the baseline.
 */
static bool time_cases(struct case_group *group, size_t pass, struct timed_case **together)
{
    struct input *generated = group->run->file ? NULL : &group->generated;
    bool placed = generated && machine_is_numa();
    if (generated && !fill(group, generated, placed ? 1 : group->run->pinning->all))
        return false;
    if (pass == 0 && !choose_baseline(group))
        return false;
    if (pass == 0 && (!group->baseline || !group->baseline->verified))
        return true;
    for (int threads = 1; threads <= (placed ? LODE_MAX_THREADS : 1); threads++) {
        size_t count = 0;
        for (size_t i = 0; i < group->count; i++) {
            if (!placed ||
                pinning_threads(group->run->pinning, group->cases[i].of.threads) == threads)
                together[count++] = &group->cases[i];
        }
        if (count == 0 || interrupt_seen())
            continue;
        if ((threads > 1 && !fill(group, generated, threads)) ||
            !rounds_run(group, together, count, pass))
            return false;
    }
    return true;
}

/* Where an input's pages fall changes its speed, so each pass has new ones. */
bool case_group_pass(struct case_group *group, size_t pass)
{
    struct run *run = group->run;
    bool due = pass == 0;
    for (size_t i = 0; i < group->count; i++)
        due |= rounds_are_due(group, &group->cases[i], pass);
    if (!due)
        return true;
    group->memory_left = memory_budget();
    if (!run->file && !allocate_input(group->workload, group->memory_left, &group->generated)) {
        results_leave_out(&run->results, workload_name(group->workload).text, NO_MEMORY_REASON);
        for (size_t i = 0; i < group->count; i++)
            group->cases[i].verified = false;
        return true;
    }
    group->memory_left -= run->file ? 0 : input_bytes(group->input);
    group->items = input_items(group->input);
    group->bytes = input_bytes(group->input);
    struct timed_case **together = calloc(group->asked + SPARE_CASES, sizeof(struct timed_case *));
    bool ran =
        together ? time_cases(group, pass, together) : FAIL(group->error, "not enough memory");
    free(together);
    for (size_t i = 0; i < group->count; i++)
        timed_case_close(&group->cases[i]);
    input_free(&group->generated);
    return ran;
}

/* ---- Rows ---- */

static void add_row(const struct case_group *group, const struct timed_case *timed)
{
    struct run *run = group->run;
    struct row row = timed_case_row(timed);
    row.items = group->items;
    row.bytes = group->bytes;
    row.operations = (double)row.items * group->workload->problem->operations_per_item;
    row.baseline = group->baseline->of.kernel;
    row.baseline_seconds = timed_case_seconds(group->baseline);
    row.read_roof = timed->reading ? read_survey_best(timed->reading).bytes_per_second : 0;
    char score[DECIMAL_TEXT];
    if (run->file && group->input->count == 1)
        row.score = format_score(score, group->expected.scores[0], group->input->grids->type,
                                 group->input->decimals);
    row = results_add(&run->results, &timed->of, row);
    console_print_row(&run->console, &timed->of, &row);
    if (row.roof_share > 1)
        RESULTS_WARN(&run->results,
                     "The roof of %s was measured too low: the case ran faster than it.", row.name);
}

void case_group_report(struct case_group *group)
{
    for (size_t i = 0; !group->reported && group->baseline && i < group->asked; i++) {
        if (group->cases[i].verified && group->cases[i].row.repetitions > 0)
            add_row(group, &group->cases[i]);
    }
    group->reported = true;
}
