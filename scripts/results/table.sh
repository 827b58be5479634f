#!/usr/bin/env bash
# Usage: scripts/results/table.sh TABLE RESULTS.json
# Prints a Markdown table from a result file of `lode bench`. TABLE is one of:
#   gold-speeds fishing-speeds starry-speeds    from --suite targets
#   quick ladder strong weak patterns           the rows of that series
#   score shapes                                from the suite of that name
#   machine roofs
#   baselines                                   from the output of baselines.py
set -euo pipefail
here=$(dirname "${BASH_SOURCE[0]}")

if (($# != 2)); then
    sed -n '2,8s/^# //p' "${BASH_SOURCE[0]}" >&2
    exit 2
fi
jq --raw-output -L "$here" --arg table "$1" --from-file "$here/tables.jq" "$2" || exit 2
