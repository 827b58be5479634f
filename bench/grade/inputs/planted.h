/*
 * Inputs with a planted answer. On random cells the best path hardly ever depends on the part of a
 * kernel that is wrong. Each of these patterns makes it depend on something that a shortcut drops.
 *
 * Unlike those of src/gen, they are made whole, follow the sweep, and may change between releases.
 */
#ifndef GRADE_PLANTED_H
#define GRADE_PLANTED_H

#include "random.h"
#include "workload.h"

/* An input that is being planted, seen along its sweep. It starts as all zero. */
struct draft {
    struct input *input;
    size_t steps, width;
    size_t step_stride, place_stride;
    size_t speed;     /* places that a path at full slope moves in a step */
    uint64_t choices; /* what is left of the seed */
    struct random random;
};

struct planted_pattern {
    const char *name; /* NULL ends a list */
    void (*plant)(struct draft *draft);
    const char *hint; /* for a student whose kernel fails on it */
};

/* The second adds to the first. */
extern const struct planted_pattern planted_grid_patterns[], planted_board_patterns[],
    planted_fish_patterns[];

/* NULL if the workload's pattern is not planted. */
const struct planted_pattern *planted_pattern_of(const struct workload *workload);

bool planted_make(const struct workload *workload, size_t speed, struct input *input,
                  struct error *error);

/* One of `count` variations. Successive seeds go through every combination, the first fastest. */
size_t draft_choose(struct draft *draft, size_t count);

/* From `least` to `most`. */
int32_t draft_number(struct draft *draft, int32_t least, int32_t most);

/* From 1 to `most`, as likely to be in the tens as in the thousands. */
size_t draft_length(struct draft *draft, size_t most);

static inline void draft_set(struct draft *draft, size_t step, size_t place, int32_t value)
{
    ((uint8_t *)
         draft->input->grids->cells)[step * draft->step_stride + place * draft->place_stride] =
        (uint8_t)value;
}

/* Sets a place's cells from step `first` up to `end`. */
void draft_lane(struct draft *draft, size_t place, size_t first, size_t end, int32_t value);

/* Sets every cell to a number from `least` to `most`. */
void draft_noise(struct draft *draft, int32_t least, int32_t most);

/* The seed for which `slope` starts at a place. One past a side is taken as its reflection. */
static inline uint64_t slope_seed(int64_t start, bool leftward, size_t width)
{
    int64_t period = width > 1 ? 2 * ((int64_t)width - 1) : 1;
    return (uint64_t)(((leftward ? -start : start) % period + period) % period);
}

#endif
