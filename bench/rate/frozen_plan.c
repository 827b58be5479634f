#include "frozen_plan.h"

#include <string.h>

#define KERNEL_NAME(isa, ...) FROZEN_KERNEL "-" #isa,

const char *frozen_kernel_name(enum isa isa)
{
    static const char *const names[] = {KERNEL_NAME(scalar, ) FOR_EACH_VECTOR_ISA(KERNEL_NAME)};
    return names[isa];
}

enum isa frozen_isa_of(const struct bench_case *of)
{
    enum isa isa = ISA_generic;
    while (isa + 1 < ISA_COUNT && isa < isa_widest() &&
           strcmp(of->kernel, frozen_kernel_name(isa)) != 0)
        isa++;
    return isa;
}

size_t frozen_index_of(const struct bench_case *of)
{
    size_t index = 0;
    for (; index + 1 < FROZEN_CASES; index++) {
        const struct workload workload = frozen_workload(&frozen_cases[index]);
        if (workload_equals(&workload, &of->workload))
            break;
    }
    return index;
}

/* From a word of --kernel; NULL if there is no such frozen kernel. */
static const char *chosen_kernel(const char *word)
{
    for (enum isa isa = ISA_generic; isa < ISA_COUNT; isa++) {
        if (strcmp(word, frozen_kernel_name(isa) + strlen(FROZEN_KERNEL "-")) == 0)
            return frozen_kernel_name(isa);
    }
    return strcmp(word, "auto") == 0 ? FROZEN_KERNEL : NULL;
}

static void offer_cases(struct plan *plan, const char *kernel, int threads, enum series series)
{
    const struct choices *choices = plan->choices;
    for (const struct frozen_case *each = frozen_cases; each < frozen_cases + FROZEN_CASES;
         each++) {
        const struct bench_case of = {frozen_workload(each), LODE_TASK_SCORE, kernel, threads,
                                      .series = series};
        if ((!choices->problem || choices->problem == each->problem) &&
            name_filter_keeps(&choices->filter, case_name(&of).text))
            plan_insert(plan, of);
    }
}

bool frozen_offer(struct plan *plan, enum series series, struct error *error)
{
    const struct choices *choices = plan->choices;
    const int usual[] = {series == SERIES_SOAK ? THREADS_ALL : 1, THREADS_ALL};
    const int *threads = choices->thread_count ? choices->threads : usual;
    if (series == SERIES_SOAK && choices->thread_count > 1)
        return FAIL(error, "the suite soak takes one count of --threads");
    for (size_t k = 0; k < max_size(choices->kernel_count, 1); k++) {
        const char *word = choices->kernel_count ? choices->kernels[k] : "auto";
        if (!chosen_kernel(word))
            return FAIL(error,
                        "the suites score and soak run frozen kernels, so --kernel takes "
                        "auto, scalar or an instruction set such as avx2, not %s",
                        word);
        for (size_t i = 0; i < (choices->thread_count ? choices->thread_count : 2); i++)
            offer_cases(plan, chosen_kernel(word), threads[i], series);
    }
    /* These count in no score. They let a report tell what the widest vectors gain. */
    if (series == SERIES_SCORE && !choices->kernel_count && !choices->thread_count &&
        isa_widest() > ISA_avx2)
        offer_cases(plan, frozen_kernel_name(ISA_avx2), 1, SERIES_COMMON);
    return true;
}
