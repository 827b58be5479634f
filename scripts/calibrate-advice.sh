#!/usr/bin/env bash
# Usage: scripts/calibrate-advice.sh LODE TIMES [PATTERN OF NAMES]
# Grades each of the tests' submissions in stages/, and prints whether its hot loop and its tip are as
# labelled, whether the tip repeats, and what following it gains. Run it on an idle machine.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
if (($# < 2)); then
    sed -n '2,4s/^# //p' "${BASH_SOURCE[0]}" >&2
    exit 2
fi
lode=$1 times=$2 pattern=${3:-}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Some stages include a starter or a rung, and the grader takes only headers for that.
cp "$root"/tests/grade/submissions/stages/* "$work"
mkdir "$work"/{starters,ladder}
cp "$root"/kernels/ladder/*.h "$work/ladder"
for file in "$root"/examples/starters/*.c "$root"/kernels/ladder/streams.c; do
    cp "$file" "$work/$(basename "$(dirname "$file")")/$(basename "$file" .c).inc"
done

label() {
    sed -n "s/^ \* $2: //p" "$work/$1.c"
}

# Prints the file of the stage's first feedback, after grading it if that has not been done.
graded() {
    local assignment=("${1%%-*}") run
    [[ $1 != down-* && $1 != right-* ]] || assignment=(gold --sweep "${1%%-*}")
    for ((run = 1; run <= times; run++)); do
        [[ -e $work/$1.$run ]] || "$lode" grade "${assignment[@]}" "$work/$1.c" >"$work/$1.$run" ||
            { cat "$work/$1.$run" >&2 && exit 2; }
    done
    echo "$work/$1.1"
}

milliseconds() {
    awk '$1 == ">" { print $4 }' "$1"
}

printf '%-20s %-6s %-6s %-8s %s\n' stage loop tip repeats 'following it'
for file in "$work"/*.c; do
    name=$(basename "$file" .c)
    [[ $name =~ $pattern ]] || continue
    feedback=$(graded "$name")
    tips=$(for each in "$work/$name".[0-9]*; do grep 'Try next' "$each" || echo none; done | sort -u)
    loop=other tip=other repeats=no gain=- next=$(label "$name" Next)
    ! grep -qE "(Hot loop|Libraries): .*$(label "$name" Loop)" "$feedback" || loop=right
    ! grep -q "$(label "$name" Tip)" <<<"$tips" || tip=right
    (($(wc -l <<<"$tips") > 1)) || repeats=yes
    if [[ $next != none && $tips != none ]]; then
        after=$(graded "$next")
        gain=$(awk "BEGIN { printf \"%.2fx\", $(milliseconds "$feedback") / $(milliseconds "$after") }")
    fi
    printf '%-20s %-6s %-6s %-8s %s\n' "$name" "$loop" "$tip" "$repeats" "$gain"
    grep -hE 'Hot loop|Libraries|Memory:|A call has' "$feedback" | sed 's/^ */    /'
    echo "    ${tips//$'\n'/$'\n'    }"
done
