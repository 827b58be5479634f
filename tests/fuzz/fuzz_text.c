/* Text as each problem. The length picks the options, so that any sample file is a seed. */
#include "reader.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const struct read_options choices[] = {
        {.header = HEADER_GUESS},
        {.header = HEADER_YES},
        {.header = HEADER_GUESS},
        {.header = HEADER_NO},
        {.scale = 100},
        {.decimal_mark = ','},
        {.decimal_mark = '.'},
        {.auto_scale = true},
        {.columns = {2, {{2, 2}, {4, SIZE_MAX}}}},
        {.columns = {1, {{2, 3}}}},
    };
    for (const struct problem *const *problem = problems; *problem; problem++)
        check_reader(data, size, *problem, &choices[size % (sizeof choices / sizeof *choices)]);
    return 0;
}
