// Real work in named functions. EXTRA is the percentage by which one of them does more.
#include <benchmark/benchmark.h>

#include <cstdint>
#include <cstdlib>
#include <thread>

namespace hashing
{
// The multiplier keeps the compiler from merging the instances.
template <uint64_t multiplier> __attribute__((noinline)) uint64_t mix(uint64_t state, long rounds)
{
    for (long i = 0; i < rounds; i++)
        state = (state ^ state >> 29) * multiplier;
    return state;
}
} // namespace hashing

static long with_extra(long rounds)
{
    const char *extra = std::getenv("EXTRA");
    return rounds * (100 + (extra ? std::strtol(extra, nullptr, 10) : 0)) / 100;
}

// The untimed set-up and the steady part each take longer than the part that changes.
static void with_set_up(benchmark::State &state)
{
    uint64_t value = hashing::mix<3>(state.range(0), 5000000);
    const long rounds = with_extra(20000);
    for (auto _ : state) {
        value = hashing::mix<7>(hashing::mix<5>(value, 40000), rounds);
        benchmark::DoNotOptimize(value);
    }
}
BENCHMARK(with_set_up)->Arg(1);

static void in_a_thread(benchmark::State &state)
{
    uint64_t value = 1;
    const long rounds = with_extra(500000);
    for (auto _ : state) {
        std::thread([&] { value = hashing::mix<9>(value, rounds); }).join();
        benchmark::DoNotOptimize(value);
    }
}
BENCHMARK(in_a_thread);

BENCHMARK_MAIN();
