#!/usr/bin/env bash
# Usage: scripts/lint.sh [FILE_OR_FOLDER...]
# Lints the named files, or every file that git does not ignore. Runs every linter before failing.
# clang-tidy takes its flags from the build in $LODE_BUILD (default: build/).
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
source "$root/scripts/packages.sh"
build=$(realpath -m "${LODE_BUILD:-$root/build}")

format_c() {
    clang-format --dry-run --Werror "$@"
}

# A header is checked through the sources that include it. A source outside the build, such as an
# example, borrows the flags of its nearest neighbour, which need not find lode.h or enable OpenMP.
# Each fault is cut to its first line; `clang-tidy -p build FILE` shows the steps that lead to it.
tidy_c() {
    cmake -S . -B "$build" >/dev/null || return
    cmake --build "$build" --target lode_commit >/dev/null || return # writes a header
    printf '%s\0' "$@" |
        xargs -0 -n 1 -P "$(nproc)" clang-tidy --quiet -p "$build" \
            --extra-arg="-I$root/src/include" --extra-arg=-fopenmp 2>&1 |
        sed -E '/^[0-9]+ warnings? generated\.$/d; /^\S+: note: /d; /^\s/d'
}

style_python() {
    "$(python_with flake8)" -m flake8 "$@"
}

type_python() {
    "$(python_with mypy)" -m mypy --strict --no-error-summary "$@"
}

check_shell() {
    shellcheck "$@"
}

# actionlint is not in Debian. Where micromamba is at hand it comes from conda-forge.
check_workflows() {
    local tools=$build/actionlint
    local PATH=$PATH:$tools/bin
    if ! has_program actionlint >/dev/null; then
        if ! has_program micromamba >/dev/null; then
            echo "lint: workflows not checked: neither actionlint nor micromamba is on PATH" >&2
            return
        fi
        echo "Installing actionlint from conda-forge in $tools" >&2
        micromamba create --yes --quiet --prefix "$tools" -c conda-forge actionlint || return
    fi
    actionlint "$@"
}

# lint LINTER PATTERN [EXCEPT]: runs a linter on the files that match PATTERN and not EXCEPT.
lint() {
    local chosen
    mapfile -t chosen < <(printf '%s\n' "${files[@]}" | grep -E "$2" | grep -vE "${3:-^$}")
    if ((${#chosen[@]})) && ! "$1" "${chosen[@]}"; then
        failed+=("$1")
    fi
}

files=()
for name in "${@:-$root}"; do
    [[ -e $name ]] || { echo "lint: no such file: $name" >&2 && exit 2; }
    while read -r file; do
        [[ ! -f $root/$file ]] || files+=("$file")
    done < <(git -C "$root" ls-files --cached --others --exclude-standard "$(realpath "$name")")
done
cd "$root"
need build test lint
scripts=$(awk '/^#!.*[ \/](ba)?sh$/ { print FILENAME } { nextfile }' "${files[@]}" /dev/null |
    paste -sd '|')

failed=()
lint format_c '\.(c|h|cc|cpp)$'
lint style_python '\.pyi?$'
lint type_python '\.pyi?$' '^tests/'
lint check_shell "\.(sh|bash)$|^($scripts)$"
lint check_workflows '^\.github/workflows/.*\.ya?ml$'
# The submissions that test the grader are faulty on purpose, and a release's files are never edited.
lint tidy_c '\.(c|cc|cpp)$' '^tests/.*/submissions/|^tests/promises/[0-9.]+/files/'
if ((${#failed[@]})); then
    echo "lint: failed: ${failed[*]}" >&2
    exit 1
fi
echo "lint: ${#files[@]} files, no faults"
