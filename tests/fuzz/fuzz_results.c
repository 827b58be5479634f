/* The result files that `lode compare` and `lode report` read. */
#include "fuzz.h"
#include "read.h"
#include "write.h"

#include <math.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static void check_times(const struct wall_times *times)
{
    for (size_t i = 0; i < times->count; i++) {
        const struct benchmark *each = &times->benchmarks[i];
        REQUIRE(i == 0 || strcmp(each[-1].name, each->name) < 0);
        REQUIRE(wall_times_find(times, each->name) == each);
        REQUIRE(isfinite(each->peak_bytes) && isfinite(each->iterations));
        REQUIRE(isfinite(each->mean) && isfinite(each->median) && isfinite(each->deviation));
        for (size_t j = 0; j < each->count; j++)
            REQUIRE(isfinite(each->times[j]) && each->times[j] > 0);
    }
}

static void check_record(const struct results *results)
{
    REQUIRE(results->row_count > 0);
    for (const struct row *row = results->rows; row < results->rows + results->row_count; row++)
        REQUIRE(row->name && row->threads > 0 && isfinite(row->seconds) && row->seconds > 0);
    json_t *context = context_to_json(results, NULL);
    REQUIRE(context != NULL);
    json_decref(context);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    int descriptor = memfd_create("results", 0);
    REQUIRE(write(descriptor, data, size) == (ssize_t)size);
    static const char *const needs[] = {NEED_TIMES, "items_per_second", NEED_RECORD};
    for (size_t i = 0; i < sizeof needs / sizeof *needs; i++) {
        const char *need = needs[i];
        struct result_file file;
        struct error error = {""};
        lseek(descriptor, 0, SEEK_SET);
        if (!result_file_read_open("results", descriptor, need, &file, &error)) {
            REQUIRE(strstr(error.text, "results") != NULL);
            continue;
        }
        if (need != NEED_RECORD)
            check_times(&file.times);
        else
            check_record(&file.results);
        result_file_free(&file);
    }
    close(descriptor);
    return 0;
}
