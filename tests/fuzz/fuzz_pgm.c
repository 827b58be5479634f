#include "reader.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size >= 2 && data[0] == 'P' && data[1] >= '1' && data[1] <= '6')
        check_reader(data, size, &gold_problem, &(struct read_options){0});
    return 0;
}
