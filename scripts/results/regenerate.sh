#!/usr/bin/env bash
# Usage: scripts/results/regenerate.sh [full] [targets] [pages]
# Measures this machine into results/CPU/ and refreshes what is made from it. The steps, all three
# by default: `full` and `targets` run those suites; `pages` draws the plots and rewrites the tables
# of docs/performance.md from the saved runs. Run it on an idle machine.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
source "$root/scripts/packages.sh"
cd "$root"

(($#)) || set -- full targets pages
for step; do
    if [[ ! $step =~ ^(full|targets|pages)$ ]]; then
        sed -n '2,5s/^# //p' scripts/results/regenerate.sh >&2
        exit 2
    fi
done
need report results

# Built once, so that every run names the same commit although the first changes the tree.
# Virtual machines give many CPUs one name, so the folder has the family and model too.
cpu=$(scripts/run.sh info --json | jq --raw-output '.machine
    | "\(.cpu) \(.cpu_id // "")" | ascii_downcase
    | gsub("\\((r|tm)\\)| cpu| processor| @ [^ ]*| stepping.*"; "")
    | [scan("[a-z0-9]+")] | join("-")')
folder=results/$cpu
mkdir -p "$folder"

for step; do
    if [[ $step == pages ]]; then
        build/lode report "$folder/full.json" -o "$folder/report.html" --figures "$folder"
        scripts/results/splice.sh docs/performance.md "$folder"
    else
        build/lode bench --suite "$step" --out "$folder/$step.json" --export "$folder/$step.csv"
        # The file is for publishing, and the host's name says nothing about its speed.
        sed -i 's/"host_name": ".*"/"host_name": ""/' "$folder/$step.json"
    fi
done
echo "Wrote $folder" >&2
