/*
 * Seeded inputs of any problem, type, pattern and shape, at the real tile sizes, against `scalar`.
 * Each solve has a new solver, whose scratch is no larger than it asks for.
 *
 * Usage: test_random_shapes [COUNT [FIRST_SEED]]
 */
#include "call.h"
#include "internal.h"
#include "pattern.h"
#include "random.h"
#include "solvers.h"

#include <stdlib.h>

static uint64_t count = 150, first_seed = 1;

/* Half of the grids are as wide as several tiles, and as long as a few of the pipeline's bands. */
static void draw_shape(struct random *random, struct workload *workload, bool is_batch)
{
    const double most_cells = workload->problem->has_stars ? 1e6 : 1e7;
    const bool is_wide = problem_is_plain_grid(workload->problem) && random_below(random, 2);
    size_t width = is_batch  ? random_size(random, 1, 300)
                   : is_wide ? random_size(random, 2000, 20000)
                             : random_size(random, 1, 2e5);
    if (workload->problem->has_colours)
        width = 1;
    const double most_steps = is_batch ? 300 : most_cells / (double)width;
    const size_t steps = random_size(random, is_wide ? most_steps / 16 : 1, most_steps);
    workload->rows = workload_goes_down(workload) ? steps : width;
    workload->cols = workload_goes_down(workload) ? width : steps;
    workload->count = is_batch ? random_size(random, 2, most_cells / (double)(width * steps)) : 1;
}

static struct call draw_call(struct random *random, uint64_t seed)
{
    static const struct problem *const odds[] = {&gold_problem,   &gold_problem,   &gold_problem,
                                                 &gold_problem,   &starry_problem, &starry_problem,
                                                 &fishing_problem};
    const struct problem *problem = odds[random_below(random, sizeof odds / sizeof odds[0])];
    size_t patterns = 0;
    while (problem->patterns[patterns].name)
        patterns++;
    struct call call = {{problem, .seed = seed}, .kernel = "scalar", .threads = 1};
    struct error error;
    do {
        call.task = (lode_task)random_below(random, TASK_COUNT);
        call.workload.pattern = problem->patterns[random_below(random, patterns)].name;
        call.workload.type =
            random_below(random, 3) ? (lode_type)random_below(random, TYPE_COUNT) : LODE_U8;
        call.workload.sweep = random_below(random, 3) ? LODE_SWEEP_RIGHT : LODE_SWEEP_DOWN;
        call.workload.goal = (lode_goal)random_below(random, 2);
        draw_shape(random, &call.workload, call.task == LODE_TASK_SCORE && random_below(random, 2));
    } while (!problem->solve[call.task] || !workload_check(&call.workload, &error));
    return call;
}

static struct answer solve(struct call *call, const struct input *input, struct cpu_traits cpu)
{
    struct answer answer = {0};
    assert_int_equal(call_open(call), LODE_OK);
    solver_tune_for(call->solver, cpu);
    assert_true(answer_allocate(&answer, call, input));
    assert_int_equal(call_run(call, input, &answer), LODE_OK);
    call_close(call);
    return answer;
}

static void check_seed(uint64_t seed)
{
    struct random random = {seed, 0};
    struct call call = draw_call(&random, seed);
    print_message("seed %llu: %s, task %d\n", (unsigned long long)seed,
                  workload_name(&call.workload).text, (int)call.task);
    struct input input;
    struct error how;
    assert_true(workload_generate(&call.workload, &input, &how));
    struct answer expected = solve(&call, &input, cpus[0]);
    for (size_t index = 0; index < kernel_count; index++) {
        const struct kernel *kernel = &kernel_table[index];
        if (kernel->problem != call.workload.problem->id || !is_vector_kernel(index + 1) ||
            !kernel_runs_here(kernel))
            continue;
        for (size_t cpu = 0; cpu < sizeof cpus / sizeof *cpus; cpu++) {
            call.kernel = kernel->name;
            call.threads = random_below(&random, 2) ? 1 : 2 + (int)random_below(&random, 2);
            struct answer answer = solve(&call, &input, cpus[cpu]);
            if (!call_verify(&call, &input, &answer, &expected, "scalar", &how))
                fail_msg("%s on %d threads: %s", call.kernel, call.threads, how.text);
            answer_free(&answer);
        }
    }
    answer_free(&expected);
    input_free(&input);
}

TEST(vector_kernels_agree_with_scalar)
{
    for (uint64_t seed = first_seed; seed < first_seed + count; seed++)
        check_seed(seed);
}

int main(int argc, char **argv)
{
    if (argc > 1)
        count = strtoull(argv[1], NULL, 10);
    if (argc > 2)
        first_seed = strtoull(argv[2], NULL, 10);
    const struct CMUnitTest tests[] = {cmocka_unit_test(vector_kernels_agree_with_scalar)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
