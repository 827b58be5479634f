#!/usr/bin/env bash
# Usage: scripts/fuzz.sh [SECONDS [TARGET...]]     Targets: text npy pgm results rubric cases
# Builds the libFuzzer targets with clang under ASan and UBSan, and runs each for SECONDS (60).
# Corpora and failing inputs stay in build-address/fuzz/, or under $LODE_BUILD.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
source "$root/scripts/packages.sh"
build=${LODE_BUILD:-$root/build-address}

seconds=${1:-60}
[[ $seconds =~ ^[1-9][0-9]*$ ]] || { echo "usage: $0 [SECONDS [TARGET...]]" >&2 && exit 2; }
targets=("${@:2}")
((${#targets[@]})) || targets=(text npy pgm results rubric cases)

if [[ ! -e $build/CMakeCache.txt ]]; then
    CC=clang CXX=clang++ cmake -S "$root" -B "$build" -DLODE_SANITIZE=address,undefined
fi
cmake --build "$build" --parallel "$(nproc)" --target "${targets[@]/#/fuzz_}"
"$(python_with numpy)" -B "$root/tests/fuzz/seeds.py" "$build/fuzz/corpus"

status=0
for target in "${targets[@]}"; do
    log=$build/fuzz/$target.log
    if "$build/fuzz/fuzz_$target" "$build/fuzz/corpus/$target" -max_total_time="$seconds" \
        -max_len=10000 -timeout=20 -artifact_prefix="$build/fuzz/$target-" 2>"$log"; then
        echo "$target: $(tail -n 1 "$log")"
    else
        echo "$target: FAILED"
        grep -v '^#[0-9]' "$log" | tail -n 60
        status=1
    fi
done
exit "$status"
