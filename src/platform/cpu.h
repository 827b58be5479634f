/* The instruction sets of kernels/isa.h, and which of them this CPU and operating system run. */
#ifndef PLATFORM_CPU_H
#define PLATFORM_CPU_H

#include "isa.h"

#include <stdbool.h>

/* `generic` is what every CPU of the architecture has. */
#define ISA_CONSTANT(name, ...) ISA_##name,
enum isa { ISA_generic, FOR_EACH_VECTOR_ISA(ISA_CONSTANT) ISA_COUNT };

const char *isa_name(enum isa isa);

bool isa_runs_here(enum isa isa);

/* The last that runs here. */
enum isa isa_widest(void);

#endif
