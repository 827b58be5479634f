#!/usr/bin/env bash
# Usage: scripts/run.sh [ARGS]
# Installs missing packages, builds lode in build/, and runs `lode ARGS`. Without any, or with only
# --rows, it measures the score into build/score.json and sets it beside those in results/.
# Standard output and the exit status are lode's own; a failure to build gives status 2.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
source "$root/scripts/packages.sh"
build=$root/build

# Runs a step of the build, and shows its output only if it fails.
quietly() {
    local log
    if ! log=$("$@" 2>&1 </dev/null); then
        printf '%s\nrun.sh: the build failed\n' "$log" >&2
        exit 2
    fi
}

need build
if [[ ${1:-} == grade || (${1:-} == report && " $* " =~ \ (-o|--out|--figures)) ]]; then
    need "$1"
fi
if [[ ! -x $build/lode ]]; then
    echo "Building lode in $build; the first build takes a minute or two" >&2
    quietly cmake -S "$root" -B "$build"
fi
quietly cmake --build "$build" --target lode_program --parallel "$(nproc)"
if [[ $* != '' && $* != --rows ]]; then
    exec "$build/lode" "$@"
fi
"$build/lode" bench --suite score --out "$build/score.json" "$@"
printf '\nThis run is in %s. Beside the reference results:\n' "$build/score.json"
exec "$build/lode" report "$build/score.json" "$root"/results/*/score.json
