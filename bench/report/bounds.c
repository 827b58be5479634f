#include "bounds.h"

#include "runs.h"

/* A solve that takes under twice as long as merely reading its input is waiting for that input. */
#define READ_BOUND_SHARE 0.5

/* Threads have a core each while there are enough, and may be spread over every last cache. */
static double capacity(const struct machine *machine, int level, size_t threads)
{
    const size_t sizes[] = {machine->l1_bytes, machine->l2_bytes, machine->l3_bytes};
    const size_t caches = level == 3 ? machine->l3_caches : machine->cores;
    if (level == 3 && threads >= caches && machine->l3_total_bytes)
        return (double)machine->l3_total_bytes;
    return (double)sizes[level - 1] * fmin((double)threads, fmax((double)caches, 1));
}

static double level_roof(const struct results *run, const char *level, size_t threads)
{
    for (size_t i = 0; i < run->read_roof_count; i++) {
        if (same_text(run->read_roofs[i].level, level) && run->read_roofs[i].threads == threads)
            return run->read_roofs[i].bytes_per_second;
    }
    return 0;
}

/* "" if the caches are unknown. */
static const char *source_of(const struct results *run, const struct row *row)
{
    static const char *const levels[] = {"L1", "L2", "L3", "memory"};
    const struct machine *machine = &run->machine;
    if (row->level || !(machine->l1_bytes || machine->l2_bytes || machine->l3_bytes))
        return or_empty(row->level);
    int level = 1;
    while (level <= 3 && (double)row->bytes >= capacity(machine, level, row->threads))
        level++;
    /* Other programs and guests share the last cache, so the speed of reading has the last word. */
    const double halfway =
        sqrt(level_roof(run, "L3", row->threads) * level_roof(run, "memory", row->threads));
    return levels[level - 1 + (level == 3 && row->read_roof > 0 && row->read_roof < halfway)];
}

double read_roof_of(const struct results *run, const struct row *row)
{
    return row->read_roof > 0 ? row->read_roof : level_roof(run, source_of(run, row), row->threads);
}

const char *bound_of(const struct results *run, const struct row *row)
{
    /* A frozen case in a core's own caches has no roof, and is made to be bound by arithmetic. */
    if (same_text(row->level, "L1") || same_text(row->level, "L2"))
        return "arithmetic";
    const double roof = read_roof_of(run, row), bytes = (double)row->bytes;
    if (roof == 0 || bytes == 0)
        return "";
    if (bytes / row->seconds >= READ_BOUND_SHARE * roof)
        return source_of(run, row);
    /* The read roof knows nothing of the traffic to a large table, such as the reference keeps. */
    const bool has_table =
        (double)row->scratch_bytes > fmax(4 * bytes, capacity(&run->machine, 2, row->threads));
    return has_table ? "" : "arithmetic";
}

double items_a_cycle(const struct results *run, const struct row *row)
{
    const double cycles = row->cycles > 0
                              ? row->cycles
                              : row->seconds * run->machine.clock_hertz * (double)workers_of(row);
    return cycles > 0 ? (double)row->items / cycles : 0;
}
