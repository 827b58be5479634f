/*
 * On one thread,  speed = clock x vector width x work per cycle  while the core binds, and follows
 * the read roof while L3 or memory does. The first two caches run at the core's clock and count as
 * part of it. Each cause that was measured takes its share, and work per cycle is the remainder. On
 * all threads the further gain goes to the cores, or to bandwidth if both runs have all that the
 * memory can give.
 *
 * Everything here is a logarithm, so causes add. Each pair is the baseline's, then the other run's.
 */
#include "split.h"

#include "bounds.h"

#include <string.h>

const char *const cause_names[] = {"clock", "work per cycle", "vector width", "bandwidth", "cores"};

enum width { NO_VECTORS, BITS_256, BITS_512, WIDTHS };

struct pair {
    const struct row *rows[2];
};

struct splitter {
    const struct report_run *runs[2];
    bool merged[CAUSES];
    double clock;
    struct {
        double sum, count;
    } work[WIDTHS]; /* what the same kernel gains beyond the clock, where arithmetic binds it */
};

static double gain(const struct row *base, const struct row *other)
{
    return log(base->seconds / other->seconds);
}

/* WIDTHS for a kernel that is not written for one instruction set. */
static enum width width_of(const struct row *row)
{
    static const char *const names[WIDTHS] = {"scalar", "avx2", "avx512"};
    const char *kernel = kernel_run(row), *dash = strchr(kernel, '-');
    enum width width = NO_VECTORS;
    while (width < WIDTHS && !same_text(row->level && dash ? dash + 1 : kernel, names[width]))
        width++;
    return width;
}

/* The row of one side on the same input and one thread; NULL if it has none. */
static const struct row *alone(const struct splitter *splitter, int side, const struct row *like,
                               const char *kernel)
{
    const struct rows rows = rows_on(splitter->runs[side], ONE_THREAD, input_of(like, ONE_THREAD));
    for (size_t i = 0; i < rows.count; i++) {
        if (same_text(kernel_run(rows.all[i].row), kernel))
            return rows.all[i].row;
    }
    return NULL;
}

static double measured(struct splitter *splitter, enum cause cause, double base, double other)
{
    const bool is_known = base > 0 && other > 0;
    splitter->merged[cause] |= !is_known;
    return is_known ? log(other / base) : 0;
}

/* In what part of the two runs this limit binds: 0, a half or 1. */
static double binds(const struct splitter *splitter, struct pair pair, const char *limit)
{
    return (same_text(bound_of(splitter->runs[0]->results, pair.rows[0]), limit) +
            same_text(bound_of(splitter->runs[1]->results, pair.rows[1]), limit)) /
           2.0;
}

static void find_work(struct splitter *splitter)
{
    const struct rows rows = splitter->runs[0]->rows[ONE_THREAD];
    for (size_t i = 0; i < rows.count; i++) {
        const struct row *row = rows.all[i].row, *twin = alone(splitter, 1, row, kernel_run(row));
        if (twin && width_of(row) < WIDTHS &&
            binds(splitter, (struct pair){{row, twin}}, "arithmetic") == 1) {
            splitter->work[width_of(row)].sum += gain(row, twin) - splitter->clock;
            splitter->work[width_of(row)].count++;
        }
    }
}

/* What the wider kernel gains over the narrower, by the best evidence at hand. */
static double width_share(struct splitter *splitter, struct pair pair, double unexplained)
{
    const enum width widths[2] = {width_of(pair.rows[0]), width_of(pair.rows[1])};
    if (widths[0] == widths[1] || widths[0] == WIDTHS || widths[1] == WIDTHS)
        return 0;
    const int wide = widths[1] > widths[0];
    const enum width narrow = widths[!wide];
    const struct row *timed = alone(splitter, wide, pair.rows[wide], kernel_run(pair.rows[!wide]));
    if (timed && workers_of(pair.rows[wide]) == 1)
        return wide ? gain(timed, pair.rows[1]) : gain(pair.rows[0], timed);
    if (splitter->work[narrow].count > 0)
        return unexplained - splitter->work[narrow].sum / splitter->work[narrow].count;
    const char *cpu_id = splitter->runs[0]->results->machine.cpu_id;
    if (cpu_id && same_text(cpu_id, splitter->runs[1]->results->machine.cpu_id))
        return unexplained;
    splitter->merged[WIDTH] = true;
    return 0;
}

/* These two add a pair's shares to the sums. */
static void split_one_thread(struct splitter *splitter, struct pair pair, double total,
                             double sums[CAUSES])
{
    const double reading = binds(splitter, pair, "L3") + binds(splitter, pair, "memory");
    double roofs[2];
    for (int side = 0; side < 2; side++)
        roofs[side] = read_roof_of(splitter->runs[side]->results, pair.rows[side]) /
                      (double)workers_of(pair.rows[side]);
    const bool needs_roofs = reading > 0 || !pair.rows[0]->level;
    const double clock = (1 - reading) * splitter->clock;
    const double bandwidth =
        needs_roofs ? reading * measured(splitter, BANDWIDTH, roofs[0], roofs[1]) : 0;
    const double width = width_share(splitter, pair, total - clock - bandwidth);
    sums[CLOCK] += clock, sums[BANDWIDTH] += bandwidth, sums[WIDTH] += width;
    sums[WORK] += total - clock - bandwidth - width;
}

static void split_pair(struct splitter *splitter, struct pair pair, double sums[CAUSES])
{
    const size_t workers[2] = {workers_of(pair.rows[0]), workers_of(pair.rows[1])};
    const double total = gain(pair.rows[0], pair.rows[1]);
    const struct pair single = {{alone(splitter, 0, pair.rows[0], kernel_run(pair.rows[0])),
                                 alone(splitter, 1, pair.rows[1], kernel_run(pair.rows[1]))}};
    const bool saturated = binds(splitter, pair, "memory") == 1 && workers[0] > 1 && workers[1] > 1;
    double of_one_thread = 0;
    if (workers[0] * workers[1] > 1 && single.rows[0] && single.rows[1]) {
        of_one_thread = gain(single.rows[0], single.rows[1]);
        split_one_thread(splitter, single, of_one_thread, sums);
    } else if (!saturated) {
        of_one_thread = total - log((double)workers[1] / (double)workers[0]);
        split_one_thread(splitter, pair, of_one_thread, sums);
    }
    sums[saturated ? BANDWIDTH : CORES] += total - of_one_thread;
}

struct split split_ratio(const struct standings *standings, enum scope scope, size_t run,
                         size_t over)
{
    struct splitter splitter = {.runs = {standings->runs.all[over], standings->runs.all[run]}};
    splitter.clock = measured(&splitter, CLOCK, splitter.runs[0]->results->machine.clock_hertz,
                              splitter.runs[1]->results->machine.clock_hertz);
    find_work(&splitter);
    const struct matches matches = standings->matches[scope];
    double sums[CAUSES] = {0};
    for (size_t i = 0; i < matches.count; i++)
        split_pair(&splitter, (struct pair){{matches.all[i][over], matches.all[i][run]}}, sums);
    for (enum cause cause = 0; cause < CAUSES; cause++)
        sums[WORK] += splitter.merged[cause] ? sums[cause] : 0;
    struct split split;
    for (enum cause cause = 0; cause < CAUSES; cause++)
        split.factors[cause] =
            splitter.merged[cause] ? 0 : exp(sums[cause] / (double)matches.count);
    return split;
}
