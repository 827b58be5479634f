#include "interrupt.h"

#include <signal.h>
#include <stdatomic.h>
#include <time.h>

/* When the first signal came, or 0. Atomic, as the handler may run on any thread of a team. */
static atomic_long first_seen;

static void on_signal(int number)
{
    long now = (long)time(NULL), first = 0;
    /* `timeout` sends one signal twice in a moment, which is not a user who insists. */
    if (!atomic_compare_exchange_strong(&first_seen, &first, now) && now > first + 1) {
        signal(number, SIG_DFL);
        raise(number);
    }
}

void interrupt_catch(void)
{
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

bool interrupt_seen(void)
{
    return atomic_load(&first_seen) != 0;
}
