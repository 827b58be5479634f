#include "bench_case.h"

#include "text.h"

const char *const series_names[] = {"common",   "quick",   "ladder", "cache", "strong", "weak",
                                    "patterns", "targets", "score",  "soak",  "shapes", NULL};

struct name case_name(const struct bench_case *of)
{
    struct name name = workload_name(&of->workload);
    APPEND_TEXT(name.text, "%s/%s", of->task == LODE_TASK_PATH ? "/path" : "", of->kernel);
    if (of->ranks > 0)
        APPEND_TEXT(name.text, "/ranks:%d", of->ranks);
    if (of->threads > 0)
        APPEND_TEXT(name.text, "/threads:%d", of->threads);
    else
        APPEND_TEXT(name.text, "/threads:%s", of->threads == THREADS_ALL ? "all" : "auto");
    return name;
}
