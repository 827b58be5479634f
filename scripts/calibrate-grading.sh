#!/usr/bin/env bash
# Grades one file again and again, to show how long that takes and how well its ratios repeat.
set -euo pipefail

if (($# < 4)); then
    echo "Usage: $0 LODE TIMES PROBLEM SOURCE [OPTIONS OF lode grade]" >&2
    exit 2
fi
lode=$1
times=$2
shift 2

# One line for each figure of each grading: a name and a value.
measure() {
    local run start
    for ((run = 0; run < times; run++)); do
        start=${EPOCHREALTIME/[.,]/}
        "$lode" grade "$@" | awk '
            /^The ladder at/ { size = $4 }
            NF == 6 && $2 ~ /^[0-9]+$/ && $6 ~ /x$/ { print size "/" $1 "/threads:" $2, $6 + 0 }
            /^Verdict: correct/ { print "points", $3 }' || return
        echo "milliseconds $(((${EPOCHREALTIME/[.,]/} - start) / 1000))"
    done
}

export LC_ALL=C
figures=$(measure "$@") || {
    echo "$0: lode grade does not pass this file" >&2
    exit 2
}
sort -k1,1 -k2,2g <<<"$figures" | awk '
    function report(  median, below, above) {
        median = (value[int((count + 1) / 2)] + value[int(count / 2) + 1]) / 2
        below = 1 - value[1] / median
        above = value[count] / median - 1
        printf "%-40s %10.5g %10.5g %10.5g %8.1f%%\n", name, value[1], median, value[count],
               100 * (below > above ? below : above)
    }
    BEGIN { printf "%-40s %10s %10s %10s %9s\n", "speed over", "least", "median", "most", "furthest" }
    $1 != name && count { report(); count = 0 }
    { name = $1; value[++count] = $2 }
    END { report() }'
