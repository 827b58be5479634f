/*
 * Answers the gate as a Google Benchmark program of one benchmark would, and builds in a moment. A
 * test links it with a function that makes up the time, or gives less than 0 for an error.
 */
#include <stdio.h>
#include <string.h>

double milliseconds(char **argv);

int main(int argc, char **argv)
{
    double time = milliseconds(argv);
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--benchmark_list_tests=true") == 0)
            return puts("a/manual_time") < 0;
    }
    return dprintf(3,
                   "{\"benchmarks\": [{\"name\": \"a/manual_time\", \"real_time\": %f, "
                   "\"time_unit\": \"ms\", \"error_occurred\": %s}]}",
                   time, time < 0 ? "true" : "false") < 0;
}
