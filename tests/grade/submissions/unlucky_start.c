#include "solve.h"

#include <sys/random.h>

/* Stands for an older sanitizer among random addresses: seven starts in eight crash. */
#ifdef __SANITIZE_ADDRESS__
__attribute__((constructor)) static void start(void)
{
    unsigned char luck = 0;
    if (getrandom(&luck, 1, 0) == 1 && luck % 8)
        abort();
}
#endif

int64_t gold(const uint8_t *cells, size_t rows, size_t cols)
{
    return solve(cells, rows, cols);
}
