#include "workload_options.h"

bool workload_options_read(const struct arguments *arguments, const struct problem *problem,
                           const char *size, struct workload *workload, struct error *error)
{
    *workload = workload_of(problem, option_or(arguments, "pattern", "uniform"), 0, 0);
    int type = (int)workload->type;
    if (!problem_parse_size(problem, "--size", option_or(arguments, "size", size), &workload->rows,
                            &workload->cols, error) ||
        !option_choice(arguments, "--cells", type_names, &type, error))
        return false;
    workload->type = (lode_type)type;
    return workload_check(workload, error);
}

bool sweep_options_read(const struct arguments *arguments, struct workload *workload,
                        struct error *error)
{
    const char *given = option_first_given(arguments, (const char *[]){"sweep", "min", NULL});
    if (given && !workload->problem->has_sweeps)
        return FAIL(error, "--%s is for gold only", given);
    int sweep = (int)workload->sweep;
    bool known = option_choice(arguments, "--sweep", sweep_names, &sweep, error);
    workload->sweep = (lode_sweep)sweep;
    workload->goal = option_value(arguments, "min") ? LODE_MIN : LODE_MAX;
    return known;
}
