/* One call of liblode from Python: it has its own solver, releases the GIL and stops on Ctrl-C. */
#ifndef PYTHON_CALL_H
#define PYTHON_CALL_H

#include "arrays.h"

#include "lode.h"

struct python_call {
    lode_solver *solver;
    struct kept_solver *kept;
    PyThreadState *thread; /* while the GIL is released */
    double next_look;      /* for signals, in seconds */
};

/* Releases the GIL, unless there are few `cells`. False with an exception set, and nothing to end.
 */
bool python_call_begin(struct python_call *call, int threads, size_t cells);

/* Between two solves of one call. False once a signal's handler has raised an exception. */
bool python_call_go_on(struct python_call *call);

/* Takes the GIL back. False with an exception set, which for LODE_ERROR_VALUE has no place. */
bool python_call_end(struct python_call *call, lode_status status);

#endif
