/*
 * The tips go by what the compiled code is, which is the same in every grading. A time only ever
 * holds a tip back, and by a margin that is well beyond the noise.
 */
#include "tips.h"

#include "affinity.h"

#include <string.h>

static const double NEAR_THE_ROOF = 0.7, CLEARLY_FASTER = 1.25;

/* A table has at least 16 bits for each cell. A copy of the grid has 8, and a few lines far less.
 */
static const double TABLE_BYTES_A_CELL = 1.9;

struct evidence {
    const struct grade *grade;
    const struct rubric *rubric;
    const struct timing *timing;
    const struct workload *workload;
    const struct machine_loop *scores; /* the hottest loop that works out scores, or NULL */
    const struct machine_loop *copy;   /* a hot loop that only copies single bytes, or NULL */
};

double roof_share(const struct timing *timing)
{
    const struct timed_row *own = own_row(timing);
    return workload_bytes(&own->of.workload) / own->seconds / timing->read_bytes_a_second;
}

/* Of its first row, which is on the fewest threads; 0 if the ladder has no such rung of lode's. */
static double seconds_of(const struct evidence *evidence, const char *rung)
{
    for (const struct timed_row *row = evidence->timing->rows; row->rung; row++) {
        if (row->rung->kernel && !*evidence->rubric->reference && strcmp(row->of.kernel, rung) == 0)
            return row->seconds;
    }
    return 0;
}

static bool trails(const struct evidence *evidence, const char *rung)
{
    const double seconds = seconds_of(evidence, rung);
    return seconds > 0 && lone_row(evidence->timing)->seconds > CLEARLY_FASTER * seconds;
}

static const char *tip_on_waiting(const struct evidence *evidence)
{
    const lode_grid grid = {.rows = evidence->workload->rows, .cols = evidence->workload->cols};
    const double steps = (double)workload_steps(evidence->workload, &grid);
    const struct profile *profile = &evidence->grade->profile;
    const bool costs =
        profile->library_share >= LEAST_HOT_SHARE || own_row(evidence->timing)->of.threads > 1;
    if (!costs || profile->waits < steps / 2 || evidence->workload->problem->has_colours)
        return NULL;
    return "wait less often. There is a barrier or a parallel region at about every step. Give "
           "each thread its own tiles with a halo, so that one barrier covers many steps";
}

static const char *tip_on_lanes(const struct evidence *evidence)
{
    const struct machine_loop *loop = evidence->scores;
    const int widest = evidence->rubric->isa >= ISA_avx2 ? 256 : 128;
    if (loop->lane_bits == 64)
        return "hold the scores in 32 bits wherever they fit, so that a vector holds twice as many";
    if (loop->vector_bits < widest)
        return "use vectors of 256 bits, which hold twice as many scores";
    return NULL;
}

/* gcc and clang keep to 256 bits unless told otherwise. lode's own kernels show whether more pays
 * here. */
static const char *tip_on_512_bits(const struct evidence *evidence)
{
    const double wide = seconds_of(evidence, "avx512");
    return evidence->scores->vector_bits == 256 && wide > 0 &&
                   seconds_of(evidence, "avx2") > CLEARLY_FASTER * wide
               ? "use vectors of 512 bits, which pay on this CPU. The compiler stays at 256 unless "
                 "you write intrinsics, or GNU C vectors of 64 bytes"
               : NULL;
}

static const char *tip_for_gold(const struct evidence *evidence)
{
    const struct machine_loop *loop = evidence->scores;
    const bool down = workload_goes_down(evidence->workload);
    if (evidence->grade->profile.own_bytes >=
        TABLE_BYTES_A_CELL * workload_items(evidence->workload))
        return "keep two lines of scores in place of a table, since a step needs only the one "
               "before";
    if (loop && !loop->vector_bits)
        return down ? "make the hot loop vectorise. For that it must read one padded line of "
                      "scores and write another, best in 32 bits. If it does so already, put "
                      "#pragma omp simd before it"
                    : "make the hot loop vectorise. For that each column's cells must lie side by "
                      "side, as in a copy of 64 columns at a time, and it must read one padded "
                      "line of scores and write another";
    if (evidence->copy && !down)
        return "transpose 16 x 16 cells at a time in vector registers, where now bytes are copied "
               "one by one";
    if (!loop || tip_on_lanes(evidence))
        return loop ? tip_on_lanes(evidence) : NULL;
    if (loop->lane_bits == 32)
        return "hold the scores in 16 bits as offsets from a base, in blocks of steps short enough "
               "not to overflow";
    return tip_on_512_bits(evidence);
}

static const char *tip_for_fishing(const struct evidence *evidence)
{
    const struct machine_loop *loop = evidence->scores;
    if (loop->is_nested && trails(evidence, "rung-branchless") &&
        evidence->grade->profile.loops->code.instructions < 16)
        return "do without a loop over the colours: keep just the best total, and the best that "
               "ends in another colour";
    if (loop->vector_bits)
        return tip_on_lanes(evidence);
    if (loop->branches > 0 && trails(evidence, "rung-branchless"))
        return "replace the hot loop's branches with masks, since random colours make them "
               "mispredict";
    return trails(evidence, "rung-streams")
               ? "split the fish into independent chunks, and solve one in each lane of a vector"
               : NULL;
}

static const char *tip_for_starry(const struct evidence *evidence)
{
    if (!evidence->scores->vector_bits)
        return trails(evidence, "rung-pruned") || *evidence->rubric->reference
                   ? "make the hot loop vectorise: keep a padded line of 32-bit scores for each "
                     "count of stars, and step along it without branches"
                   : NULL;
    if (tip_on_lanes(evidence))
        return tip_on_lanes(evidence);
    return trails(evidence, "rung-pruned")
               ? "step fewer counts of stars: skip those that no path has reached, and drop the "
                 "lowest once all its states are dominated"
               : NULL;
}

/* Threads come after one thread's speed, since they only multiply it. */
const char *tip_for(const struct grade *grade)
{
    const struct rubric *rubric = &grade->settings->rubric;
    const struct timing *timing = &grade->timings[rubric->size_count - 1];
    const struct profile *profile = &grade->profile;
    struct evidence evidence = {grade, rubric, timing, .workload = &timing->rows->of.workload};
    for (size_t i = profile->loop_count; i-- > 0;) {
        const struct machine_loop *loop = &profile->loops[i].code;
        if (loop->compares)
            evidence.scores = loop;
        else if (loop->stores_bytes && !loop->vector_bits)
            evidence.copy = loop;
    }
    if (!profile->is_known || roof_share(timing) > NEAR_THE_ROOF)
        return NULL;
    const struct problem *problem = evidence.workload->problem;
    const char *tip = tip_on_waiting(&evidence);
    if (!tip && (problem->has_sweeps || evidence.scores))
        tip = (problem->has_sweeps    ? tip_for_gold
               : problem->has_colours ? tip_for_fishing
                                      : tip_for_starry)(&evidence);
    if (!tip && !grade->has_threads && rubric_most_threads(rubric) > 1 && usable_threads() > 1)
        tip = "share the work among threads with OpenMP";
    return tip;
}
