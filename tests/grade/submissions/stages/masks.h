/* One fish, without a branch. `gap` is the lead of the best total over the best of another colour.
 */
#define PLAY(best, gap, lead, colour, value)                                                       \
    do {                                                                                           \
        const uint32_t same = -(uint32_t)((colour) == (lead)), gains = -(uint32_t)((value) > 0);   \
        const uint32_t owed = (gap)&same, raised = MAX((uint32_t)(value)&gains, owed);             \
        const uint32_t lowered = MIN(-(uint32_t)(value), gap);                                     \
        (best) += raised - owed;                                                                   \
        (gap) = lowered ^ ((same | gains) & (raised ^ lowered));                                   \
        (lead) ^= gains & ((lead) ^ (colour));                                                     \
    } while (0)
