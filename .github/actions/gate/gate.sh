#!/usr/bin/env bash
# The body of the action: turns its inputs into options, and the gate's status into GitHub's terms.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../../.." && pwd)
source "$root/scripts/packages.sh"
source "$root/scripts/scratch.sh"
source "$root/scripts/build-lode.sh"
source "$root/.github/actions/summary.sh"

outcome=error annotation="error::The comparison could not be made: see the log."

# Runs however the script ends.
# shellcheck disable=SC2317  # the trap calls it
report() {
    # Without a table the comment is still rewritten, so that no old verdict stands for this run.
    [[ -s $table ]] || printf '## Performance gate ERROR\n\n%s\n' "${annotation#*::}" >"$table"
    add_to_summary <"$table"
    [[ ${GATE_COMMENT:-} != true ]] || cp "$table" "$RUNNER_TEMP/lode-gate.md"
    echo "outcome=$outcome" >>"$GITHUB_OUTPUT"
    [[ -z $annotation ]] || echo "::${annotation/::/ title=Performance gate::}"
}

refuse() {
    annotation="error::$1"
    exit 2
}

# is_on INPUT VALUE
is_on() {
    [[ ${2:-false} =~ ^(true|false)$ ]] || refuse "The input '$1' takes true or false."
    [[ $2 == true ]]
}

open_scratch report
table=$scratch/table.md

# The first push of a branch has a `before` of all zeros.
[[ ! ${GATE_BASE:-} =~ ^0*$ ]] || refuse "This event has no base: set the input 'base'."
is_on comment "${GATE_COMMENT:-}" || true

# xargs splits words and removes quotes as a shell does, but expands and runs nothing.
xargs true <<<"${GATE_ARGS:-}" || refuse "The input 'args' has a quote that is not closed."
mapfile -d '' arguments < <(xargs printf '%s\0' -- <<<"${GATE_ARGS:-}")

if git config --local --includes --name-only --get-regexp '^http\..*\.extraheader$' &>/dev/null; then
    echo "::warning title=Performance gate::The builds can read the token that the checkout left" \
        "in git's settings. Give actions/checkout 'persist-credentials: false', and a" \
        "'fetch-depth' that reaches the base: 2 for a pull request, or else 0."
fi

# An input with the name of one of lode's options is that option.
find_lode "${GATE_LODE:-}"
unset GATE_LODE
options=()
while read -r name takes_value; do
    variable=GATE_${name^^}
    variable=${variable//-/_}
    if [[ $takes_value ]]; then
        [[ -z ${!variable:-} ]] || options+=("--$name=${!variable}")
    elif is_on "$name" "${!variable:-}"; then
        options+=("--$name")
    fi
done < <("$lode" compare --help | sed -nE 's/^ +--([a-z-]+)( [A-Z]+)?  .*/\1\2/p')

status=0
interruptible "$lode" compare --revisions "${options[@]}" --markdown "$table" -- "$GATE_BASE" \
    "${GATE_NEW:-HEAD}" "${arguments[@]}" || status=$?
case $status in
0) outcome=pass annotation='' ;;
1) outcome=fail annotation="error::A case is slower, wrong, errored or missing, or needs more memory." && exit 1 ;;
3) outcome=inconclusive annotation="warning::Some cases could not be judged: see the summary." ;;
*) exit 2 ;;
esac
