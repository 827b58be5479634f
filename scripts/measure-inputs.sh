#!/usr/bin/env bash
# Usage: scripts/measure-inputs.sh [--tenfold] [LODE]
# Times `lode solve gold` on 16384 x 16384 digits: as 512 MiB of text against numpy.loadtxt, and as
# a cached .npy against cat; float32 against int32 at half that side; and full floats as text at an
# eighth of it. Prints a Markdown table, and exits 1 if a target is missed.
# --tenfold adds ten times the rows, which takes 8 GiB in $TMPDIR and 10 GiB of memory.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
source "$root/scripts/packages.sh"
export LC_ALL=C

tenfold=false
if [[ ${1:-} == --tenfold ]]; then
    tenfold=true
    shift
fi
lode=${1:-$root/build/lode}
side=${SIDE:-16384}
python=$(python_with numpy)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# seconds RUNS COMMAND...: the median wall time of the whole process.
seconds() {
    local runs=$1 start i
    shift
    for ((i = 0; i < runs; i++)); do
        start=${EPOCHREALTIME/./}
        "$@" >/dev/null || exit
        echo $((${EPOCHREALTIME/./} - start))
    done | sort -n | awk '{ time[NR] = $1 } END { printf "%.4f", time[int((NR + 1) / 2)] / 1e6 }'
}

# peak_bytes COMMAND...: its largest resident size.
peak_bytes() {
    "$python" -c 'import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024)' "$@"
}

# loadtxt_seconds FILE TYPE: Python's start and the import are left out.
loadtxt_seconds() {
    "$python" -c 'import numpy, sys, time
start = time.perf_counter()
numpy.loadtxt(sys.argv[1], dtype=sys.argv[2])
print(f"{time.perf_counter() - start:.4f}")' "$@"
}

# row LABEL A B UNIT_OF_A UNIT_OF_B TARGET: A / B against a target such as ">= 5".
missed=0
row() {
    local ratio verdict=met
    ratio=$(awk "BEGIN { printf \"%.2f\", $2 / $3 }")
    awk "BEGIN { exit !($2 / $3 $6) }" || { verdict=missed && missed=1; }
    echo "| $1 | $2 $4 / $3 $5 | $ratio | $6 | $verdict |"
}

# Writes a.txt and a.npy, and checks that they agree, which also caches them.
make_inputs() {
    rm -f "$work"/a.*
    "$lode" gen gold --size "$1x$side" -o "$work/a.txt"
    "$lode" gen gold --size "$1x$side" -o "$work/a.npy"
    text_score=$("$lode" solve gold "$work/a.txt")
    [[ $text_score == "$("$lode" solve gold "$work/a.npy")" ]] ||
        { echo "the text and the .npy have different scores" >&2 && exit 2; }
}

make_inputs "$side"
text=$(seconds 5 "$lode" solve gold "$work/a.txt")
peak=$(peak_bytes "$lode" solve gold "$work/a.txt")
loadtxt=$(loadtxt_seconds "$work/a.txt" uint8) # its fastest type
copy=$(seconds 11 cat "$work/a.npy")
right=$(seconds 11 "$lode" solve gold "$work/a.npy")
down=$(seconds 11 "$lode" solve gold "$work/a.npy" --sweep down)

echo "| $side x $side digits | Measured | Ratio | Target | |"
echo "|---|---|---|---|---|"
row "text: numpy.loadtxt / lode" "$loadtxt" "$text" s s ">= 5"
row "text: peak memory" "$peak" $((side * side)) bytes cells "< 3"
row ".npy, swept right: lode / cat" "$right" "$copy" s s "<= 2"
row ".npy, swept down: lode / cat" "$down" "$copy" s s "<= 2"
"$python" -c 'import numpy, sys
side, random = int(sys.argv[2]), numpy.random.default_rng(1)
whole = random.integers(0, 100000, (side, side), numpy.int32)
numpy.save(sys.argv[1] + "/a.short.npy", whole.astype(numpy.float32) / 100)
numpy.save(sys.argv[1] + "/a.int.npy", whole)
numpy.save(sys.argv[1] + "/a.any.npy", random.random((side, side), numpy.float32))
numpy.savetxt(sys.argv[1] + "/a.full.txt", random.random((side // 4, side // 4)))' "$work" $((side / 2))
whole=$(seconds 11 "$lode" solve gold "$work/a.int.npy")
short=$(seconds 11 "$lode" solve gold "$work/a.short.npy")
any=$(seconds 11 "$lode" solve gold "$work/a.any.npy")
scaled=$(seconds 11 "$lode" solve gold "$work/a.any.npy" --scale auto 2>/dev/null)
full=$(seconds 5 "$lode" solve gold "$work/a.full.txt" --threads 1)
row "half the side: any float32 / int32" "$any" "$whole" s s "<= 1.5"
row "half the side: float32 of two decimals / int32" "$short" "$whole" s s "<= 3"
row "half the side: any float32, --scale auto / int32" "$scaled" "$whole" s s "<= 3"
row "an eighth of the side, from numpy.savetxt: numpy.loadtxt / lode on one thread" \
    "$(loadtxt_seconds "$work/a.full.txt" float64)" "$full" s s ">= 3"
if $tenfold; then
    make_inputs $((10 * side))
    large_text=$(seconds 3 "$lode" solve gold "$work/a.txt")
    large_peak=$(peak_bytes "$lode" solve gold "$work/a.txt")
    large_right=$(seconds 5 "$lode" solve gold "$work/a.npy")
    row "text, ten times the rows: time" "$large_text" "$text" s s "<= 12"
    row "text, ten times the rows: peak memory" "$large_peak" $((10 * side * side)) bytes cells "< 3"
    row ".npy, ten times the rows: time" "$large_right" "$right" s s "<= 12"
fi
exit "$missed"
