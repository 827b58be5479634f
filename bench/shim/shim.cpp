// Registers one benchmark, runs it, and collects its one report. Callers take turns between
// cases and write the results themselves, so Google Benchmark prints nothing.
//
// It uses only what versions 1.6.1 to 1.9 share. Settings go through the API, because the flags
// changed their syntax, and failure goes through a variable, because Run changed its fields.
#include "shim.h"

#include <benchmark/benchmark.h>

#include <exception>
#include <string>
#include <string_view>
#include <vector>

namespace
{

class Collector : public benchmark::BenchmarkReporter
{
  public:
    shim_timing timing{};

    bool ReportContext(const Context & /*context*/) override
    {
        return true;
    }

    void ReportRuns(const std::vector<Run> &runs) override
    {
        const Run &run = runs.front();
        auto count = static_cast<double>(run.iterations);
        if (count > 0) {
            timing = {static_cast<uint64_t>(run.iterations), run.real_accumulated_time / count,
                      run.cpu_accumulated_time / count};
        }
    }
};

// The library takes its verbosity from the variable V, which is usually meant for make.
void silence()
{
    static std::string words[] = {"lode", "--v=0"};
    static char *arguments[] = {words[0].data(), words[1].data()};
    static int count = 2;
    if (count == 2)
        benchmark::Initialize(&count, arguments); // which takes the flag off the list
}

struct {
    shim_work_fn *work;
    shim_edge_fn *edge;
    void *context;
    bool failed;
} current;

void run_current(benchmark::State &state)
{
    shim_work_fn *work = current.work;
    void *context = current.context;
    if (current.edge != nullptr)
        current.edge(context, false);
    while (state.KeepRunning()) {
        if (!work(context)) {
            current.failed = true;
            state.SkipWithError("the work failed");
        }
    }
    if (current.edge != nullptr)
        current.edge(context, true);
}

} // namespace

void shim_clear_environment(char **environment)
{
    constexpr std::string_view prefix = "BENCHMARK_";
    char **kept = environment;
    for (char **entry = environment; *entry != nullptr; entry++) {
        if (std::string_view(*entry).substr(0, prefix.size()) != prefix)
            *kept++ = *entry;
    }
    *kept = nullptr;
}

bool shim_time(shim_work_fn *work, shim_edge_fn *edge, void *context, uint64_t iterations,
               double least_seconds, shim_timing *timing)
{
    try {
        silence();
        benchmark::ClearRegisteredBenchmarks();
        current = {work, edge, context, false};
        auto *entry = benchmark::RegisterBenchmark("work", run_current);
        // The default clock is the calling thread's CPU time, which misses OpenMP's other threads.
        entry->UseRealTime()->MeasureProcessCPUTime()->Repetitions(1);
        if (iterations > 0)
            entry->Iterations(static_cast<benchmark::IterationCount>(iterations));
        else
            entry->MinTime(least_seconds);

        Collector collector;
        benchmark::RunSpecifiedBenchmarks(&collector, "work");
        *timing = collector.timing;
        return !current.failed && timing->iterations > 0;
    } catch (const std::exception &) {
        return false;
    }
}
