#!/usr/bin/env bash
# Measures how often the gate, and hyperfine, are right about a real command on this machine.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
source "$root/scripts/packages.sh"
source "$root/scripts/scratch.sh"
source "$root/scripts/busy.sh"

usage() {
    cat <<'END'
Usage: scripts/calibrate-commands.sh [OPTIONS]

Compares `lz4 -3`, on about 20 ms of text, with a fresh copy that has the same text, 5% more, or 2%
more. The last is gated with --threshold 1. Every second pair is beside a busy process.

hyperfine then times the same pair with -N and --warmup 3. Its means and deviations are read in two
ways. By its summary, a command is slower if their ratio is further from 1 than its own deviation.
By a t-test, it is slower if the means differ with 99% confidence, and by more than the threshold.

Options:
  --runs N       pairs of each kind (default 40, which takes about 20 minutes)
  --lode PATH    the lode that compares (default build/lode)
END
}

# make_side NAME BYTES: a script, so that both sides take the same arguments and read their own text.
make_side() {
    rm -rf "$1" && mkdir "$1"
    cp "$(command -v lz4)" "$1/lz4"
    head -c "$2" text >"$1/text"
    # shellcheck disable=SC2016  # it is expanded when it runs
    printf '%s\n' '#!/bin/sh' 'exec "${0%/*}/lz4" -3 -c "${0%/*}/text"' >"$1/run"
    chmod +x "$1/run"
}

# Sets $bytes to as much text as takes 20 ms.
size_text() {
    local copy
    for copy in 1 2 3 4; do
        find "$root"/{bench,src,kernels,tests} -name '*.[ch]' | sort | xargs -d '\n' cat | sed "s/^/$copy/"
    done >text
    make_side base 2000000
    hyperfine -N --runs 20 --export-json sizing.json base/run &>/dev/null
    bytes=$(jq '[2000000 * 0.02 / .results[0].median, 6000000] | min | floor' sizing.json)
}

# shellcheck disable=SC2016  # the variables are jq's
readonly JUDGE='
def verdict(clear): if clear | not then "unchanged" elif . > 1 then "slower" else "faster" end;
.results as [$base, $new] | ($new.mean / $base.mean) as $ratio
| [$base, $new | pow(.stddev / .mean; 2)] as $squares
| [$base, $new | pow(.stddev / .mean; 2) / (.times | length)] as $errors
| ($ratio - 1 | fabs) as $change | $ratio
| [verdict($change > $ratio * ($squares | add | sqrt)),
   verdict($change > 2.6 * ($errors | add | sqrt) and 100 * $change > $threshold)] | join(" ")'

# try_pair PERCENT THRESHOLD LOAD
try_pair() {
    local start
    make_side base "$bytes"
    make_side next $((bytes * (100 + $1) / 100))
    [[ $3 == idle ]] || start_busy
    interruptible "$lode" compare --harness command --threshold "$2" --json base/run next/run \
        >gate.json 2>log || (($? != 2)) || die "$(<log)"
    start=$EPOCHREALTIME
    interruptible hyperfine -N --warmup 3 --export-json hyperfine.json base/run next/run &>log
    stop_busy
    echo "$1 $3" \
        "$(jq -r '[.cases[0].verdict, .seconds, .cases[0].change_percent] | join(" ")' gate.json)" \
        "$(jq -r --argjson threshold "$2" "$JUDGE" hyperfine.json)" \
        "$(jq -n "${EPOCHREALTIME/,/.} - ${start/,/.}")"
}

runs=40 lode=$root/build/lode
while (($#)); do
    case $1 in
    -h | --help) usage && exit 0 ;;
    --runs)
        [[ ${2:-} =~ ^[1-9][0-9]*$ ]] || die "$1 needs a whole number above 0"
        runs=$2
        ;;
    --lode) lode=$(realpath -m "${2:-}") ;;
    *) die "unknown option '$1' (see --help)" ;;
    esac
    shift 2 || die "$1 needs a value"
done
[[ -f $lode ]] || die "there is no $lode: build it, or see --lode"
need commands
open_scratch stop_busy
cd "$scratch"
size_text

loads=(idle busy)
echo "percent load lode seconds change summary t-test seconds"
for ((run = 0; run < runs; run++)); do
    for kind in 0:3 5:3 2:1; do
        try_pair "${kind%:*}" "${kind#*:}" "${loads[run % 2]}" >row
        tee -a rows <row
    done
done

echo
echo "More text  Judge                 Slower  Faster  Inconclusive  Mean time  Longest"
awk '
    function note(judge, verdict, seconds,    key) {
        key = sprintf("%8d%%  %-20s", $1, judge)
        runs[key]++; total[key] += seconds; count[key, verdict]++
        if (seconds > longest[key]) longest[key] = seconds
    }
    { note("lode", $3, $4); note("hyperfine, summary", $6, $8); note("hyperfine, t-test", $7, $8) }
    END {
        for (key in runs)
            printf "%s  %6d  %6d  %12d  %7.1f s  %5.1f s\n", key, count[key, "slower"],
                count[key, "faster"], count[key, "inconclusive"], total[key] / runs[key], longest[key]
    }' rows | sort
