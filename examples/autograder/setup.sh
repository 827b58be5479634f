#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the autograder's image. The zip holds lode's source
# in lode/: docs/teaching.md has the command that makes it.
set -euo pipefail

root=${AUTOGRADER:-/autograder}
build=$(mktemp -d)
trap 'rm -rf "$build"' EXIT

# shellcheck source=/dev/null
source "$root/source/lode/scripts/packages.sh"
need build
# Ubuntu 22.04 has no libclang-rt-dev: its clang brings the sanitizers itself.
install_with_apt bubblewrap clang libomp-dev
need grade

cmake -S "$root/source/lode" -B "$build" -DLODE_TESTS=OFF -DLODE_MPI=OFF
cmake --build "$build" -j "$(nproc)" --target lode_program

# Submissions run as nobody. Where bubblewrap does not work, this is what keeps them from the
# rubric, the teacher's files, the kernels and the program.
install "$build/lode" "$root/source/lode-program"
chmod 700 "$root/source"
