/*
 * The rolling lines of rolling.c for float cells. Its includer defines REAL, as float or double,
 * and to match that REAL_TYPE, REAL_LIMIT and REAL_FLAG, an integer of the same width.
 */

/* Index 0 of a line is its sentinel. False if some cell is not below the limit. */
SPECIALISED bool JOIN(step, REAL)(const REAL *restrict from, REAL *restrict to,
                                  const REAL *restrict cells, size_t width, bool smallest)
{
    REAL_FLAG unsafe = 0;
    for (size_t i = 0; i < width; i++) {
        REAL best = from[i + 2];
        best = (smallest ? from[i + 1] < best : from[i + 1] > best) ? from[i + 1] : best;
        best = (smallest ? from[i] < best : from[i] > best) ? from[i] : best;
        to[i + 1] = best + cells[i];
        unsafe |= (smallest ? cells[i] > -REAL_LIMIT : cells[i] < REAL_LIMIT) ? 0 : 1;
    }
    return !unsafe;
}

SPECIALISED int64_t JOIN(roll, REAL)(const struct gold_tile *tile, bool smallest)
{
    const struct mine mine = tile->mine;
    const size_t width = mine_width(&mine), steps = mine_steps(&mine);
    REAL *from = (REAL *)((char *)tile->scratch + CACHE_LINE) - 1;
    REAL *to = from + line_bytes(width) / sizeof(REAL);
    from[0] = to[0] = from[width + 1] = to[width + 1] = smallest ? INFINITY : -INFINITY;
    if (!line_is_safe(&mine, tile->before))
        return gold_fallback_advance(tile);
    for (size_t i = 0; i < width; i++)
        from[i + 1] = tile->before ? (REAL)float_of_score(REAL_TYPE, tile->before[i]) : 0;

    for (size_t step = 0; step < steps; step++) {
        const REAL *cells = cells_of_step(&mine, REAL_TYPE, step, strip_in(tile));
        if (!JOIN(step, REAL)(from, to, cells, width, smallest))
            return gold_fallback_advance(tile);
        REAL *spare = from;
        from = to, to = spare;
    }

    REAL best = from[0];
    for (size_t i = 1; i <= width; i++)
        best = (smallest ? from[i] < best : from[i] > best) ? from[i] : best;
    for (size_t i = 0; tile->after && i < tile->kept; i++)
        tile->after[i] = score_of_float(REAL_TYPE, from[tile->keep_from + i + 1]);
    return score_of_float(REAL_TYPE, best);
}

#undef REAL
#undef REAL_TYPE
#undef REAL_LIMIT
#undef REAL_FLAG
