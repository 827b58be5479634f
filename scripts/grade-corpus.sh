#!/usr/bin/env bash
# Checks each kernel of the tests' corpus several times, each time with another seed, and prints a
# table. The status is 1 if a wrong kernel ever passes, or a correct one ever fails.
set -euo pipefail

if (($# < 2)); then
    echo "Usage: $0 LODE TIMES [PATTERN OF NAMES [OPTIONS OF lode grade]]" >&2
    exit 2
fi
lode=$1 times=$2 pattern=${3:-}
shift $(($# < 3 ? 2 : 3))
submissions=$(cd "$(dirname "${BASH_SOURCE[0]}")/../tests/grade/submissions" && pwd)
rubric=$(mktemp)
trap 'rm -f "$rubric"' EXIT

# Each line is a name, a file, and any rubric that sets a rule of its own.
list_kernels() {
    local file rule
    for file in "$submissions"/corpus/*.c*; do
        echo "$(basename "$file")|$file|"
    done
    for rule in "$submissions"/rules/*.txt; do
        for file in "$submissions"/rules/{correct,wrong}-*.c; do
            echo "rule-$(basename "$rule" .txt)-$(basename "$file")|$file|$rule"
        done
    done
}

misjudged=0 kernels=0
printf '%-32s %9s %8s  %s\n' kernel failed seconds "last verdict (groups)"
while IFS='|' read -r name file rule; do
    [[ $name =~ $pattern ]] || continue
    case $name in
    rule-*) assignment=(gold "$file") ;;
    down-* | right-*) assignment=(gold "$file" --sweep "${name%%-*}") ;;
    *) assignment=("${name%%-*}" "$file") ;;
    esac
    failures=0 start=$SECONDS
    for ((run = 1; run <= times; run++)); do
        sed "s|reference.c|$submissions/rules/&|" "${rule:-/dev/stdin}" <<<'version = 3' >"$rubric"
        echo "seed = $((run == 1 ? 1 : RANDOM))" >>"$rubric"
        status=0
        said=$("$lode" grade "${assignment[@]}" --rubric "$rubric" --check-only "$@") || status=$?
        ((status < 2)) || exit 2
        failures=$((failures + status))
    done
    verdict=$(sed -nE 's/^Verdict: ([^.]*).*/\1/p' <<<"$said")
    groups=$(awk '$2 == 0 && $3 == "/" { print $1 }' <<<"$said" | paste -sd ' ')
    # A kernel that does not even compile shows nothing.
    [[ $name == *-wrong-* && $verdict != compile* ]] && wanted=$times || wanted=0
    kernels=$((kernels + 1))
    mark=
    if ((failures != wanted)); then
        misjudged=$((misjudged + 1)) mark="  MISJUDGED"
    fi
    printf '%-32s %9s %8d  %s%s\n' "${name%.*}" "$failures of $times" \
        $(((SECONDS - start) / times)) "$verdict${groups:+ ($groups)}" "$mark"
done < <(list_kernels)
echo "$misjudged of $kernels kernels misjudged"
((kernels > 0 && misjudged == 0))
