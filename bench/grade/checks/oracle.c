#include "oracle.h"

#include "call.h"

/* Up to here even the textbook method is quick. */
enum { MOST_TEXTBOOK_ITEMS = 1 << 12 };

static bool ask_kernel(const struct oracle *oracle, const char *kernel, const struct input *input,
                       int64_t *score, struct error *error)
{
    lode_status status = call_once(&oracle->rubric->workload, kernel, input, score);
    return status == LODE_OK ||
           FAIL(error, "cannot work out the expected score: %s", lode_status_text(status));
}

bool oracle_score(struct oracle *oracle, const struct input *input, int64_t *score,
                  struct error *error)
{
    if (!oracle->reference)
        return ask_kernel(oracle, input_items(input) > MOST_TEXTBOOK_ITEMS ? "auto" : "reference",
                          input, score, error);
    struct runner *runner = &oracle->runner;
    runner->spec = program_spec(&oracle->reference->program, VARIANT_FAST, 1);
    if (runner_call(runner, input, GUARD_AFTER, 1)) {
        *score = runner->child.reply.value;
        return true;
    }
    const struct failure *failure = &runner->child.failure;
    if (failure->fault == FAULT_GRADER)
        return FAIL(error, "%s", failure->text);
    error_set(error, "%s: %s at the size %s. %s", oracle->reference->path.text,
              fault_name(failure->fault),
              problem_size_name(input->problem, input->grids->rows, input->grids->cols).text,
              failure->text);
    return teacher_blame(error, "reference", error->text);
}

bool oracle_confirm(const struct oracle *oracle, const struct input *input, int64_t score,
                    struct error *error)
{
    struct workload workload = workload_of_input(input, "");
    const char *plain = workload_suits_reference(&workload) ? "reference" : "scalar";
    int64_t again = score;
    return oracle->reference ||
           (ask_kernel(oracle, plain, input, &again, error) &&
            (again == score || FAIL(error, "lode's own kernels disagree: run 'lode check'")));
}

void oracle_rest(struct oracle *oracle)
{
    runner_end(&oracle->runner);
}
