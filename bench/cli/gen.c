/* lode gen: writes a seeded input. */
#include "commands.h"

#include "io.h"
#include "overwrite.h"
#include "pattern.h"
#include "workload_options.h"

static const struct option_spec options[] = {
    {"size", "S", "ROWSxCOLS, or the number of fish (required)", 0},
    {"out", "FILE", "a .npy or .csv file, or text under any other name (required)", 'o'},
    {"seed", "N", "picks the random cells (default 1)", 0},
    {"pattern", "P", "one of those above (default uniform)", 0},
    {"cells", "u8|i16|i32|f32|f64", "the type of cells or fish values (default: the narrowest)", 0},
    FORCE_OPTION,
    {0},
};

static const struct file_kind generated = {
    "recognisable as an input that lode gen wrote",
    .start = "^(.NUMPY....[{]'descr': '.((u1|i2|i4)', 'fortran_order': False|f[48]', "
             "'shape')|[-0-9*, \n]+$)"};

static bool read_workload(const struct arguments *arguments, struct workload *workload,
                          struct error *error)
{
    const struct problem *problem = NULL;
    if (!problem_parse("PROBLEM", arguments->operands[0], &problem, error))
        return false;
    if (!option_value(arguments, "size"))
        return FAIL(error, "gen needs --size, such as --size %s",
                    problem->has_colours ? "1000000" : "1000x1000");
    if (!workload_options_read(arguments, problem, NULL, workload, error))
        return false;
    if (option_value(arguments, "seed") && workload_pattern(workload)->ignores_seed)
        return FAIL(error, "the pattern %s is one fixed grid, and takes no --seed",
                    workload->pattern);
    return option_whole(arguments, "--seed", 0, UINT64_MAX, &workload->seed, error);
}

static enum exit_status run(const struct arguments *arguments, struct error *error)
{
    struct workload workload;
    if (!read_workload(arguments, &workload, error))
        return EXIT_CANNOT;
    const char *path = option_value(arguments, "out");
    if (!path) {
        error_set(error, "gen needs -o FILE, such as -o input.npy");
        return EXIT_CANNOT;
    }
    struct input input = {0};
    bool written = claim_output(path, &generated, error) &&
                   workload_generate(&workload, &input, error) && input_write(path, &input, error);
    input_free(&input);
    return written ? EXIT_GOOD : EXIT_CANNOT;
}

const struct command gen_command = {
    .name = "gen",
    .operands = "PROBLEM",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "write a seeded input",
    .description =
        "Writes a seeded input, the same on every machine. PROBLEM is gold, fishing or starry.\n"
        "\n"
        "Patterns:\n"
        "  every problem  uniform constant extremes diagonal stripe\n"
        "  gold           bytes edges full-range rodinia\n"
        "  fishing        colours256 runs one-run alternating penalties red-blue full-range\n"
        "  starry         starless sparse dense gradient bytes\n",
    .examples = "  lode gen gold --size 4096x4096 -o mine.npy\n"
                "  lode gen gold --size 100x100000 --pattern rodinia -o pathfinder.npy\n"
                "  lode gen fishing --size 1000000 --cells i32 --seed 7 -o fish.npy\n"
                "  lode gen starry --size 20x20 --pattern dense -o board.txt\n",
    .options = options,
    .run = run,
};
