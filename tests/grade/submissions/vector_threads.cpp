// Correct, in C++, with OpenMP and the standard library.
#include <algorithm>
#include <cstdint>
#include <vector>

extern "C" int64_t gold(const uint8_t *cells, size_t rows, size_t cols)
{
    std::vector<int32_t> lines[2] = {std::vector<int32_t>(cols + 2),
                                     std::vector<int32_t>(cols + 2)};
#pragma omp parallel if (cols > 200)
    for (size_t row = 0; row < rows; row++) {
        const int32_t *above = lines[row % 2].data();
        int32_t *below = lines[(row + 1) % 2].data();
#pragma omp for
        for (size_t col = 0; col < cols; col++)
            below[col + 1] = cells[row * cols + col] +
                             std::max(std::max(above[col], above[col + 1]), above[col + 2]);
    }
    return *std::max_element(lines[rows % 2].begin(), lines[rows % 2].end());
}
