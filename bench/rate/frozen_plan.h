/* The cases of the suites `score` and `soak`, by name. */
#ifndef RATE_FROZEN_PLAN_H
#define RATE_FROZEN_PLAN_H

#include "cases.h"
#include "plan.h"

#define QUOTED(number) #number
#define NAME_OF_VERSION(version) "frozen" QUOTED(version)

/* What a case asks for that takes the widest instruction set of any CPU: "frozen2". */
#define FROZEN_KERNEL NAME_OF_VERSION(SCORE_VERSION)

/* Such as "frozen2-avx2". */
const char *frozen_kernel_name(enum isa isa);

enum isa frozen_isa_of(const struct bench_case *of);
size_t frozen_index_of(const struct bench_case *of);

/* `series` is SERIES_SCORE or SERIES_SOAK. It fails if the user chose a kernel that is not frozen.
 */
bool frozen_offer(struct plan *plan, enum series series, struct error *error);

#endif
