// Eight benchmarks whose speed depends on where their code lies, for calibrating the gate. They are
// short, branchy loops of snappy over fixed data, which the branch predictor partly learns.
#include <benchmark/benchmark.h>
#include <snappy.h>

#include <random>
#include <string>

namespace
{

// Compressed text, whose words come from a vocabulary of that size.
std::string packed(size_t bytes, unsigned words)
{
    std::mt19937 random(words);
    std::string text, out;
    while (text.size() < bytes) {
        std::minstd_rand word(1 + random() % words * (random() % words) / words);
        for (unsigned letters = 2 + word() % 9; letters--;)
            text += static_cast<char>('a' + word() % 26);
        text += ' ';
    }
    snappy::Compress(text.data(), text.size(), &out);
    return out;
}

void validate(benchmark::State &state)
{
    const std::string input = packed(state.range(0), state.range(1));
    for (auto _ : state)
        benchmark::DoNotOptimize(snappy::IsValidCompressedBuffer(input.data(), input.size()));
}

} // namespace

BENCHMARK(validate)->ArgsProduct({{4000, 15000, 40000, 100000}, {50, 3000}});
BENCHMARK_MAIN();
