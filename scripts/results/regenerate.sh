#!/usr/bin/env bash
# Usage: scripts/results/regenerate.sh [score] [full] [targets] [shapes] [baselines] [pages]
# Measures this machine into build/results/, and publishes the figures. The steps are all six by
# default. The first four run those suites, and `baselines` times the rivals. `pages` rewrites
# results/CPU/ and the manual's tables from the saved runs. Run it on an idle machine.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
source "$root/scripts/packages.sh"
cd "$root"

(($#)) || set -- score full targets shapes baselines pages
for step; do
    if [[ ! $step =~ ^(score|full|targets|shapes|baselines|pages)$ ]]; then
        sed -n '2,5s/^# //p' scripts/results/regenerate.sh >&2
        exit 2
    fi
done
need report results

# Built once, so that every run names the same commit although `pages` changes the tree.
# Virtual machines give many CPUs one name, so the folder has the family and model too.
cpu=$(scripts/run.sh info --json | jq --raw-output '.machine
    | "\(.cpu) \(.cpu_id // "")" | ascii_downcase
    | gsub("\\((r|tm)\\)| cpu| processor| @ [^ ]*| stepping.*"; "")
    | [scan("[a-z0-9]+")] | join("-")')
runs=build/results
mkdir -p "$runs"

publish() {
    local folder=results/$cpu
    build/lode report "$runs/full.json" -o "$runs/report.html" --figures "$runs/figures"
    mkdir -p "$folder"
    # The host's name says nothing about its speed, and a report needs only the medians.
    jq --compact-output '.context.host_name = "" | .benchmarks |= map(select(.aggregate_name == "median"))' \
        "$runs/score.json" >"$folder/score.json"
    cp "$runs/figures/headline.png" "$folder/headline.png"
    cp "$runs/figures/ladder-gold-down-4096x4096.png" "$folder/ladder.png"
    scripts/results/splice.sh docs/performance.md "$runs"
    scripts/results/splice.sh README.md "$runs"
    echo "Wrote $folder, docs/performance.md and README.md" >&2
}

for step; do
    case $step in
    pages) publish ;;
    baselines)
        need test baselines
        cmake -S . -B build -DLODE_TESTS=ON >&2 && cmake --build build --target lode_python >&2
        PYTHONPATH=build/python "$(python_with numba)" -B scripts/results/baselines.py \
            >"$runs/baselines.json"
        ;;
    *) build/lode bench --suite "$step" --out "$runs/$step.json" ;;
    esac
done
