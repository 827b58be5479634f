// A Google Benchmark program that reports the times it is told to, so that no test needs a clock.
//
// SUITE holds names and deeds in turn, with ';' after each. A deed is a word and some milliseconds.
#include <benchmark/benchmark.h>

#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <fcntl.h>
#include <locale>
#include <sched.h>
#include <sstream>
#include <string>
#include <sys/file.h>
#include <thread>
#include <unistd.h>

namespace
{

double first_argument = 1;

struct German : std::numpunct<char> {
    char do_decimal_point() const override
    {
        return ',';
    }
    char do_thousands_sep() const override
    {
        return '.';
    }
    std::string do_grouping() const override
    {
        return "\3";
    }
};

void burn_cpu_time()
{
    for (std::clock_t start = std::clock(); std::clock() - start < CLOCKS_PER_SEC / 200;) {
    }
}

// The factor by which a second thread shortens the work, where there is a CPU for it.
double with_helper()
{
    std::thread(burn_cpu_time).join();
    cpu_set_t cpus;
    sched_getaffinity(0, sizeof cpus, &cpus);
    return CPU_COUNT(&cpus) > 1 ? 0.5 : 1;
}

void misbehave(benchmark::State &state, const std::string &deed)
{
    if (deed == "error")
        state.SkipWithError("no network");
    if (deed == "crash")
        std::fputs("last words\n\n", stderr);
    if (deed == "crash" || deed == "silent")
        std::abort();
    if (deed == "hang")
        pause();
    if (deed == "slow")
        usleep(100000);
}

void scripted(benchmark::State &state, const std::string &deed, double milliseconds)
{
    if (deed != "quiet")
        std::puts("chatter");
    misbehave(state, deed);
    double usual = milliseconds * first_argument * (deed == "team" ? with_helper() : 1);
    static long calls;
    for (auto _ : state) {
        calls++;
        double extra = deed == "lazy" && calls == 1 ? 40 : 0;
        if (deed == "flush" && calls % 3000 == 0)
            extra = 3000 * usual;
        if (deed == "prepare")
            usleep(2000);
        if (deed == "late" && calls > 10000)
            misbehave(state, "crash");
        state.SetIterationTime((usual + extra) * 1e-3);
    }
    state.counters["zero"] = 0;
    state.counters["hits"] = 1000 / usual;
    state.SetLabel("\033[32m\xff");
}

// These two are timed by the clock, and so are run together unless the gate finds out better.
void clocked(benchmark::State &state, const std::string &deed, double milliseconds)
{
    static const bool is_alone = flock(open("lock", O_CREAT, 0600), LOCK_EX | LOCK_NB) == 0;
    if (deed == "lock" && !is_alone)
        state.SkipWithError("the lock is taken");
    for (auto _ : state)
        usleep(deed == "sleep" ? static_cast<unsigned>(milliseconds * 1000) : 0);
}

benchmark::BenchmarkReporter *file_reporter()
{
    static benchmark::JSONReporter json;
    static benchmark::ConsoleReporter console;
    const char *kind = std::getenv("REPORTER");
    if (!kind)
        return nullptr;
    if (kind == std::string("json"))
        return &json;
    return &console;
}

} // namespace

// LeakSanitizer searches from a task of its own, which the gate would count as a second thread.
extern "C" const char *__asan_default_options() // NOLINT(bugprone-reserved-identifier)
{
    return "detect_leaks=0";
}

int main(int argc, char **argv)
{
    const char *suite = std::getenv("SUITE"), *banner = std::getenv("BANNER");
    std::istringstream words(suite ? suite : "");
    for (std::string name, told;
         std::getline(words, name, ';') && std::getline(words, told, ';');) {
        std::string deed;
        double milliseconds = 1;
        std::istringstream(told) >> deed >> milliseconds;
        if (deed == "sleep" || deed == "lock")
            benchmark::RegisterBenchmark(name.c_str(), clocked, deed, milliseconds);
        else
            benchmark::RegisterBenchmark(name.c_str(), scripted, deed, milliseconds)
                ->UseManualTime();
    }
    if (argc > 1 && *argv[1] != '-')
        first_argument = std::strtod(argv[1], nullptr);
    if (std::getenv("GERMAN"))
        std::locale::global(std::locale(std::locale::classic(), new German));
    if (banner)
        std::printf("%s%d", banner, getpid());
    std::fputs(std::getenv("OWN_LINE") ? "\n" : "", stdout);
    if (std::getenv("HELPER"))
        std::thread(burn_cpu_time).join();
    if (std::getenv("DEAF"))
        argc = 1;
    benchmark::Initialize(&argc, argv);
    size_t matched = benchmark::RunSpecifiedBenchmarks(nullptr, file_reporter());
    std::fputs(banner ? "goodbye\n" : "", stdout);
    return matched ? 0 : 1;
}
