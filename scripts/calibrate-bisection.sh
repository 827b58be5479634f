#!/usr/bin/env bash
# Measures how often `lode compare --bisect` names the right commit on this machine.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
source "$root/scripts/packages.sh"
source "$root/scripts/scratch.sh"
source "$root/scripts/busy.sh"

usage() {
    cat <<'END'
Usage: scripts/calibrate-bisection.sh [OPTIONS]

Makes repositories of a small Google Benchmark program, and bisects each. One commit adds real work
to one of its four benchmarks, and another does not compile. In two of every four repositories that
is the middle one, which the search meets first. Every second search is beside a busy process.

Options:
  --trials N     repositories (default 10)
  --commits N    commits after the good one (default 32)
  --percent P    the extra work (default 10)
  --seed N       chooses the commits (default 1)
  --lode PATH    the lode that compares (default build/lode)
END
}

# The part that no commit changes, so that it is compiled once.
compile_harness() {
    # shellcheck disable=SC2046  # several flags
    "${CXX:-c++}" -std=c++17 -O2 $(pkg-config --cflags benchmark) -c -x c++ - \
        -o "$scratch/harness.o" <<'END'
#include <benchmark/benchmark.h>
extern "C" unsigned long work(int which, unsigned long state);
static void hash(benchmark::State &state) {
    for (auto _ : state) benchmark::DoNotOptimize(work(state.range(0), state.iterations()));
}
BENCHMARK(hash)->DenseRange(0, 3);
BENCHMARK_MAIN();
END
}

# write_work COMMIT: each commit also moves the code in memory, as real ones do.
write_work() {
    local extra=(0 0 0 0)
    (($1 < slow)) || extra[trial % 4]=$percent
    (($1 != broken)) || echo '#error this commit does not build'
    cat <<END
void padding(void) { __asm__(".skip $((1 + $1 * 24))"); }
unsigned long work(int which, unsigned long state) {
    static const int extra[] = {${extra[0]}, ${extra[1]}, ${extra[2]}, ${extra[3]}};
    for (int i = (20 << 2 * which) * (100 + extra[which]); i > 0; i--)
        state = (state ^ state >> 29) * 0x9E3779B97F4A7C15;
    return state;
}
END
}

# Sets $slow and $broken, and fills $hashes.
make_repository() {
    local commit
    broken=$((trial % 4 < 2 ? commits / 2 : 1 + RANDOM % (commits - 1))) slow=$broken hashes=()
    while ((slow == broken)); do
        slow=$((1 + RANDOM % commits))
    done
    mkdir "$scratch/$trial" && cd "$scratch/$trial"
    git init --quiet
    for ((commit = 0; commit <= commits; commit++)); do
        write_work "$commit" >work.c
        git add work.c
        git -c user.name=lode -c user.email= commit --quiet --message "Commit $commit"
        hashes+=("$(git rev-parse HEAD)")
    done
}

trials=10 commits=32 percent=10 seed=1 lode=$root/build/lode
while (($#)); do
    case $1 in
    -h | --help) usage && exit 0 ;;
    --trials | --commits | --percent | --seed)
        [[ ${2:-} =~ ^[1-9][0-9]*$ ]] || die "$1 needs a whole number above 0"
        printf -v "${1#--}" %s "$2"
        ;;
    --lode) lode=$(realpath -m "${2:-}") ;;
    *) die "unknown option '$1' (see --help)" ;;
    esac
    shift 2 || die "$1 needs a value"
done
((commits >= 2)) || die "it takes 2 commits or more"
[[ -f $lode ]] || die "there is no $lode: build it, or see --lode"
need build
open_scratch stop_busy
export GIT_CONFIG_GLOBAL=/dev/null # no hook or signature of the user's
compile_harness
build="${CC:-cc} -O2 -c work.c && ${CXX:-c++} ${scratch@Q}/harness.o work.o -o bench \
    $(pkg-config --libs benchmark) -Wl,-rpath,$(pkg-config --variable=libdir benchmark)"

RANDOM=$seed right=0 loads=(idle busy)
echo "trial  load  slow  broken  builds  seconds  result"
for ((trial = 0; trial < trials; trial++)); do
    make_repository
    ((trial % 2 == 0)) || start_busy
    start=$SECONDS status=0 result=right
    interruptible "$lode" compare --revisions "${hashes[0]}" HEAD --bisect \
        --build "$build" --benchmark bench >answer 2>log || status=$?
    stop_busy
    if [[ $status == 1 && $(tail -n 1 answer) == "${hashes[slow]}" ]]; then
        right=$((right + 1))
    else
        result="WRONG, with status $status"
        cat log answer >&2
    fi
    printf '%5d  %s  %4d  %6d  %6d  %7d  %s\n' $((trial + 1)) "${loads[trial % 2]}" "$slow" \
        "$broken" "$(grep -c ': building ' log)" $((SECONDS - start)) "$result"
done
echo "The right commit in $right of $trials."
