/*
 * The statistics as a command.
 *
 *     stats_probe critical TAIL FREEDOM
 *     stats_probe order VALUES...                   median, 90th percentile, spread
 *     stats_probe difference TRIM ALPHA N VALUES... the values after the first N minus those N
 */
#include "stats.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_NUMBERS = 1000 };

static void print_difference(double *numbers, size_t count)
{
    double trim = numbers[0];
    size_t first = (size_t)numbers[2];
    double *values = numbers + 3;
    struct estimate difference =
        stats_difference(stats_trimmed_mean(values, first, trim),
                         stats_trimmed_mean(values + first, count - 3 - first, trim));
    struct interval interval = stats_interval(difference, numbers[1]);
    printf("%.17g %.17g %.17g\n", difference.value, interval.low, interval.high);
}

int main(int argc, char **argv)
{
    if (argc < 3 || argc > MAX_NUMBERS)
        return 2;
    static double numbers[MAX_NUMBERS];
    size_t count = (size_t)argc - 2;
    for (size_t i = 0; i < count; i++)
        numbers[i] = strtod(argv[i + 2], NULL);
    if (strcmp(argv[1], "critical") == 0)
        printf("%.17g\n", student_critical(numbers[0], numbers[1]));
    else if (strcmp(argv[1], "order") == 0)
        printf("%.17g %.17g %.17g\n", stats_median(numbers, count),
               stats_quantile(numbers, count, 0.9), stats_spread(numbers, count));
    else
        print_difference(numbers, count);
    return 0;
}
