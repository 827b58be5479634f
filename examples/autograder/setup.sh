#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the autograder's image. The zip holds lode's source
# in lode/: docs/grading.md has the command that makes it.
set -euo pipefail

root=${AUTOGRADER:-/autograder}
build=$(mktemp -d)
trap 'rm -rf "$build"' EXIT

# shellcheck source=/dev/null
source "$root/source/lode/scripts/packages.sh"
need build
has_program bwrap >/dev/null || install_with_apt bubblewrap

cmake -S "$root/source/lode" -B "$build" -DLODE_TESTS=OFF -DLODE_MPI=OFF
cmake --build "$build" -j "$(nproc)" --target lode_program

# Submissions run as nobody. Where bubblewrap does not work, this is what keeps them from the
# rubric, the kernels and the program.
install "$build/lode" "$root/source/lode-program"
chmod 700 "$root/source"
