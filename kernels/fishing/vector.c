/* Fishing in vectors: runs.c takes uint8 values, games.c int32, and the last few go singly. */
#include "vector.h"

static void extend(struct fishing_summary *summary, const lode_fish *fish)
{
    lode_fish rest = *fish;
    for (size_t taken = 1; taken > 0; rest = fish_part(&rest, taken, rest.count - taken))
        taken = rest.type == LODE_U8 ? FOR_ISA(fishing_runs)(summary, &rest)
                                     : FOR_ISA(fishing_games)(summary, &rest);
    fishing_serial_scalar.extend(summary, &rest);
}

const struct fishing_kernel FOR_ISA(fishing_vector) = {extend, FOR_ISA(fishing_catches)};
