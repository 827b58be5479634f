#include "reader.h"

#include "cells.h"
#include "decimal.h"

#include <math.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* A pipe holds 64 KiB, and a cell is written in at most 16 bytes, its share of a header included.
 */
enum { PIPE_BYTES = 1 << 16, MOST_WRITTEN = 2000 };

static struct memory_file named(int descriptor)
{
    struct memory_file file = {.descriptor = descriptor};
    snprintf(file.path, sizeof file.path, "/proc/self/fd/%d", descriptor);
    return file;
}

struct memory_file memory_file_of(const uint8_t *data, size_t size, bool as_pipe)
{
    int ends[2];
    if (as_pipe)
        REQUIRE(pipe(ends) == 0);
    else
        ends[0] = ends[1] = memfd_create("fuzz", 0);
    REQUIRE(write(ends[1], data, size) == (ssize_t)size);
    if (as_pipe)
        close(ends[1]);
    return named(ends[0]);
}

/* Standard input takes the pipe, since opening one by name would wait for a writer. */
static bool read_pipe(int descriptor, const struct problem *problem,
                      const struct read_options *options, struct input *input)
{
    REQUIRE(dup2(descriptor, STDIN_FILENO) == STDIN_FILENO);
    close(descriptor);
    struct error error;
    return input_read("-", problem, options, input, &error);
}

static double value_of(const struct input *input, const lode_grid *grid, size_t index)
{
    return cell_value(grid->cells, grid->type, index) / (double)powers_of_ten[input->decimals];
}

static void require_same(const struct input *a, const struct input *b)
{
    REQUIRE(a->count == b->count);
    for (size_t i = 0; i < a->count; i++) {
        const lode_grid *x = &a->grids[i];
        const lode_grid *y = &b->grids[i];
        REQUIRE(x->rows == y->rows && x->cols == y->cols && x->cols > 0);
        REQUIRE((x->rows > 0 || a->colours) && problem_takes(a->problem, x->type));
        for (size_t j = 0; a->colours && j < x->rows; j++)
            REQUIRE(a->colours[i][j] == b->colours[i][j]);
        for (size_t j = 0; j < x->rows * x->cols; j++) {
            const double first = value_of(a, x, j), second = value_of(b, y, j);
            REQUIRE(first == second || (isnan(first) && isnan(second)));
        }
    }
}

static void check_round_trip(const struct input *input)
{
    int ends[2];
    REQUIRE(pipe(ends) == 0);
    struct error error;
    REQUIRE(input_write(named(ends[1]).path, input, &error));
    close(ends[1]);
    struct input again;
    REQUIRE(read_pipe(ends[0], input->problem, &(struct read_options){.trusting = true}, &again));
    require_same(input, &again);
    input_free(&again);
}

static void require_printable(const char *message)
{
    for (; *message; message++)
        REQUIRE(*message >= ' ' && *message <= '~');
}

void check_reader(const uint8_t *data, size_t size, const struct problem *problem,
                  const struct read_options *options)
{
    struct memory_file file = memory_file_of(data, size, false);
    struct input input;
    struct error error = {""};
    struct read_options heard = *options;
    heard.listener = require_printable;
    bool good = input_read(file.path, problem, &heard, &input, &error);
    close(file.descriptor);
    if (!good) {
        REQUIRE(strncmp(error.text, file.path, strlen(file.path)) == 0);
        require_printable(error.text);
        return;
    }
    REQUIRE(input.count > 0 && input.decimals <= MAX_DECIMALS);
    if (size <= PIPE_BYTES) {
        struct input piped;
        REQUIRE(read_pipe(memory_file_of(data, size, true).descriptor, problem, options, &piped));
        require_same(&input, &piped);
        input_free(&piped);
    }
    /* Only a scale gives more decimals, and nothing that lode writes has had one. Text has no type,
     * so floats may come back as decimals or as doubles. */
    if (input_items(&input) + input.count <= MOST_WRITTEN && input.decimals <= SHORT_DECIMALS &&
        !cell_is_float(input.grids->type))
        check_round_trip(&input);
    input_free(&input);
}
