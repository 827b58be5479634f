#!/usr/bin/env bash
# Usage: scripts/results/splice.sh PAGE.md FOLDER
# Rewrites each block of the page that lies between these two lines:
#   <!-- table: TABLE from FILE -->
#   <!-- end of table -->
# with what table.sh prints for FOLDER/FILE. The page changes wholly or not at all.
set -euo pipefail
here=$(dirname "${BASH_SOURCE[0]}")

if (($# != 2)); then
    sed -n '2,6s/^# //p' "${BASH_SOURCE[0]}" >&2
    exit 2
fi
page=$1
folder=$2
trap 'rm -f "$page.part"' EXIT

opening='^<!-- table: ([a-z-]+) from ([^ ]+) -->$'
inside=false
while IFS= read -r line || [[ -n $line ]]; do
    if [[ $line == '<!-- end of table -->' ]]; then
        inside=false
    elif $inside; then
        [[ $line =~ $opening ]] && break
        continue
    fi
    printf '%s\n' "$line"
    if [[ $line =~ $opening ]]; then
        inside=true
        echo
        "$here/table.sh" "${BASH_REMATCH[1]}" "$folder/${BASH_REMATCH[2]}"
        echo
    fi
done <"$page" >"$page.part"

if $inside; then
    echo "splice.sh: a table in $page lacks its '<!-- end of table -->'" >&2
    exit 2
fi
mv "$page.part" "$page"
