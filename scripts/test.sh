#!/usr/bin/env bash
# Usage: scripts/test.sh [CTEST_ARGS]
# Installs missing packages, builds everything in build/, and runs the tests.
# For example, `scripts/test.sh -R solve` runs those whose names contain "solve".
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
source "$root/scripts/packages.sh"
build=$root/build

need build report test extra
need grade
cmake -S "$root" -B "$build" -DLODE_TESTS=ON -DLODE_PYTHON="$(python_with pytest)"
cmake --build "$build" --parallel "$(nproc)"
exec ctest --test-dir "$build" --parallel "$(nproc)" --output-on-failure --no-tests=error "$@"
