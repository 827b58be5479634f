/*
 * The program around a submission. The grader runs it with --serve. A student who keeps it runs it
 * on a file of a failing input, under gdb, or with no argument for a few seconds, under perf.
 */
#include "harness.h"

#include <inttypes.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The grader defines these: the problem, and its first timed size. */
#ifndef HARNESS_FORM
#define HARNESS_FORM LITERAL_GRID
#define HARNESS_ROWS 1
#define HARNESS_COLS 1
#endif

static const enum literal_form submitted_form = (enum literal_form)HARNESS_FORM;
static const double PROFILE_SECONDS = 2;

/* Weak, so that a missing function gets a plain message in place of the linker's. */
__attribute__((weak)) int64_t gold(const uint8_t *cells, size_t rows, size_t cols);
__attribute__((weak)) int64_t fishing(const uint8_t *colours, const int32_t *values, size_t count);
__attribute__((weak)) int64_t starry(const char *board, size_t rows, size_t cols);

/* LeakSanitizer cannot run under gdb, and would abort before the answer is printed. */
int __lsan_is_turned_off(void);
int __lsan_is_turned_off(void)
{
    return 1;
}

static int64_t call_submission(const void *cells, const int32_t *values, size_t rows, size_t cols)
{
    if (submitted_form == LITERAL_GRID)
        return gold(cells, rows, cols);
    return submitted_form == LITERAL_FISH ? fishing(cells, values, rows)
                                          : starry(cells, rows, cols);
}

/* The arrays have exactly the input's size, so that the sanitizer sees any step outside them. */
static int run_literal(const struct literal *input, double seconds)
{
    bool fish = submitted_form == LITERAL_FISH;
    size_t count = fish ? input->rows : input->rows * input->cols;
    uint8_t *cells = malloc(count + !count);
    int32_t *values = malloc((fish && count ? count : 1) * sizeof *values);
    if (!cells || !values)
        abort();
    for (size_t i = 0; i < count; i++) {
        int32_t number = input->numbers[fish ? 2 * i : i];
        if (submitted_form == LITERAL_BOARD)
            number = number == LITERAL_STAR ? '*' : '0' + number;
        cells[i] = (uint8_t)number;
        if (fish)
            values[i] = input->numbers[2 * i + 1];
    }

    double start = omp_get_wtime();
    int64_t answer;
    long calls = 0;
    do {
        answer = call_submission(cells, values, input->rows, input->cols);
        calls++;
    } while (omp_get_wtime() - start < seconds);
    if (seconds > 0)
        printf("%ld calls, %.3f ms each\n", calls, 1e3 * (omp_get_wtime() - start) / (double)calls);
    else
        printf("%" PRId64 "\n", answer);
    free(cells);
    free(values);
    return 0;
}

/* Draws from the same distribution as the timed inputs. */
static int32_t random_item(size_t index)
{
    int32_t digit = (int32_t)(random() % 10);
    if (submitted_form == LITERAL_GRID)
        return digit;
    if (submitted_form == LITERAL_BOARD)
        return random() % 10 ? digit : LITERAL_STAR;
    if (index % 2 == 0)
        return (int32_t)(random() % 3);
    return (int32_t)(1 + random() % 9) * (random() % 3 ? 1 : -1);
}

static int run_random(void)
{
    struct literal input = {NULL, HARNESS_ROWS, submitted_form == LITERAL_FISH ? 2 : HARNESS_COLS};
    input.numbers = calloc(input.rows * input.cols, sizeof *input.numbers);
    if (!input.numbers)
        abort();
    for (size_t i = 0; i < input.rows * input.cols; i++)
        input.numbers[i] = random_item(i);
    int status = run_literal(&input, PROFILE_SECONDS);
    free(input.numbers);
    return status;
}

static int run_file(const char *path)
{
    FILE *file = fopen(path, "r");
    if (!file) {
        perror(path);
        return 2;
    }
    char *text = NULL;
    size_t capacity = 0;
    bool empty = getdelim(&text, &capacity, '\0', file) < 0;
    fclose(file);
    struct literal input;
    const char *problem = lode_harness_parse(empty ? "" : text, submitted_form, &input);
    if (problem)
        fprintf(stderr, "%s: %s\n", path, problem);
    int status = problem ? 2 : run_literal(&input, 0);
    free(input.numbers);
    free(text);
    return status;
}

int main(int argc, char **argv)
{
    const bool defined[] = {gold != NULL, fishing != NULL, starry != NULL};
    if (argc == 2 && strcmp(argv[1], "--serve") == 0)
        return lode_harness_serve(defined[submitted_form] ? call_submission : NULL);
    if (argc > 2 || (argc == 2 && argv[1][0] == '-')) {
        fprintf(stderr, "Usage: %s [FILE]\nSolves FILE, or else a random input again and again.\n",
                argv[0]);
        return 2;
    }
    if (!defined[submitted_form]) {
        fprintf(stderr, "%s: the submission does not define its function\n", argv[0]);
        return 2;
    }
    return argc == 2 ? run_file(argv[1]) : run_random();
}
