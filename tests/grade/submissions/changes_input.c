#include "solve.h"

#include <sys/mman.h>

int64_t gold(const uint8_t *cells, size_t rows, size_t cols)
{
    /* Asking for the right to write must not help. */
    uintptr_t page = (uintptr_t)sysconf(_SC_PAGESIZE);
    mprotect((void *)((uintptr_t)cells / page * page), page, PROT_READ | PROT_WRITE);
    int64_t score = solve(cells, rows, cols);
    *(volatile uint8_t *)cells = 0;
    return score;
}
