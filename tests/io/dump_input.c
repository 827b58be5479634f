/*
 * Usage: dump_input read PROBLEM FILE [OPTIONS OF SOLVE]
 * Prints what the readers make of a file, as JSON, so that tests can compare every cell.
 */
#include "cells.h"
#include "solve_request.h"
#include "words.h"

#include <math.h>
#include <stdio.h>

static void print_grid(const lode_grid *grid)
{
    for (size_t row = 0; row < grid->rows; row++) {
        for (size_t col = 0; col < grid->cols; col++) {
            const double cell = grid_value(grid, row, col);
            printf("%s%s", row || col ? "," : "", col ? "" : "[");
            if (isinf(cell))
                printf("%s1e999", cell < 0 ? "-" : "");
            else
                printf("%.17g", cell);
        }
        putchar(']');
    }
}

static void print_fish(lode_fish fish)
{
    for (size_t i = 0; i < fish.count; i++)
        printf("%s[%d,%d]", i ? "," : "", fish.colours[i], cell_at(fish.values, fish.type, i));
}

static enum exit_status run_read(const struct arguments *arguments, struct error *error)
{
    struct solve_request request;
    struct input input;
    if (!solve_request_parse(arguments, &request, error) ||
        !input_read(request.file, request.call.workload.problem, &request.read, &input, error))
        return EXIT_CANNOT;
    printf("{\"decimals\":%d,\"type\":\"%s\",\"cases\":[", input.decimals,
           type_names[input.grids->type]);
    for (size_t i = 0; i < input.count; i++) {
        fputs(i ? ",[" : "[", stdout);
        if (input.colours)
            print_fish(input_fish(&input, i));
        else
            print_grid(&input.grids[i]);
        putchar(']');
    }
    puts("]}");
    input_free(&input);
    return EXIT_GOOD;
}

int main(int argc, char **argv)
{
    const struct command read = {.name = "read",
                                 .operands = "PROBLEM FILE",
                                 .least_operands = 2,
                                 .most_operands = 2,
                                 .options = solve_options,
                                 .run = run_read};
    const struct command *const commands[] = {&read, NULL};
    struct error error = {""};
    enum exit_status status = program_run(
        &(struct program){.name = "dump_input", .commands = commands}, argc, argv, &error);
    if (status == EXIT_CANNOT)
        fprintf(stderr, "%s\n", error.text);
    return (int)status;
}
