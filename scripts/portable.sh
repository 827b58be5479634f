#!/usr/bin/env bash
# Usage: scripts/portable.sh [ARCHIVE.tar.gz [BUILD]]
# Makes an archive that runs the score, the soak and the text verdict on any x86-64 Linux, with
# nothing installed and no root. The default is build/lode-portable.tar.gz, from the lode in build/.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
if (($# > 2)) || [[ ${1:-} == -* || ${1:-.tar.gz} != *.tar.gz ]]; then
    sed -n '2,4s/^# //p' "${BASH_SOURCE[0]}" >&2
    exit 2
fi
archive=${1:-$root/build/lode-portable.tar.gz}
program=${2:-$root/build}/lode
(($# == 2)) || "$root/scripts/run.sh" --version >&2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
folder=$work/lode-portable
mkdir -p "$folder"/{lib,licences,share/lode}

# Copies a library, and the licence of the Debian package that it comes from.
bundle() {
    cp -L "$1" "$folder/lib/$2"
    local package
    package=$(dpkg-query -S "$1" "$(realpath "$1")" 2>/dev/null | head -n 1 | cut -d : -f 1) || true
    cp "/usr/share/doc/$package/copyright" "$folder/licences/$package" 2>/dev/null ||
        echo "portable.sh: no licence found for $1; add it before you pass the archive on" >&2
}

cp "$program" "$folder/lib/lode"
while read -r name arrow path _; do
    if [[ $arrow == '=>' ]]; then
        bundle "$path" "$name"
        [[ $name != libc.so.* ]] || modules=$(dirname "$(realpath "$path")")/gconv
    elif [[ $name == /* ]]; then
        bundle "$name" loader
    fi
done < <(ldd "$program")

# A result file may have been saved as UTF-16 or UTF-32.
for module in UTF-16 UTF-32; do
    cp "$modules/$module.so" "$folder/lib/"
done
grep -hE '^[^#].*\b(UTF-16|UTF-32)' "$modules"/gconv-modules{,.d/*.conf} \
    >"$folder/lib/gconv-modules" 2>/dev/null || true

"${CC:-cc}" -O2 -static -s -D_GNU_SOURCE "$root/scripts/portable/launcher.c" -o "$folder/lode"
cp "$root/scripts/portable/README" "$folder/"
(cd "$root" && cp --parents results/*/score.json "$folder/")
(cd "$root/bench/report" && cp --parents lode_report/*.{py,css} "$folder/share/lode/")
tar -C "$work" --owner=0 --group=0 -czf "$work/archive" lode-portable
mv "$work/archive" "$archive"
echo "$archive"
