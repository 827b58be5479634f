/* lode info: the machine, where threads would go, and the kernels. */
#include "commands.h"
#include "crew.h"
#include "json_fields.h"
#include "kernel_table.h"
#include "machine.h"
#include "quantity.h"
#include "words.h"

#include <stdio.h>
#include <string.h>

enum { INFO_FORMAT = 1, CPUS_SHOWN = 16 };

/* In the order of enum kernel_role. */
static const char *const role_names[] = {"reference", "product", "rival", "rung"};
static const char *const role_labels[] = {"reference", "for auto", "rivals", "ladder"};

static void print_machine(const json_t *machine)
{
    printf("CPU        %s (%s)\n", text_at(machine, "cpu"), text_at(machine, "instruction_sets"));
    printf("Topology   sockets %.0f, NUMA nodes %.0f, cores %.0f, hardware threads %.0f\n",
           number_at(machine, "sockets"), number_at(machine, "numa_nodes"),
           number_at(machine, "cores"), number_at(machine, "hardware_threads"));
    printf("Caches     L1 %s, L2 %s, L3 %.0f x %s\n",
           format_bytes(number_at(machine, "l1_bytes")).text,
           format_bytes(number_at(machine, "l2_bytes")).text, number_at(machine, "l3_caches"),
           format_bytes(number_at(machine, "l3_bytes")).text);
    printf("Memory     %s, huge pages: %s\n", format_bytes(number_at(machine, "memory_bytes")).text,
           text_at(machine, "huge_pages"));
    printf("System     %s, hypervisor: %s, governor: %s\n", text_at(machine, "system"),
           text_at(machine, "hypervisor"), text_at(machine, "governor"));
    printf("Build      lode %s (%s), %s %s, %s\n", text_at(machine, "version"),
           text_at(machine, "commit"), text_at(machine, "compiler"), text_at(machine, "build_type"),
           text_at(machine, "openmp"));
    printf("Threads    %.0f usable", number_at(machine, "usable_threads"));
    if (number_at(machine, "cpu_quota") > 0)
        printf(", under a quota of %g CPUs", number_at(machine, "cpu_quota"));
    putchar('\n');
}

static void print_placement(const struct crew *crew)
{
    printf("Pinning    %s%s", crew->policy, crew->pins ? ", in the order" : "");
    for (int i = 0; crew->pins && i < crew->plan.count && i < CPUS_SHOWN; i++)
        printf(" %d", crew->plan.cpus[i]);
    puts(crew->pins && crew->plan.count > CPUS_SHOWN ? " ..." : "");
}

static void print_kernels(lode_problem problem)
{
    printf("\n%s: auto picks %s", problem_names[problem], kernel_find(problem, "auto")->name);
    const struct kernel *previous = NULL;
    for (const struct kernel *kernel = kernel_table; kernel < kernel_table + kernel_count;
         kernel++) {
        if (kernel->problem != problem)
            continue;
        if (previous && previous->role == kernel->role)
            printf(", ");
        else
            printf("\n  %-10s ", role_labels[kernel->role]);
        printf("%s%s", kernel->name, kernel_runs_here(kernel) ? "" : " (not on this CPU)");
        previous = kernel;
    }
    putchar('\n');
}

static json_t *describe(json_t *machine, const struct crew *crew)
{
    json_t *kernels = json_array(), *picks = json_object();
    for (const struct kernel *kernel = kernel_table; kernel < kernel_table + kernel_count;
         kernel++) {
        const char *problem = problem_names[kernel->problem];
        json_array_append_new(kernels,
                              json_pack("{ss ss ss sb sb}", "problem", problem, "name",
                                        kernel->name, "role", role_names[kernel->role], "threaded",
                                        kernel->threaded, "available", kernel_runs_here(kernel)));
        json_object_set_new(picks, problem,
                            json_string(kernel_find(kernel->problem, "auto")->name));
    }
    return json_pack("{si sO so so so}", "format", INFO_FORMAT, "machine", machine, "placement",
                     crew_record(crew), "auto", picks, "kernels", kernels);
}

static enum exit_status run(const struct arguments *arguments, struct error *error)
{
    struct crew crew;
    if (!crew_choose(&crew, option_value(arguments, "pin"), option_value(arguments, "core-kind"),
                     error))
        return EXIT_CANNOT;
    json_t *machine = machine_record();
    json_t *info = describe(machine, &crew);
    json_decref(machine);
    if (!info) {
        error_set(error, "not enough memory");
        return EXIT_CANNOT;
    }
    if (option_value(arguments, "json")) {
        json_dumpf(info, stdout, JSON_INDENT(2));
        putchar('\n');
    } else {
        print_machine(json_object_get(info, "machine"));
        print_placement(&crew);
        for (int problem = LODE_GOLD; problem <= LODE_STARRY; problem++)
            print_kernels((lode_problem)problem);
        puts("\n'autovec' names the widest rival that runs here. The ladder's rungs take only u8\n"
             "cells, swept down, for the largest score.");
    }
    json_decref(info);
    return EXIT_GOOD;
}

static const struct option_spec options[] = {
    {"json", NULL, "print one JSON object", 0},
    {"pin", "POLICY", "show where 'lode bench --pin POLICY' puts its threads", 0},
    {"core-kind", "KIND", "likewise for performance, efficiency or all", 0},
    {0},
};

const struct command info_command = {
    .name = "info",
    .operands = "",
    .summary = "show the CPU, its topology and the kernels that it runs",
    .description =
        "Shows the machine, where threads go, the kernels, and the one that 'auto' picks.\n",
    .examples = "  lode info\n"
                "  lode info --pin spread --json\n",
    .options = options,
    .run = run,
};
