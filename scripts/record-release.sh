#!/usr/bin/env bash
# Usage: scripts/record-release.sh BUILD [FOLDER]
# Records what a release does and writes, for tests/promises/ to hold every later one to it.
# BUILD is the release's build folder, with lode-mpi, and with its sources still in place.
# FOLDER must not exist; the default is tests/promises/MAJOR.MINOR. Record on a CPU with AVX-512 and
# two cores or more, so that every kind of benchmark name appears.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

if (($# < 1 || $# > 2)); then
    echo "Usage: $0 BUILD [FOLDER]" >&2
    exit 2
fi
exec python3 -B "$root/tests/promises/record.py" "$@"
