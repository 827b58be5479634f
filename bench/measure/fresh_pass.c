/*
 * What is known of the cases goes to the child and back through one file in memory. Both ends are
 * the same executable, so it holds plain structs, and one list of members serves both directions.
 */
#include "fresh_pass.h"

#include "case_group.h"
#include "process.h"

#include <errno.h>
#include <math.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { CHILD_DESCRIPTOR = 3, WORDS_LIMIT = 1 << 20 };

struct handover {
    int descriptor;
    bool writing;
    off_t offset;
    bool failed;
};

static void move_bytes(struct handover *handover, void *bytes, size_t count)
{
    if (handover->failed)
        return;
    ssize_t moved = handover->writing ? pwrite(handover->descriptor, bytes, count, handover->offset)
                                      : pread(handover->descriptor, bytes, count, handover->offset);
    handover->failed = moved != (ssize_t)count;
    handover->offset += moved;
}

#define MOVE(handover, member) move_bytes((handover), &(member), sizeof(member))

/* A count that both ends work out for themselves. */
static void check_count(struct handover *handover, size_t count)
{
    size_t theirs = count;
    MOVE(handover, theirs);
    handover->failed |= theirs != count;
}

static void move_case(struct handover *handover, struct timed_case *timed)
{
    MOVE(handover, timed->tried);
    MOVE(handover, timed->verified);
    MOVE(handover, timed->iterations);
    MOVE(handover, timed->wanted_repetitions);
    MOVE(handover, timed->row.repetitions);
    move_bytes(handover, timed->samples, timed->row.repetitions * sizeof *timed->samples);
    MOVE(handover, timed->counts);
    MOVE(handover, timed->counted_solves);

    struct read_survey *roof = &timed->own_reading;
    MOVE(handover, *roof);
    roof->input = timed->input;
    for (struct read_way *way = roof->finalists; way < roof->finalists + READ_FINALISTS; way++)
        way->probes = way->probes ? probes_of(way->isa) : NULL;
    timed->reading = roof->threads ? roof : timed->reading;
}

static bool move_groups(struct handover *handover, struct case_group *groups, size_t count)
{
    check_count(handover, count);
    for (struct case_group *group = groups; group < groups + count; group++) {
        check_count(handover, group->asked);
        check_count(handover, group->workload->count);
        move_bytes(handover, group->expected.scores,
                   group->workload->count * sizeof *group->expected.scores);
        for (size_t i = 0; i < group->asked; i++)
            move_case(handover, &group->cases[i]);
    }
    return !handover->failed;
}

/* ---- The parent ---- */

/* Each line is a name, a tab and a reason. */
static void take_left_out(struct results *results, char *lines)
{
    for (char *reason; (reason = strsep(&lines, "\n"));) {
        const char *name = strsep(&reason, "\t");
        if (reason)
            results_leave_out(results, name, reason);
    }
}

static bool run_child(struct run *run, int descriptor, struct error *error)
{
    const struct placement *plan = &run->pinning->plan;
    /* OpenMP may have bound this thread to one CPU, and the child would inherit that. */
    struct process_spec spec = {.argv = run->pass_command,
                                .output = STREAM_PIPE,
                                .errors = STREAM_PIPE,
                                .shared = &descriptor,
                                .shared_count = 1,
                                .cpus = plan->cpus,
                                .cpu_count = (size_t)plan->count};
    struct process_result child;
    if (!process_run(&spec, INFINITY, WORDS_LIMIT, &child, error))
        return false;
    bool good = process_succeeded(child.status) ||
                FAIL(error, "a pass in a fresh process %s: %s", process_describe(child.status).text,
                     contents_last_line(&child.errors));
    take_left_out(&run->results, child.output.text);
    process_result_free(&child);
    return good;
}

bool fresh_pass_run(struct run *run, struct case_group *groups, size_t count, size_t pass,
                    struct error *error)
{
    int descriptor = memfd_create("pass", MFD_CLOEXEC);
    struct handover there = {descriptor, .writing = true}, back = {descriptor, .writing = false};
    MOVE(&there, run->timing);
    MOVE(&there, pass);
    bool good = (move_groups(&there, groups, count) ||
                 FAIL(error, "cannot write a file in memory: %s", strerror(errno))) &&
                run_child(run, descriptor, error);
    size_t wrong_answers = 0;
    if (good) {
        MOVE(&back, wrong_answers);
        good = move_groups(&back, groups, count) || FAIL(error, "a pass sent back no times");
    }
    run->wrong_answers += wrong_answers;
    if (descriptor >= 0)
        close(descriptor);
    return good;
}

/* ---- The child ---- */

bool fresh_pass_timing(struct timing_options *timing, struct error *error)
{
    struct handover here = {CHILD_DESCRIPTOR, .writing = false};
    MOVE(&here, *timing);
    return !here.failed || FAIL(error, "--pass is only for lode to start itself with");
}

bool fresh_pass_serve(struct run *run, struct case_group *groups, size_t count, struct error *error)
{
    struct handover here = {CHILD_DESCRIPTOR, .offset = sizeof run->timing};
    struct handover back = {CHILD_DESCRIPTOR, .writing = true};
    size_t pass = 0;
    MOVE(&here, pass);
    if (!move_groups(&here, groups, count))
        return FAIL(error, "the state of the run did not arrive");
    for (size_t i = 0; i < count; i++) {
        if (!case_group_pass(&groups[i], pass))
            return false;
    }
    for (size_t i = 0; i < run->results.left_out_count; i++)
        printf("%s\t%s\n", run->results.left_out[i].name, run->results.left_out[i].reason);
    MOVE(&back, run->wrong_answers);
    return move_groups(&back, groups, count) || FAIL(error, "cannot send the times back");
}
