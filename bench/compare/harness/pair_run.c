/* The order of the two runs, and what comes before and after each. */
#include "pair_run.h"

#include "watch.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PREPARATION_OUTPUT = 64 << 20 };

/* lode itself is smaller than this, unless it has a thousand cases or more. */
enum { USUAL_INHERITANCE = 4 << 20 };

static bool prepare(const struct executable *program, const struct run_request *request,
                    double timeout, struct error *fault)
{
    struct pool pool = {0};
    const char *const environment[] = {
        pool_text(&pool, "LODE_PROGRAM=%s", program->loaded.items->path), NULL};
    struct process_spec spec = {.argv = (const char *const[]){"sh", "-ec", request->prepare, NULL},
                                .environment = environment,
                                .directory = request->folder,
                                .errors = STREAM_PIPE};
    struct process_result result = {0};
    struct orphans orphans;
    orphans_adopt(&orphans);
    bool good = process_run(&spec, timeout, PREPARATION_OUTPUT, &result, fault);
    orphans_kill(&orphans);
    if (good && !process_succeeded(result.status)) {
        const char *words = result.status.end == PROCESS_TIMED_OUT
                                ? "see --timeout"
                                : contents_last_line(&result.errors);
        good = FAIL(fault, "its 'prepare' step %s%s%s", process_describe(result.status).text,
                    *words ? ": " : "", words);
    }
    process_result_free(&result);
    pool_free(&pool);
    return good;
}

static bool check_input(const char *path, struct error *fault)
{
    struct stat status;
    bool exists = stat(path, &status) == 0 && access(path, R_OK) == 0;
    if (exists && (S_ISREG(status.st_mode) || S_ISCHR(status.st_mode)))
        return true;
    return FAIL(fault, "cannot read its input %s: %s", path,
                exists ? "it is not a file" : strerror(errno));
}

/* `sides` has one, or two that run at once. */
static bool run_sides(struct pair *pair, const struct run_request *request, const enum side *sides,
                      int count, struct side_run runs[SIDES], struct error *error)
{
    struct error *fault = &runs[*sides].fault;
    if (request->prepare && !prepare(&pair->programs[*sides], request, pair->timeout, fault))
        return true;
    if (request->input && !check_input(request->input, fault))
        return true;
    struct watch watch;
    bool good = watch_open(&watch, pair, request, runs, error);
    for (int i = 0; good && i < count; i++)
        good = watch_start(&watch, sides[i], error);
    if (good)
        watch_until_ended(&watch);
    watch_close(&watch);
    return good;
}

bool pair_run(struct pair *pair, const struct run_request *request, struct side_run runs[SIDES],
              struct error *error)
{
    bool together = request->placement == PLACED_TOGETHER;
    enum side first = request->base_limit > 0 && !together ? BASE : random_side();
    const enum side order[] = {first, other_side(first)};
    runs[BASE] = runs[NEW] = (struct side_run){.results = -1};
    return executables_refresh(pair->programs, error) &&
           run_sides(pair, request, order, together ? SIDES : 1, runs, error) &&
           (together || runs[BASE].given_up || run_sides(pair, request, order + 1, 1, runs, error));
}

bool side_run(struct pair *pair, const struct run_request *request, enum side side,
              struct side_run *run, struct error *error)
{
    struct side_run runs[SIDES] = {{.results = -1}, {.results = -1}};
    bool good = run_sides(pair, request, &side, 1, runs, error);
    *run = runs[side];
    return good;
}

void side_runs_peaks(const struct side_run *base, const struct side_run *new, double peaks[SIDES])
{
    peaks[BASE] = (double)base->status.peak_bytes;
    peaks[NEW] = (double)new->status.peak_bytes;
    double inherited = fmax(base->inherited_bytes, new->inherited_bytes);
    /* Where one is far above it, the change is plain even if it is understated. */
    if (inherited > USUAL_INHERITANCE && fmin(peaks[BASE], peaks[NEW]) < 1.1 * inherited &&
        fmax(peaks[BASE], peaks[NEW]) < 2 * inherited)
        peaks[BASE] = peaks[NEW] = 0;
}

void side_run_free(struct side_run *run)
{
    if (run->results >= 0)
        close(run->results);
    run->results = -1;
}
