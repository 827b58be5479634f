/* The options that describe a workload, for the commands that have them. */
#ifndef CLI_WORKLOAD_OPTIONS_H
#define CLI_WORKLOAD_OPTIONS_H

#include "command.h"
#include "workload.h"

/* --pattern, --cells and --size, where `size` stands in if that is absent. The rest is default. */
bool workload_options_read(const struct arguments *arguments, const struct problem *problem,
                           const char *size, struct workload *workload, struct error *error);

/* --sweep and --min. A problem without sweeps refuses them. */
bool sweep_options_read(const struct arguments *arguments, struct workload *workload,
                        struct error *error);

#endif
