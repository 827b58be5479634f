#!/usr/bin/env bash
# Usage: scripts/results/table.sh TABLE RESULTS.json
# Prints a Markdown table from a result file of `lode bench`. TABLE is one of:
#   gold fishing starry targets          targets beside figures, from --suite targets
#   quick ladder strong weak patterns    the rows of that series
#   machine roofs
set -euo pipefail
here=$(dirname "${BASH_SOURCE[0]}")

if (($# != 2)); then
    sed -n '2,6s/^# //p' "${BASH_SOURCE[0]}" >&2
    exit 2
fi
jq --raw-output -L "$here" --arg table "$1" --from-file "$here/tables.jq" "$2" || exit 2
