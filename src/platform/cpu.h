/* The instruction sets of kernels/isa.h, and which of them this CPU and operating system run. */
#ifndef PLATFORM_CPU_H
#define PLATFORM_CPU_H

#include "cpu_traits.h"
#include "isa.h"

#include <stdbool.h>

/* `generic` is what every CPU of the architecture has. */
#define ISA_CONSTANT(name, ...) ISA_##name,
enum isa { ISA_generic, FOR_EACH_VECTOR_ISA(ISA_CONSTANT) ISA_COUNT };

const char *isa_name(enum isa isa);

/* Whether the CPU has every feature that its kernels' flags allow, and LODE_MAX_ISA permits it. */
bool isa_runs_here(enum isa isa);

/* The last that runs here. */
enum isa isa_widest(void);

/* The environment's LODE_MAX_ISA, or NULL. A value that names no set limits nothing. */
const char *isa_limit(void);

/*
 * The compiler's flags for a submission: those of the row, and -mno- for
 * each feature that they allow and this CPU lacks. "" for `generic`.
 */
struct isa_flags {
    char text[512];
};
struct isa_flags isa_submission_flags(enum isa isa);

/* Whether the CPU says that it has two types of core, as Intel's do. */
bool cpu_is_hybrid(void);

struct cpu_traits cpu_traits_here(void);

#endif
