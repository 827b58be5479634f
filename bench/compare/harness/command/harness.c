/*
 * Any two programs, timed whole. A sample is one run of each. They never run at once, since a
 * command may write files, and they may use every CPU, as they would for a user.
 *
 * The first run of each is not a sample. It warms the caches, and its output is read, whereas that
 * of the timed runs goes straight to /dev/null.
 */
#include "cases.h"
#include "clock.h"
#include "harness/whole_run.h"

#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

/* CPU time beside the main thread that does not count, as a share of that thread's. */
static const double THREAD_SHARE = 0.01;

/* The state of a group. */
struct timed_command {
    struct command_case of;
    struct run_request request; /* for a timed run */
    double untimed;             /* the seconds of a pair's 'prepare' steps */
    double first_cpu_seconds[SIDES];
};

/* The program's name and its arguments, in which a file of the current folder has its short name.
 */
static const char *name_command(struct gate *gate)
{
    const char *path = gate->options.paths[NEW], *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    char here[PATH_MAX] = "";
    const char *prefix = pool_text(&gate->pool, "%s/", getcwd(here, sizeof here) ? here : "");
    const char *const *word = gate->options.arguments;
    for (; word && *word && strlen(name) < PATH_MAX; word++) {
        bool is_here = here[1] && strncmp(*word, prefix, strlen(prefix)) == 0;
        name = pool_text(&gate->pool, "%s %s", name, *word + (is_here ? strlen(prefix) : 0));
    }
    return name;
}

/* The file that lode's own standard input comes from, or NULL. A pipe could serve only one run. */
static const char *redirected_input(struct gate *gate)
{
    struct stat status;
    char path[PATH_MAX];
    int waiting = 0;
    if (fstat(STDIN_FILENO, &status) != 0 || isatty(STDIN_FILENO))
        return NULL;
    if (S_ISREG(status.st_mode) && status.st_nlink && realpath("/dev/stdin", path))
        return pool_text(&gate->pool, "%s", path);
    if (ioctl(STDIN_FILENO, FIONREAD, &waiting) == 0 && waiting > 0)
        GATE_WARN(gate,
                  "the commands do not get what is piped to lode: redirect a file, as in '< FILE'");
    return NULL;
}

/*
 * A single thread's wait for a CPU is other programs' doing, and so is left out. With more threads
 * it may be the command's own.
 */
static void read_values(const struct gate *gate, const struct side_run runs[SIDES],
                        double values[SIDES])
{
    bool single = true;
    for (int side = BASE; side < SIDES; side++)
        single &= runs[side].other_seconds < THREAD_SHARE * runs[side].main_seconds;
    for (int side = BASE; side < SIDES; side++) {
        const struct side_run *run = &runs[side];
        double wall =
            single ? fmax(run->seconds - run->queued_seconds, fmin(run->main_seconds, run->seconds))
                   : run->seconds;
        bool is_cpu_time = strcmp(gate->options.metric.name, "cpu_time") == 0;
        values[side] = fmax(is_cpu_time ? run->status.cpu_seconds : wall, 1e-9);
    }
}

/* It fails if both sides did, since the fault is then likelier the case's than NEW's. */
static bool take_sample(struct gate *gate, const struct timed_command *command,
                        const struct side_run runs[SIDES], struct paired_sample *sample,
                        struct error *error)
{
    struct attempt *attempts = sample->attempts;
    for (int side = BASE; side < SIDES; side++)
        attempts[side] = whole_run_attempt(&command->request, &runs[side], command->of.status);
    read_values(gate, runs, sample->values);
    side_runs_peaks(&runs[BASE], &runs[NEW], sample->peaks);
    return attempts[BASE].end == ATTEMPT_TIMED || attempts[NEW].end == ATTEMPT_TIMED ||
           gate_allows(gate, command->of.name) ||
           FAIL(error, "'%.200s' fails on both sides. BASE: %.300s", command->of.name,
                attempts[BASE].why.text);
}

static bool outputs_match(const struct side_run *a, const struct side_run *b)
{
    return a->output_bytes == b->output_bytes && a->output_hash == b->output_hash;
}

/* NEW runs second. So it is at fault only if BASE can run again, and then writes the same. */
static bool check_first_runs(struct pair *pair, const struct timed_command *command,
                             const struct side_run runs[SIDES], struct attempt attempts[SIDES],
                             struct error *error)
{
    const struct command_case *of = &command->of;
    bool has_run = attempts[NEW].end == ATTEMPT_TIMED;
    bool differs = has_run && of->same_output && !outputs_match(&runs[BASE], &runs[NEW]);
    if (has_run && of->same_output && !runs[BASE].output_bytes && !differs)
        GATE_WARN(pair->gate,
                  "'%s' writes nothing to standard output, so --same-output checks nothing",
                  of->name);
    if (attempts[BASE].end != ATTEMPT_TIMED || (has_run && !differs))
        return true;
    struct side_run again;
    if (!side_run(pair, &command->request, BASE, &again, error))
        return false;
    struct attempt second = whole_run_attempt(&command->request, &again, of->status);
    if (second.end != ATTEMPT_TIMED && !gate_allows(pair->gate, of->name))
        return FAIL(error,
                    "'%.200s' cannot be run twice, so it needs a 'prepare' step in a file of "
                    "--cases. BASE: %.300s",
                    of->name, second.why.text);
    if (!differs)
        return true;
    attempts[NEW].end = ATTEMPT_WRONG;
    error_set(&attempts[NEW].why, "its output of %" PRIu64 " bytes differs from BASE's of %" PRIu64,
              runs[NEW].output_bytes, runs[BASE].output_bytes);
    return outputs_match(&runs[BASE], &again) ||
           FAIL(
               error,
               "the output of '%.200s' cannot be checked, since BASE's own differs from run to run",
               of->name);
}

static bool add_case(struct pair *pair, const struct command_case *of, struct error *error)
{
    struct gate *gate = pair->gate;
    enum run_output output = of->same_output ? OUTPUT_HASHED : OUTPUT_COUNTED;
    struct timed_command command = {*of, .request = {{of->arguments, of->arguments},
                                                     .output = {output, output},
                                                     .placement = PLACED_ON_ALL_CORES,
                                                     .is_command = true,
                                                     .folder = of->folder,
                                                     .input = of->input,
                                                     .prepare = of->prepare}};
    struct side_run runs[SIDES];
    struct paired_sample sample = {0};
    double started = clock_seconds();
    if (!whole_run_first(pair, &command.request, runs, error))
        return false;
    double seconds = clock_seconds() - started;
    if (!take_sample(gate, &command, runs, &sample, error) ||
        !check_first_runs(pair, &command, runs, sample.attempts, error))
        return false;
    if (!gate_add(gate, of->name, sample.attempts) || !case_is_timed(&gate->cases[gate->count - 1]))
        return true;
    gate_note_first_sample(gate, &gate->cases[gate->count - 1], sample.values, sample.peaks);
    command.untimed = seconds - runs[BASE].seconds - runs[NEW].seconds;
    for (int side = BASE; side < SIDES; side++)
        command.first_cpu_seconds[side] = runs[side].status.cpu_seconds;
    command.request.output[BASE] = command.request.output[NEW] = OUTPUT_SILENCED;
    whole_run_add_group(pair, 1, seconds, runs, pool_copy(&gate->pool, &command, sizeof command));
    return true;
}

static bool repeat_cases(void *context, struct executable *program)
{
    struct pair *pair = context;
    bool good = whole_run_suits_copy(program, 0, NULL);
    for (size_t i = 0; good && i < pair->group_count; i++) {
        const struct timed_command *command = pair->groups[i].state;
        struct side_run run;
        gate_progress(pair->gate, "trying a copy of %s on case %zu of %zu",
                      side_names[program->side], i + 1, pair->group_count);
        good =
            side_run(pair, &command->request, program->side, &run, &(struct error){""}) &&
            whole_run_attempt(&command->request, &run, command->of.status).end == ATTEMPT_TIMED &&
            whole_run_suits_copy(program, command->first_cpu_seconds[program->side], &run);
    }
    return good;
}

static bool list(struct pair *pair, struct error *error)
{
    struct gate *gate = pair->gate;
    const struct gate_options *options = &gate->options;
    struct command_case only = {name_command(gate), options->arguments,
                                .input = options->cases ? NULL : redirected_input(gate),
                                .same_output = options->same_output};
    struct command_cases cases =
        options->cases ? *options->cases : (struct command_cases){&only, 1};
    bool good = executables_observe(pair->programs, error);
    for (size_t i = 0; good && i < cases.count; i++) {
        gate_progress(gate, "trying case %zu of %zu", i + 1, cases.count);
        good = !gate_wants(gate, cases.items[i].name) || add_case(pair, &cases.items[i], error);
    }
    return good && (!gate->pool.failed || FAIL(error, "out of memory")) &&
           executables_prepare(pair->programs, repeat_cases, pair, error);
}

static enum run_end run(struct pair *pair, struct case_group *group, struct run_length length,
                        struct paired_sample *sample, struct error *error)
{
    (void)length;
    const struct timed_command *command = group->state;
    struct side_run runs[SIDES];
    return pair_run(pair, &command->request, runs, error) &&
                   take_sample(pair->gate, command, runs, sample, error)
               ? RUN_SAMPLED
               : RUN_FAILED;
}

static bool profile(struct pair *pair, struct case_group *group, struct profiled_run *profiled,
                    struct error *error)
{
    const struct timed_command *command = group->state;
    return whole_run_profile(pair, command->request, command->untimed, profiled, error);
}

/* A command cannot skip a case, so one that only BASE fails is an error too, though not NEW's. */
static void finish(struct pair *pair)
{
    for (size_t i = 0; i < pair->gate->count; i++) {
        if (pair->gate->cases[i].only_base_fails)
            pair->gate->cases[i].finding.verdict = VERDICT_ERRORED;
    }
}

const struct harness command_harness = {
    .name = "command",
    .phrase = "a command",
    .takes = TAKES_ARGUMENTS | TAKES_CPU_TIME | TAKES_CASES | TAKES_SAME_OUTPUT,
    .timeout = FIRST_RUN_TIMEOUT,
    .least_budget = 25,
    .budget_each = 5,
    .least_runs = LEAST_WHOLE_PAIRS,
    .list = list,
    .run = run,
    .profile = profile,
    .finish = finish,
};
