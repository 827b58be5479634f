/*
 * Finds out where a submission's time goes: it is built once more, run under the harness's sampler,
 * and disassembled. Whatever cannot be had is left out of the advice, and costs no points.
 */
#include "compile/compiler.h"

#include "clock.h"
#include "inputs/test_input.h"
#include "progress.h"
#include "resources.h"

#include "affinity.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { LEAST_SAMPLES = 40, MOST_LISTED_BYTES = 4096 };

/* The calls at which a thread waits for others: in gcc's OpenMP, clang's, and POSIX threads. */
static const char *const waits[] = {"GOMP_barrier",
                                    "GOMP_parallel",
                                    "GOMP_loop_end",
                                    "GOMP_parallel_loop_nonmonotonic_dynamic",
                                    "__kmpc_barrier",
                                    "__kmpc_fork_call",
                                    "__kmpc_serialized_parallel",
                                    "pthread_barrier_wait",
                                    "pthread_join"};

/* A stub counts a call and jumps on, so it needs no knowledge of the arguments. Unused ones are
 * dropped. */
static bool build_profiled(struct job *job)
{
    struct pool *pool = &job->grade->pool;
    struct word_list argv;
    compiler_command(job, job->program->compiler.text, job->grade->source.files->name, &argv);
    compiler_link(&argv, VARIANT_PROFILED);
    words_split(&argv, job->rubric->flags);
    /* With DWARF 5, objdump 2.40 puts the lines of a header in the file that includes it. */
    words_split(&argv, "-w -gdwarf-4 -no-pie lode-waits.s -Wl,--gc-sections");
    const char *stubs = ".section .note.GNU-stack,\"\",@progbits\n";
    for (size_t i = 0; i < sizeof waits / sizeof *waits; i++) {
        const char *name = waits[i];
        stubs =
            pool_text(pool,
                      "%s.section .text.lode_%s,\"ax\",@progbits\n.globl __wrap_%s\n__wrap_%s:\n"
                      "lock incq lode_harness_waits(%%rip)\njmp __real_%s@PLT\n",
                      stubs, name, name, name, name);
        WORDS_ADD(&argv, pool_text(pool, "-Wl,--wrap=%s", name));
    }
    return compiler_put_file(job, "lode-waits.s", stubs, strlen(stubs)) &&
           compiler_run(job, &argv, NULL);
}

/* Parses the harness's line, and returns the addresses of the samples. */
static size_t read_samples(struct job *job, const char *output, uint64_t **samples)
{
    const char *line = strstr(output, "\n" HARNESS_PROFILE " ");
    if (!line)
        return 0;
    char *next;
    const double calls = strtod(line + strlen("\n" HARNESS_PROFILE), &next);
    const double waited = strtod(next, &next);
    job->grade->profile.waits = calls >= 1 && waited >= 0 ? waited / calls : 0;
    size_t count = 0;
    for (uint64_t address; *next == ' ' && (address = strtoull(next, &next, 16));)
        POOL_APPEND(&job->grade->pool, *samples, count, address);
    return count;
}

/* On the CPUs and the size that were timed last. */
static size_t take_samples(struct job *job, uint64_t **samples)
{
    const struct placement *placement = &job->grade->settings->placement;
    const struct timing *timing = &job->grade->timings[job->rubric->size_count - 1];
    const struct bench_case *timed = &timing->rows[timing->count - 1].of;
    struct profile *profile = &job->grade->profile;
    struct runner runner = {.spec = program_spec(job->program, VARIANT_PROFILED, timed->threads)};
    runner.spec.cpus = placement->cpus;
    runner.spec.cpu_count = min_size((size_t)timed->threads, (size_t)placement->count);
    runner.spec.spins = timed->threads <= usable_threads();
    runner.spec.timeout = 3 * runner.spec.timeout + 2 * HARNESS_SAMPLED_SECONDS;
    struct child *child = &runner.child;
    struct input input = {0};
    size_t count = 0;
    if (test_input_make(&timed->workload, &input, &job->error) &&
        runner_start(&runner, timed->workload.type, input_items(&input))) {
        const double before = system_number(child->proc, "status", "RssAnon");
        if (runner_call(&runner, &input, GUARD_BEFORE, timed->threads)) {
            profile->own_bytes = 1024 * (system_number(child->proc, "status", "RssAnon") - before);
            child->is_sampled = true;
            if (runner_call(&runner, &input, GUARD_BEFORE, timed->threads) && child_freeze(child)) {
                process_collect(&child->process, 1 << 20, &child->output);
                count = read_samples(job, child->output.text, samples);
            }
        }
    }
    runner_end(&runner);
    input_free(&input);
    return count;
}

static char *disassemble(struct job *job, const char *options)
{
    struct path objdump;
    if (!find_program("objdump", &objdump))
        return NULL;
    struct word_list argv = {&job->grade->pool, {objdump.text, variant_file(VARIANT_PROFILED)}, 2};
    words_split(&argv, "-d -j .text --no-show-raw-insn");
    words_split(&argv, options);
    return (char *)compiler_run(job, &argv, NULL);
}

/* Keeps the instructions, and the source's lines that they come from. objdump names those
 * "PATH:LINE". */
static void list_loop(struct job *job, struct hot_loop *loop)
{
    struct pool *pool = &job->grade->pool;
    const uint64_t end = min_size(loop->code.last + 1, loop->code.first + MOST_LISTED_BYTES);
    char *listing =
        disassemble(job, pool_text(pool, "-l --start-address=%" PRIu64 " --stop-address=%" PRIu64,
                                   loop->code.first, end + 15));
    loop->assembly = "";
    for (char *line, *rest; (line = strsep(&listing, "\n"));) {
        const uint64_t address = strtoull(line, &rest, 16);
        const char *colon = strrchr(line, ':');
        if (address >= end && *rest == ':')
            break;
        if (rest > line && strncmp(rest, ":\t", 2) == 0) {
            loop->assembly = pool_text(pool, "%s    %" PRIx64 "  %.*s\n", loop->assembly, address,
                                       (int)strcspn(rest + 2, "<#"), rest + 2);
            continue;
        }
        const struct code_file *file =
            colon ? code_find(&job->grade->source, line, (size_t)(colon - line)) : NULL;
        const long number = file ? strtol(colon + 1, NULL, 10) : 0;
        /* The line that comes last in the source is the loop's own, and not a helper's above it. */
        if (number > 0 &&
            (!loop->file || file < loop->file || (file == loop->file && number > loop->line)))
            loop->file = file, loop->line = number;
    }
}

bool profile_submission(struct job *job)
{
    struct profile *profile = &job->grade->profile;
    progress_show("finding where the time goes");
    uint64_t *samples = NULL;
    const size_t count = build_profiled(job) ? take_samples(job, &samples) : 0;
    char *listing = count >= LEAST_SAMPLES ? disassemble(job, "") : NULL;
    if (!listing)
        return !*job->error.text;
    profile->is_known = true;
    for (size_t i = 0; i < count; i++)
        profile->library_share += (samples[i] == 1) / (double)count;
    struct machine_loop *loops = NULL;
    const size_t found = loops_find(listing, samples, count, &loops, &job->grade->pool);
    for (size_t i = 0; i < found && i < MOST_HOT_LOOPS && loops[i].share >= LEAST_HOT_SHARE; i++) {
        profile->loops[profile->loop_count].code = loops[i];
        list_loop(job, &profile->loops[profile->loop_count++]);
    }
    return !*job->error.text;
}
