#!/usr/bin/env bash
# Measures how often `lode compare` is wrong on this machine, with builds whose difference is known.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
source "$root/scripts/packages.sh"

usage() {
    cat <<'END'
Usage: scripts/calibrate-gate.sh [OPTIONS]

Gates builds of lode, and of two foreign programs, against builds that are identical or have extra
work, and counts the verdicts. Every second run is beside a busy process. That leaves
lode's all-thread cases a core short, so those runs take the one-thread cases, and all-thread cases
beside a busy process have runs and rows of their own.

Options, each a number of runs:
  --identical N        lode against an identical copy (default 100)
  --slowed N           with one case slowed, each case in turn (default 40)
  --slight N           likewise by 2%, with --threshold 1 --budget 10 (default 40)
  --relinked N         against a copy linked in another order (default 20)
  --crowded N          all-thread cases beside a busy process, identical and slowed (default 3)
  --foreign N          a program of 20 benchmarks against an identical copy (default 100)
  --foreign-slowed N   with more items in one benchmark, each in turn (default 40)
  --branchy N          8 branchy benchmarks of snappy, both sides linked afresh (default 40)
  --moved N            the same with --revisions, on commits that add unused code (default 20)
Other options:
  --only               run none but the kinds that are given a number
  --percent P          the extra work (default 5)
  --dir DIR            keep the builds, and each run's table, in DIR (default build-calibration)
END
}

die() {
    echo "calibrate-gate: $*" >&2
    exit 2
}

# ---- The programs ----

# build NAME CMAKE_OPTION: builds in one folder, so that only the worker is compiled twice.
build() {
    rm -f "$dir/build/lode"
    if ! { cmake -S "$root" -B "$dir/build" -DLODE_TESTS=OFF "$2" &&
        cmake --build "$dir/build" --target lode_program --parallel "$(nproc)" --verbose; } \
        >"$dir/build.log" 2>&1; then
        tail -n 40 "$dir/build.log" >&2
        die "the build failed"
    fi
    cp "$dir/build/lode" "$dir/$1"
}

# Repeats the last build's link command with its objects and archives in reverse order.
relink() {
    local word words parts=() rest=() folder=$dir/build
    read -ra words < <(grep -E ' -o (\.\./)*lode ' "$dir/build.log" | sed 's/^.*: && //; s/ && :$//')
    for word in "${words[@]:1}"; do
        case $word in
        *.o | *liblode*.a) [[ " ${parts[*]} " == *" $word "* ]] || parts=("$word" "${parts[@]}") ;;
        ../../lode) folder=$dir/build/bench/cli && rest+=("$dir/relinked") ;; # Make links from there
        lode) rest+=("$dir/relinked") ;;
        *) rest+=("$word") ;;
        esac
    done
    (cd "$folder" && "${words[0]}" -Wl,--whole-archive "${parts[@]}" -Wl,--no-whole-archive \
        "${rest[@]}") ||
        die "cannot relink"
    ! cmp -s "$dir/base" "$dir/relinked" || die "relinking changed nothing"
}

# The foreign program, with PERCENT more items in the benchmark that LODE_CALIBRATION_CASE names.
# Each side has its own copy, as two builds would.
wrap_foreign() {
    cp "$dir/foreign_suite" "$dir/$1.bin"
    # shellcheck disable=SC2016
    printf '#!/bin/sh\nexec "$0.bin" "$LODE_CALIBRATION_CASE" %d "$@"\n' "$2" >"$dir/$1"
    chmod +x "$dir/$1"
}

build_foreign() {
    local flags
    read -ra flags < <(pkg-config --cflags --libs benchmark)
    "${CXX:-c++}" -std=c++17 -O2 -falign-functions=64 "$root/tests/compare/foreign_suite.cc" \
        "${flags[@]}" -o "$dir/foreign_suite" || die "cannot build the foreign program"
    wrap_foreign foreign 0
    wrap_foreign foreign-identical 0
    wrap_foreign foreign-slowed "$percent"
}

# Prints the command that links the branchy program, as `bench`, with any objects that are named.
link_branchy() {
    echo "${CXX:-c++} ${dir@Q}/branchy.o $* -l:libsnappy.a $(pkg-config --libs benchmark) -o bench"
}

# A repository in which each commit adds unused code, which moves snappy's by 16 to 2,600 bytes.
build_branchy() (
    # shellcheck disable=SC2046  # several flags
    "${CXX:-c++}" -std=c++17 -O2 -falign-functions=64 $(pkg-config --cflags benchmark) \
        -c "$root/tests/compare/branchy_suite.cc" -o "$dir/branchy.o" ||
        die "cannot build the branchy program"
    rm -rf "$dir/moved" && git init --quiet "$dir/moved" && cd "$dir/moved"
    for ((commit = 0; commit <= count[moved]; commit++)); do
        echo "void unused$commit(void) { __asm__(\".skip $((RANDOM % 2600))\"); }" >>unused.c
        git add unused.c
        git -c user.name=lode -c user.email= commit --quiet --message "Add unused code $commit"
    done
)

# ---- Runs ----

# trial ROW PROGRAM idle|busy FILTER [SLOWED_CASE]: one gate run, shown and added to the tally.
trial() {
    local row=$1 program=$2 load=$3 filter=$4 slowed=${5:-} status=0 result seconds
    local table=$dir/runs/$((++runs)).txt
    local options=("$dir/base" "$dir/$program")
    case $program in
    foreign-*) options[0]=$dir/foreign ;;
    slight) options+=(--threshold 1 --budget 10) ;;
    branchy) options=("$dir/branchy-base/bench" "$dir/branchy-new/bench") ;;
    HEAD*)
        options=(--revisions "$program^" "$program" --benchmark bench
            --build "${CC:-cc} -O2 -c unused.c && $(link_branchy unused.o)")
        ;;
    esac
    [[ $load == idle ]] || start_busy
    LODE_CALIBRATION_CASE=$slowed env --chdir="$dir/moved" "$dir/base" compare "${options[@]}" \
        --filter "$filter" >"$table" 2>"$table.log" || status=$?
    stop_busy
    ((status == 0 || status == 1 || status == 3)) || die "lode compare gave status $status: $(<"$table.log")"
    if [[ $slowed ]]; then
        result=$(awk -v name="$slowed" '$1 == name { print $NF }' "$table")
        [[ $result != unchanged && $result != faster ]] || result=passed
        [[ $result != slower ]] || result=failed
    else
        result=$(sed -n 's/^PASS.*/passed/p; s/^FAIL.*/failed/p; s/^INCON.*/inconclusive/p' "$table")
        # Moved code can really be faster, but the same code cannot.
        [[ $program == HEAD* ]] || ! grep -qE '^(PASS|INCON).* faster' "$table" || result=failed
    fi
    seconds=$(awk '/^Threshold/ { print $(NF - 1) }' "$table")
    printf '%4d  %-28s %s  %-12s %5s s  %s\n' "$runs" "$row" "$load" "$result" "$seconds" "$slowed"
    printf '%s\t%s\t%s\n' "$row" "$result" "$seconds" >>"$dir/runs/tally"
}

# alternate ROW PROGRAM COUNT: idle runs of every case, and busy runs of the one-thread cases.
alternate() {
    local run idle_case='' busy_case=''
    for ((run = 0; run < $3; run++)); do
        if [[ $2 == slowed || $2 == slight ]]; then
            idle_case=${cases[run / 2 % ${#cases[@]}]}
            busy_case=${single_cases[run / 2 % ${#single_cases[@]}]}
        fi
        if ((run % 2 == 0)); then
            trial "$1" "$2" idle . "$idle_case"
        else
            trial "$1" "$2" busy 'threads:1$' "$busy_case"
        fi
    done
}

# alternate_foreign ROW PROGRAM COUNT: each benchmark in turn is slowed idle, and then busy.
alternate_foreign() {
    local run name='' names
    mapfile -t names < <("$dir/foreign_suite" --benchmark_list_tests=true)
    for ((run = 0; run < $3; run++)); do
        [[ $2 != foreign-slowed ]] || name=${names[run / 2 % ${#names[@]}]}
        trial "$1" "$2" "${loads[run % 2]}" . "$name"
    done
}

alternate_branchy() {
    local run side
    for ((run = 0; run < count[branchy]; run++)); do
        for side in base new; do
            mkdir -p "$dir/branchy-$side"
            env --chdir="$dir/branchy-$side" bash -c "$(link_branchy)"
        done
        trial "branchy, identical" branchy "${loads[run % 2]}" .
    done
    for ((run = 0; run < count[moved]; run++)); do
        trial "branchy, unused code added" "HEAD~$run" "${loads[run % 2]}" .
    done
}

summarise() {
    stop_busy
    [[ -s $dir/runs/tally ]] || return 0
    printf '\n%-28s %5s %7s %7s %13s %7s %8s\n' \
        builds runs passed failed inconclusive 'mean s' 'worst s'
    awk -F '\t' '
        !runs[$1]++ { order[++rows] = $1 }
        { count[$1, $2]++; total[$1] += $3; if ($3 > worst[$1]) worst[$1] = $3 }
        END {
            for (i = 1; i <= rows; i++) {
                row = order[i]
                printf "%-28s %5d %7d %7d %13d %7.1f %8.1f\n", row, runs[row],
                    count[row, "passed"], count[row, "failed"], count[row, "inconclusive"],
                    total[row] / runs[row], worst[row]
            }
        }' "$dir/runs/tally"
    echo
    echo "Where a case is slowed, 'failed' counts detections of that case; elsewhere, false alarms,"
    echo "which include a false 'faster' unless code was moved."
    echo "Each run's table is in $dir/runs."
}

declare -A usual=([identical]=100 [slowed]=40 [slight]=40 [relinked]=20 [crowded]=3 [foreign]=100
    [foreign-slowed]=40 [branchy]=40 [moved]=20)
declare -A count=()
only=0 percent=5 dir=$root/build-calibration runs=0 loads=(idle busy)
while (($#)); do
    case $1 in
    -h | --help) usage && exit 0 ;;
    --only) only=1 && shift && continue ;;
    --identical | --slowed | --slight | --relinked | --crowded | --foreign | --foreign-slowed | \
        --branchy | --moved | --percent)
        [[ ${2:-} =~ ^(0|[1-9][0-9]*)$ ]] || die "$1 needs a whole number"
        count[${1#--}]=$2
        ;;
    --dir) [[ ${2:-} ]] || die "--dir needs a folder" && dir=$(realpath -m "$2") ;;
    *) die "unknown option '$1' (see --help)" ;;
    esac
    shift 2
done
for kind in "${!usual[@]}"; do
    count[$kind]=${count[$kind]:-$((only ? 0 : usual[$kind]))}
done
percent=${count[percent]:-$percent}
((percent > 0)) || die "--percent must be above 0"

need build calibrate
export GIT_CONFIG_GLOBAL=/dev/null # no hook or signature of the user's
mkdir -p "$dir/runs"
rm -f "$dir"/runs/[0-9]*.txt* "$dir/runs/tally"
echo "Building in $dir" >&2
build slowed -DLODE_CALIBRATION_PERCENT="$percent"
build slight -DLODE_CALIBRATION_PERCENT=2
build base -DLODE_CALIBRATION_PERCENT=
cp "$dir/base" "$dir/identical"
relink
build_foreign
build_branchy

# The shortest run there is still lists every case.
mapfile -t cases < <("$dir/base" compare "$dir/base" "$dir/base" --budget 0.001 |
    awk '$1 ~ /threads:/ { print $1 }')
((${#cases[@]})) || die "lode compare lists no cases"
mapfile -t single_cases < <(printf '%s\n' "${cases[@]}" | grep 'threads:1$')
mapfile -t team_cases < <(printf '%s\n' "${cases[@]}" | grep 'threads:all$')

trap summarise EXIT
alternate identical identical "${count[identical]}"
alternate "slowed $percent%" slowed "${count[slowed]}"
alternate "slowed 2%, threshold 1" slight "${count[slight]}"
alternate relinked relinked "${count[relinked]}"
alternate_foreign "foreign, identical" foreign-identical "${count[foreign]}"
alternate_foreign "foreign, $percent% more work" foreign-slowed "${count[foreign-slowed]}"
alternate_branchy
for ((turn = 0; turn < count[crowded]; turn++)); do
    trial "identical, all-thread busy" identical busy 'threads:all$'
    trial "slowed $percent%, all-thread busy" slowed busy 'threads:all$' \
        "${team_cases[turn % ${#team_cases[@]}]}"
done
