// Registers one benchmark, runs it, and collects its one report. Callers take turns between
// cases and write the results themselves, so Google Benchmark prints nothing.
//
// It uses only what versions 1.7 to 1.9 share. Settings go through the API, because the flags
// changed their syntax, and failure goes through a variable, because Run changed its fields.
#include "shim.h"

#include <benchmark/benchmark.h>

#include <exception>
#include <string>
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

// The library takes its defaults from BENCHMARK_* variables, which are meant for other programs.
void override_environment()
{
    static std::string words[] = {"lode", "--benchmark_out=", "--benchmark_list_tests=false",
                                  "--benchmark_min_warmup_time=0"};
    static std::vector<char *> arguments;
    if (!arguments.empty())
        return;
    for (std::string &word : words)
        arguments.push_back(word.data());
    auto count = static_cast<int>(arguments.size());
    benchmark::Initialize(&count, arguments.data());
}

struct {
    shim_work_fn *work;
    void *context;
    bool failed;
} current;

void run_current(benchmark::State &state)
{
    shim_work_fn *work = current.work;
    void *context = current.context;
    while (state.KeepRunning()) {
        if (!work(context)) {
            current.failed = true;
            state.SkipWithError("the work failed");
        }
    }
}

} // namespace

bool shim_time(shim_work_fn *work, void *context, uint64_t iterations, double least_seconds,
               shim_timing *timing)
{
    try {
        override_environment();
        benchmark::ClearRegisteredBenchmarks();
        current = {work, context, false};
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
