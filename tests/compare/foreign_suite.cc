// Twenty benchmarks such as any project might have, for calibrating the gate. They are C++ since
// they must use Google Benchmark as others do, without lode's shim.
//
// Each call handles a list of items. `foreign_suite NAME PERCENT` gives that benchmark so many
// more.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <map>
#include <memory>
#include <numeric>
#include <queue>
#include <random>
#include <sstream>
#include <string>
#include <unordered_map>
#include <vector>

namespace
{

using benchmark::DoNotOptimize;
using Items = std::vector<unsigned>;
using Work = void (*)(const Items &);

template <typename Map> void count_keys(const Items &items)
{
    Map counts;
    for (unsigned item : items)
        counts[item % 256]++;
    DoNotOptimize(counts);
}

void sort_runs(const Items &items)
{
    Items copy = items;
    for (size_t start = 0; start + 50 <= copy.size(); start += 50)
        std::sort(&copy[start], &copy[start] + 50);
    DoNotOptimize(copy);
}

void keep_smallest(const Items &items)
{
    std::priority_queue<unsigned> heap;
    for (unsigned item : items) {
        heap.push(item);
        if (heap.size() > 16)
            heap.pop();
    }
    DoNotOptimize(heap);
}

void sum(const Items &items)
{
    DoNotOptimize(std::accumulate(items.begin(), items.end(), 0UL));
}

void hash(const Items &items)
{
    unsigned long state = 0;
    for (unsigned item : items)
        state = (state ^ item) * 0x100000001B3;
    DoNotOptimize(state);
}

// The next four branch on every item, so their speed depends on where their code lies.
void split_words(const Items &items)
{
    unsigned words = 0, numbers = 0, length = 0;
    for (unsigned item : items) {
        if (item % 8 == 0) {
            DoNotOptimize(words += length > 0);
            length = 0;
        } else if (item % 8 == 1 && length == 0) {
            DoNotOptimize(numbers++);
        } else {
            length++;
        }
    }
}

void write_varints(const Items &items)
{
    for (unsigned item : items) {
        unsigned value = item >> item % 32;
        for (; value >= 0x80; value >>= 7)
            DoNotOptimize(value | 0x80);
        DoNotOptimize(value);
    }
}

void interpret(const Items &items)
{
    unsigned top = 1, below = 2;
    for (unsigned item : items) {
        switch (item % 6) {
        case 0:
            DoNotOptimize(top += below);
            break;
        case 1:
            DoNotOptimize(below = top);
            break;
        case 2:
            DoNotOptimize(top ^= item);
            break;
        case 3:
            DoNotOptimize(top >>= 1);
            break;
        case 4:
            DoNotOptimize(below -= top);
            break;
        default:
            DoNotOptimize(top *= 3);
        }
    }
}

void measure_runs(const Items &items)
{
    for (size_t start = 0, end = 1; start < items.size(); start = end++) {
        while (end < items.size() && items[end] > items[end - 1])
            end++;
        DoNotOptimize(end - start);
    }
}

void logarithms(const Items &items)
{
    for (unsigned item : items)
        DoNotOptimize(std::log(item + 1.0));
}

void histogram(const Items &items)
{
    unsigned bins[64] = {};
    for (unsigned item : items)
        bins[item % 64]++;
    DoNotOptimize(bins);
}

void format(const Items &items)
{
    char text[32];
    for (unsigned item : items)
        DoNotOptimize(std::snprintf(text, sizeof text, "%u", item));
}

void stream(const Items &items)
{
    std::ostringstream text;
    for (unsigned item : items)
        text << item << ' ';
    DoNotOptimize(text);
}

void parse(const Items &items)
{
    for (unsigned item : items)
        DoNotOptimize(std::stod(std::to_string(item)));
}

void allocate(const Items &items)
{
    for (unsigned item : items)
        DoNotOptimize(std::make_unique<char[]>(16 + item % 128).get());
}

void euclid(const Items &items)
{
    for (unsigned item : items)
        DoNotOptimize(std::gcd(item, 720720U));
}

// Its table is built on first use, which takes milliseconds.
void search(const Items &items)
{
    static const std::vector<double> table = [] {
        std::vector<double> values(1 << 19);
        for (size_t i = 0; i < values.size(); i++)
            values[i] = std::cbrt(static_cast<double>(i));
        return values;
    }();
    for (unsigned item : items)
        DoNotOptimize(std::lower_bound(&table[0], &table[1024], item % 1000 / 100.0));
}

// Every 4000th call hashes all that has been logged, which takes most of the time.
void log_and_flush(const Items &items)
{
    static Items log;
    log.insert(log.end(), items.begin(), items.end());
    if (log.size() == 4000 * items.size()) {
        hash(log);
        log.clear();
    }
}

const struct {
    const char *name;
    Work work;
    size_t count;
} suite[] = {
    {"map", count_keys<std::map<unsigned, int>>, 20000},
    {"unordered_map", count_keys<std::unordered_map<unsigned, int>>, 100000},
    {"sort", sort_runs, 50000},
    {"heap", keep_smallest, 2000},
    {"sum/cached", sum, 4000},
    {"sum/large", sum, 400000},
    {"hash/long", hash, 200000},
    {"words", split_words, 200},
    {"varints", write_varints, 100},
    {"interpret", interpret, 400},
    {"runs", measure_runs, 1000},
    {"logarithms", logarithms, 1000},
    {"histogram", histogram, 4000},
    {"format", format, 200},
    {"stream", stream, 1000},
    {"parse", parse, 200},
    {"allocate", allocate, 200},
    {"euclid", euclid, 20000},
    {"search", search, 200},
    {"log_and_flush", log_and_flush, 200},
};

void run(benchmark::State &state, Work work, size_t count)
{
    Items items(count);
    std::generate(items.begin(), items.end(), std::minstd_rand());
    for (auto _ : state) {
        work(items);
        benchmark::ClobberMemory();
    }
}

} // namespace

int main(int argc, char **argv)
{
    benchmark::Initialize(&argc, argv);
    for (const auto &entry : suite) {
        bool chosen = argc > 2 && std::strcmp(argv[1], entry.name) == 0;
        size_t more = chosen ? entry.count * std::stoul(argv[2]) / 100 : 0;
        benchmark::RegisterBenchmark(entry.name, run, entry.work, entry.count + more);
    }
    benchmark::RunSpecifiedBenchmarks();
}
