/* lode info: the machine, where threads would go, and the kernels. */
#include "commands.h"
#include "counters.h"
#include "kernel_table.h"
#include "pinning.h"
#include "quantity.h"
#include "schema.h"
#include "write.h"

#include <stdio.h>
#include <string.h>

enum { INFO_FORMAT = 1, CPUS_SHOWN = 16 };

/* In the order of enum kernel_role. */
static const char *const role_names[] = {"reference", "product", "rival", "rung"};
static const char *const role_labels[] = {"reference", "library", "baselines", "ladder"};

static void print_machine(const struct machine *machine)
{
    printf("CPU        %s (%s)\n", machine->cpu, machine->instruction_sets);
    printf("Core       %s", machine->microarchitecture ? machine->microarchitecture : "unknown");
    if (machine->clock_hertz > 0)
        printf(", measured at %.2f GHz", machine->clock_hertz / 1e9);
    if (machine->isa_limit)
        printf(", limited to %s by LODE_MAX_ISA", machine->isa_limit);
    printf("\nCounters   %s\n", machine->counters);
    printf("Topology   sockets %zu, NUMA nodes %zu, cores %zu, hardware threads %zu\n",
           machine->sockets, machine->numa_nodes, machine->cores, machine->hardware_threads);
    printf("Caches     L1 %s, L2 %s, L3 %s", format_bytes((double)machine->l1_bytes).text,
           format_bytes((double)machine->l2_bytes).text,
           format_bytes((double)machine->l3_bytes).text);
    if (machine->l3_caches > 1)
        printf(" (%s in all %zu)", format_bytes((double)machine->l3_total_bytes).text,
               machine->l3_caches);
    putchar('\n');
    printf("Memory     %s, huge pages: %s\n", format_bytes((double)machine->memory_bytes).text,
           machine->huge_pages);
    printf("System     %s, hypervisor: %s, governor: %s\n", machine->system ? machine->system : "",
           machine->hypervisor, machine->governor);
    printf("Build      lode %s (%s), %s %s, %s\n", machine->version, machine->commit,
           machine->compiler, machine->build_type, machine->openmp);
    printf("Threads    %zu usable", machine->usable_threads);
    if (machine->cpu_quota > 0)
        printf(", under a quota of %g CPUs", machine->cpu_quota);
    putchar('\n');
}

static void print_placement(const struct pinning *pinning)
{
    printf("Pinning    %s%s", pinning->policy, pinning->pins ? ", in the order" : "");
    for (int i = 0; pinning->pins && i < pinning->plan.count && i < CPUS_SHOWN; i++)
        printf(" %d", pinning->plan.cpus[i]);
    puts(pinning->pins && pinning->plan.count > CPUS_SHOWN ? " ..." : "");
}

static void print_kernels(const struct problem *problem)
{
    printf("\n%s: auto picks %s", problem->name, kernel_find(problem->id, "auto")->name);
    const struct kernel *previous = NULL;
    for (const struct kernel *kernel = kernel_table; kernel < kernel_table + kernel_count;
         kernel++) {
        if (kernel->problem != problem->id)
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

static bool print_json(const struct machine *machine, const struct pinning *pinning)
{
    json_t *kernels = json_array(), *picks = json_object();
    for (const struct kernel *kernel = kernel_table; kernel < kernel_table + kernel_count;
         kernel++) {
        const char *problem = problems[kernel->problem]->name;
        json_array_append_new(kernels,
                              json_pack("{ss ss ss sb sb}", "problem", problem, "name",
                                        kernel->name, "role", role_names[kernel->role], "threaded",
                                        kernel->threaded, "available", kernel_runs_here(kernel)));
        json_object_set_new(picks, problem,
                            json_string(kernel_find(kernel->problem, "auto")->name));
    }
    struct placement_record placement = pinning_record(pinning);
    json_t *info = json_pack("{si so so so so}", "format", INFO_FORMAT, "machine",
                             schema_to_json(machine_schema, machine), "placement",
                             placement_to_json(&placement), "auto", picks, "kernels", kernels);
    if (!info)
        return false;
    json_dumpf(info, stdout, JSON_INDENT(2));
    putchar('\n');
    json_decref(info);
    return true;
}

static void print_text(const struct machine *machine, const struct pinning *pinning)
{
    print_machine(machine);
    print_placement(pinning);
    for (const struct problem *const *problem = problems; *problem; problem++)
        print_kernels(*problem);
    puts("\n'autovec' is the widest compiler-vectorised kernel that runs here. The ladder's "
         "rungs\ncompute only the largest score, for u8 cells or i32 fish, each in one sweep "
         "direction.");
}

static enum exit_status run(const struct arguments *arguments, struct error *error)
{
    struct pinning pinning;
    if (!isa_limit_check(error) || !pinning_choose(&pinning, option_value(arguments, "pin"),
                                                   option_value(arguments, "core-kind"), error))
        return EXIT_CANNOT;
    struct pool pool = {0};
    struct machine machine = machine_measure(pinning_first_cpu(&pinning), &pool);
    struct counters counters;
    counters_open(&counters, hardware_events);
    machine.counters = counters.summary;
    bool json = option_value(arguments, "json") != NULL;
    bool printed = !pool.failed && (!json || print_json(&machine, &pinning));
    if (printed && !json)
        print_text(&machine, &pinning);
    counters_close(&counters);
    pool_free(&pool);
    return printed || FAIL(error, "not enough memory") ? EXIT_GOOD : EXIT_CANNOT;
}

static const struct option_spec options[] = {
    {"json", NULL, "print one JSON object", 0},
    {"pin", "POLICY", "show where 'lode bench --pin POLICY' puts its threads", 0},
    {"core-kind", "KIND", "show the placement on performance, efficiency or all cores", 0},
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
