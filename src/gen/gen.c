/* Cuts a request into spans, has the pattern paint each, and stores it in the caller's type. */
#include "gen.h"

#include "cells.h"
#include "pattern.h"
#include "rodinia.h"
#include "words.h"

#include <stdlib.h>
#include <string.h>

static const struct pattern_set *const pattern_sets[] = {
    [LODE_GOLD] = &gold_patterns,
    [LODE_FISHING] = &fish_patterns,
    [LODE_STARRY] = &starry_patterns,
};

const char *const *gen_patterns(lode_problem problem)
{
    return pattern_sets[problem]->names;
}

static bool has_penalties_always(const char *pattern)
{
    return strcmp(pattern, "penalties") == 0 || strcmp(pattern, "red-blue") == 0;
}

lode_type gen_narrowest_type(const char *pattern)
{
    return has_penalties_always(pattern) ? LODE_I32 : LODE_U8;
}

bool gen_check(const struct gen_spec *spec, struct error *error)
{
    int index = 0;
    if (!parse_choice("the pattern", spec->pattern, gen_patterns(spec->problem), &index, error))
        return false;
    if (spec->problem == LODE_STARRY && spec->type != LODE_U8)
        return FAIL(error, "starry takes u8 cells, not %s", type_names[spec->type]);
    if (spec->problem != LODE_FISHING)
        return true;
    if (spec->type == LODE_I16)
        return FAIL(error, "fishing takes u8 or i32 values, not i16");
    if (spec->type == LODE_U8 && has_penalties_always(spec->pattern))
        return FAIL(error, "the pattern %s has negative values, which need i32", spec->pattern);
    if (spec->type == LODE_I32 && spec->rows > LODE_MAX_I32_FISH)
        return FAIL(error, "fishing takes at most %zu fish with i32 values", LODE_MAX_I32_FISH);
    return true;
}

static paint_fn *find_painter(const struct gen_spec *spec)
{
    const struct pattern_set *set = pattern_sets[spec->problem];
    for (size_t i = 0; set->names[i]; i++) {
        if (strcmp(set->names[i], spec->pattern) == 0)
            return set->painters[i];
    }
    abort(); /* the caller skipped gen_check() */
}

static void start_span(struct span *span, const struct gen_spec *spec)
{
    span->spec = spec;
    span->row = 0;
    span->lowest = gen_lowest(spec->type);
    span->highest = gen_highest(spec->type);
}

static void store_values(const struct span *span, void *cells, size_t at)
{
    size_t count = span->count;
    if (span->spec->type == LODE_U8) {
        for (size_t i = 0; i < count; i++)
            ((uint8_t *)cells)[at + i] = (uint8_t)span->values[i];
    } else if (span->spec->type == LODE_I16) {
        for (size_t i = 0; i < count; i++)
            ((int16_t *)cells)[at + i] = (int16_t)span->values[i];
    } else {
        memcpy((int32_t *)cells + at, span->values, count * sizeof(int32_t));
    }
}

void gen_fill_grid(const struct gen_spec *spec, size_t top, size_t left, size_t rows, size_t cols,
                   void *cells, size_t stride)
{
    paint_fn *paint = find_painter(spec);
    struct rodinia rodinia = {0};
    struct span span;
    start_span(&span, spec);
    for (size_t row = 0; row < rows; row++) {
        for (size_t col = 0; col < cols; col += SPAN_CELLS) {
            span.row = top + row;
            span.first = left + col;
            span.count = min_size(SPAN_CELLS, cols - col);
            if (paint)
                paint(&span);
            else
                rodinia_digits(&rodinia, span.row * spec->cols + span.first, span.count,
                               span.values);
            store_values(&span, cells, row * stride + col);
        }
    }
}

void gen_fill_fish(const struct gen_spec *spec, size_t first, size_t count, uint8_t *colours,
                   void *values)
{
    paint_fn *paint = find_painter(spec);
    struct span span;
    start_span(&span, spec);
    for (size_t done = 0; done < count; done += SPAN_CELLS) {
        span.first = first + done;
        span.count = min_size(SPAN_CELLS, count - done);
        paint(&span);
        memcpy(colours + done, span.colours, span.count);
        store_values(&span, values, done);
    }
}

bool gen_input(const struct gen_spec *spec, size_t count, struct input *input, struct error *error)
{
    if (!gen_check(spec, error) ||
        !input_allocate(input, spec->problem, spec->type, spec->rows, spec->cols, count, error))
        return false;
    struct gen_spec each = *spec;
    for (size_t i = 0; i < count; i++, each.seed++) {
        if (spec->problem == LODE_FISHING)
            gen_fill_fish(&each, 0, spec->rows, (uint8_t *)input->fish[i].colours,
                          (void *)input->fish[i].values);
        else
            gen_fill_grid(&each, 0, 0, spec->rows, spec->cols, (void *)input->grids[i].cells,
                          spec->cols);
    }
    return true;
}
