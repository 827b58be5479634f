#!/usr/bin/env bash
# The body of the action: turns its inputs into options, and the gate's status into GitHub's terms.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../../.." && pwd)

finish() {
    echo "outcome=$1" >>"$GITHUB_OUTPUT"
    [[ -z ${3:-} ]] || echo "$3"
    exit "$2"
}

# The first push of a branch has a `before` of all zeros.
if [[ ${GATE_BASE:-} =~ ^0*$ ]]; then
    finish error 2 "::error title=Performance gate::This event has no base: set the input 'base'."
fi

summary=$(mktemp)
trap 'rm -f "$summary"' EXIT
options=(--markdown "$summary")
for name in build benchmark lode threshold filter allow budget timeout junit; do
    variable=GATE_${name^^}
    [[ -z ${!variable:-} ]] || options+=("--$name" "${!variable}")
done

status=0
"$root/scripts/compare-revisions.sh" "$GATE_BASE" "${GATE_NEW:-HEAD}" "${options[@]}" || status=$?
cat "$summary" >>"$GITHUB_STEP_SUMMARY"

case $status in
0) finish pass 0 ;;
1) finish fail 1 "::error title=Performance gate::A case is slower, wrong, errored or missing." ;;
3) finish inconclusive 0 "::warning title=Performance gate::Too noisy to tell for some cases." ;;
*) finish error 2 "::error title=Performance gate::The comparison could not be made: see the log." ;;
esac
