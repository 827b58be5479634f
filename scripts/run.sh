#!/usr/bin/env bash
# Usage: scripts/run.sh [ARGS]
# Installs missing packages, builds lode in build/, and runs `lode ARGS` (default: the score).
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

(($#)) || set -- bench --suite score
need build
if [[ $1 == report || $1 == grade ]]; then
    need "$1"
fi
if [[ ! -x $build/lode ]]; then
    echo "Building lode in $build; the first build takes a minute or two" >&2
    quietly cmake -S "$root" -B "$build"
fi
quietly cmake --build "$build" --target lode_program --parallel "$(nproc)"
exec "$build/lode" "$@"
