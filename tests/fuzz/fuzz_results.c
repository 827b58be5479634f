/* The result files that `lode compare` reads. */
#include "fuzz.h"
#include "result_file.h"

#include <math.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct result_file file;
    struct error error = {""};
    if (!result_file_parse("results", (const char *)data, size, &file, &error)) {
        REQUIRE(strstr(error.text, "results") != NULL);
        return 0;
    }
    for (size_t i = 0; i < file.count; i++) {
        const struct result_case *each = &file.cases[i];
        REQUIRE(i == 0 || strcmp(each[-1].name, each->name) < 0);
        REQUIRE(result_file_find(&file, each->name) == each);
        REQUIRE(isfinite(each->mean) && isfinite(each->median) && isfinite(each->deviation));
        for (size_t j = 0; j < each->count; j++)
            REQUIRE(isfinite(each->times[j]) && each->times[j] > 0);
    }
    result_file_free(&file);
    return 0;
}
