#!/usr/bin/env bash
# `lode compare --revisions`, for someone who has a checkout of lode but has not installed it.
set -euo pipefail
scripts=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
source "$scripts/packages.sh"
source "$scripts/scratch.sh"
source "$scripts/build-lode.sh"

usage() {
    cat <<'END'
Usage: compare-revisions.sh BASE [NEW] [OPTIONS] [-- ARGS]
       compare-revisions.sh [BASE] --uncommitted [OPTIONS] [-- ARGS]
       compare-revisions.sh GOOD [BAD] --bisect [OPTIONS] [-- ARGS]

Builds lode from the checkout that this script is in, unless --lode PATH names one, and runs
`lode compare --revisions` with the other arguments. `lode compare --help` lists the options, and
docs/revisions.md explains them.

Examples:
  scripts/compare-revisions.sh main
  path/to/lode/scripts/compare-revisions.sh v1.2 --build 'make bench' --benchmark out/bench
END
}

(($#)) || die "it needs BASE [NEW] (see --help)"
named='' words=()
while (($#)) && [[ $1 != -- ]]; do
    case $1 in
    -h | --help) usage && exit 0 ;;
    --lode=*) named=${1#*=} ;;
    --lode) named=${2:-} && shift ;;
    *) words+=("$1") ;;
    esac
    shift || die "--lode needs a value"
done

open_scratch true
find_lode "$named"
interruptible "$lode" compare --revisions "${words[@]}" "$@" || exit
