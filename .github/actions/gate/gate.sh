#!/usr/bin/env bash
# The body of the action: turns its inputs into options, and the gate's status into GitHub's terms.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../../.." && pwd)
table=$(mktemp)
trap 'rm -f "$table"' EXIT

# finish OUTCOME STATUS [ANNOTATION TEXT]
finish() {
    # Without a table the comment is still rewritten, so that no old verdict stands for this run.
    [[ -s $table ]] || printf '## Performance gate ERROR\n\n%s\n' "${4:-}" >"$table"
    cat "$table" >>"$GITHUB_STEP_SUMMARY"
    [[ ${GATE_COMMENT:-} != true ]] || cp "$table" "$RUNNER_TEMP/lode-gate.md"
    echo "outcome=$1" >>"$GITHUB_OUTPUT"
    [[ -z ${3:-} ]] || echo "::$3 title=Performance gate::$4"
    exit "$2"
}

# The first push of a branch has a `before` of all zeros.
if [[ ${GATE_BASE:-} =~ ^0*$ ]]; then
    finish error 2 error "This event has no base: set the input 'base'."
fi

options=(--markdown "$table")
for name in build benchmark lode threshold filter allow budget timeout junit metric; do
    variable=GATE_${name^^}
    [[ -z ${!variable:-} ]] || options+=("--$name" "${!variable}")
done
for name in more-is-better less-is-better sequential comment; do
    variable=GATE_${name^^}
    variable=${variable//-/_}
    case ${!variable:-false} in
    true) [[ $name == comment ]] || options+=("--$name") ;;
    false) ;;
    *) finish error 2 error "The input '$name' takes true or false." ;;
    esac
done

# xargs splits words and removes quotes as a shell does, but expands and runs nothing.
if ! xargs true <<<"${GATE_ARGS:-}"; then
    finish error 2 error "The input 'args' has a quote that is not closed."
fi
mapfile -d '' arguments < <(xargs printf '%s\0' -- <<<"${GATE_ARGS:-}")

status=0
"$root/scripts/compare-revisions.sh" "$GATE_BASE" "${GATE_NEW:-HEAD}" "${options[@]}" \
    "${arguments[@]}" || status=$?

case $status in
0) finish pass 0 ;;
1) finish fail 1 error "A case is slower, wrong, errored or missing." ;;
3) finish inconclusive 0 warning "Too noisy to tell for some cases." ;;
*) finish error 2 error "The comparison could not be made: see the log." ;;
esac
