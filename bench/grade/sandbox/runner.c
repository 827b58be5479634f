#include "runner.h"

#include "cells.h"

#include <math.h>

/* Room costs nothing until it is used, and one process should see many sizes in turn. */
enum { LEAST_ROOM = 1 << 21 };

bool runner_start(struct runner *runner, lode_type type, size_t items)
{
    if (!runner->arena.memory || items > runner->room) {
        runner_end(runner);
        runner->room = max_size(items, LEAST_ROOM);
        struct error error;
        if (!arena_open(&runner->arena, type, runner->room, &error))
            return failure_set(&runner->child.failure, FAULT_GRADER, "%s", error.text);
    }
    return runner->child.process.pid || child_start(&runner->child, runner->spec, &runner->arena);
}

bool runner_call(struct runner *runner, const struct input *input, enum guard_side side,
                 int threads)
{
    struct child *child = &runner->child;
    if (!runner_start(runner, input->grids->type, input_items(input)))
        return false;
    child->spec.timeout = runner->spec.timeout;
    double before = child_cpu_seconds(child);
    if (!child_call(child, input, side, threads))
        return false;
    runner->effort +=
        fmax(fmin(child_cpu_seconds(child) - before, child->seconds), child->seconds / 2);
    return true;
}

void runner_end(struct runner *runner)
{
    child_end(&runner->child);
    arena_close(&runner->arena);
}
