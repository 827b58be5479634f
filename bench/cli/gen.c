/* lode gen: writes a seeded input. */
#include "commands.h"

#include "gen.h"
#include "io.h"
#include "output_file.h"
#include "words.h"

#include <string.h>

static const struct option_spec options[] = {
    {"size", "S", "ROWSxCOLS, or the number of fish (required)", 0},
    {"out", "FILE", "a .npy or .csv file, or text under any other name (required)", 'o'},
    {"seed", "N", "picks the random cells (default 1)", 0},
    {"pattern", "P", "one of those above (default uniform)", 0},
    {"cells", "u8|i16|i32", "the type of cells or fish values (default: the narrowest)", 0},
    {0},
};

static bool read_spec(const struct arguments *arguments, struct gen_spec *spec, struct error *error)
{
    const char *size = option_value(arguments, "size");
    const char *seed = option_value(arguments, "seed");

    int problem = 0;
    if (!parse_choice("PROBLEM", arguments->operands[0], problem_names, &problem, error))
        return false;
    *spec = (struct gen_spec){.problem = (lode_problem)problem,
                              .pattern = option_or(arguments, "pattern", "uniform"),
                              .seed = GEN_DEFAULT_SEED};
    int type = (int)gen_narrowest_type(spec->pattern);
    if (!option_choice(arguments, "--cells", type_names, &type, error))
        return false;
    spec->type = (lode_type)type;
    if (!option_whole(arguments, "--seed", 0, UINT64_MAX, &spec->seed, error))
        return false;
    if (seed && spec->problem == LODE_GOLD && strcmp(spec->pattern, "rodinia") == 0)
        return FAIL(error, "the pattern rodinia is one fixed grid, and takes no --seed");
    if (!size)
        return FAIL(error, "gen needs --size, such as --size %s",
                    spec->problem == LODE_FISHING ? "1000000" : "1000x1000");
    return parse_size("--size", size, spec->problem, &spec->rows, &spec->cols, error) &&
           gen_check(spec, error);
}

static enum exit_status run(const struct arguments *arguments, struct error *error)
{
    struct gen_spec spec;
    if (!read_spec(arguments, &spec, error))
        return EXIT_CANNOT;
    const char *path = option_value(arguments, "out");
    if (!path) {
        error_set(error, "gen needs -o FILE, such as -o input.npy");
        return EXIT_CANNOT;
    }
    struct input input = {0};
    bool written = output_check(path, error) && gen_input(&spec, 1, &input, error) &&
                   input_write(path, &input, error);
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
