#!/usr/bin/env bash
# Builds revisions of the repository that it is run in, each in a temporary worktree, and gates them
# with `lode compare`. The working tree, the index and the branches are left alone.
set -euo pipefail
lode_root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
source "$lode_root/scripts/packages.sh"
source "$lode_root/scripts/revisions/scratch.sh"
source "$lode_root/scripts/revisions/repository.sh"
source "$lode_root/scripts/revisions/build.sh"
source "$lode_root/scripts/revisions/judge.sh"
source "$lode_root/scripts/revisions/bisect.sh"

usage() {
    cat <<'END'
Usage: compare-revisions.sh BASE_REF [NEW_REF] [OPTIONS] [-- ARGS]
       compare-revisions.sh [BASE_REF] --uncommitted [OPTIONS] [-- ARGS]
       compare-revisions.sh GOOD [BAD] --bisect [OPTIONS] [-- ARGS]

Tells whether NEW_REF is slower than BASE_REF. A revision that is left out is HEAD, and one that the
clone lacks is fetched from origin. The benchmark programs get ARGS. The exit status is that of
`lode compare`, or 2 if a build fails.

Options:
  --uncommitted      judge the working tree as it is, with new files that git does not ignore
  --bisect           find the first commit that is slower than GOOD, and print its hash last.
                     The status is 1 if there is one, and 0 if BAD is not slower
  --build COMMAND    a shell command that builds a revision, run at its root (default: builds lode)
  --benchmark PATH   the program that it builds, from that root (default: build/lode)
  --lode PATH        the lode that compares (default: the one built from NEW_REF, or for another
                     project one built from the source beside this script)
Every option of `lode compare` is passed on, such as --threshold 5 or --markdown FILE.

Examples:
  scripts/compare-revisions.sh main
  scripts/compare-revisions.sh --uncommitted
  scripts/compare-revisions.sh v1.2 main --bisect
  compare-revisions.sh v1.2 --build 'make bench' --benchmark out/bench -- data/large.txt
END
}

build=$BUILD_LODE benchmark=build/lode lode='' bisect='' uncommitted=''
refs=() options=() reports=() program_arguments=()
while (($#)); do
    case $1 in
    -h | --help) usage && exit 0 ;;
    --?*=*) set -- "${1%%=*}" "${1#*=}" "${@:2}" && continue ;;
    --) # Before any revision it only ends the options, as usual.
        if ((${#refs[@]})) || [[ $uncommitted ]]; then
            (($# == 1)) || program_arguments=("$@")
            break
        fi
        ;;
    --bisect | --uncommitted) printf -v "${1#--}" yes ;;
    --json | --force) reports+=("$1") ;;
    --more-is-better | --less-is-better | --sequential) options+=("$1") ;;
    --build | --benchmark | --lode | --markdown | --junit | \
        --threshold | --filter | --allow | --budget | --timeout | --kernel | --metric)
        (($# > 1)) || die "$1 needs a value"
        case $1 in
        --build | --benchmark | --lode) printf -v "${1#--}" %s "$2" ;;
        --markdown | --junit) reports+=("$1=$2") ;;
        *) options+=("$1=$2") ;;
        esac
        shift
        ;;
    -*) die "unknown option '$1' (see --help)" ;;
    *) refs+=("$1") ;;
    esac
    shift
done
if [[ $uncommitted ]]; then
    [[ -z $bisect ]] || die "--bisect searches commits, so it cannot take --uncommitted"
    ((${#refs[@]} <= 1)) || die "--uncommitted stands for NEW_REF, so it takes only BASE_REF"
else
    ((${#refs[@]} == 1 || ${#refs[@]} == 2)) || die "it needs BASE_REF [NEW_REF] (see --help)"
fi
for report in "${reports[@]}"; do
    [[ -z $bisect || $report != --json ]] || die "--bisect prints a hash, so it cannot take --json"
done
base_ref=${refs[0]:-HEAD} new_ref=${refs[1]:-HEAD}
[[ -z $lode ]] || has_program "$lode" >/dev/null || die "cannot run --lode $lode"

open_scratch close_repository
open_repository
base=$(resolve "$base_ref") || die "no revision '$base_ref'. $(fetch_failure)"
new=$(resolve "$new_ref") || die "no revision '$new_ref'. $(fetch_failure)"
if [[ -z $uncommitted && $new_ref == HEAD ]] && has_uncommitted_changes; then
    say "warning: changes that are not committed are not compared (see --uncommitted)"
fi
if [[ $bisect ]]; then
    need bisect
    fork=$(fork_point "$base" "$new") || die "$base_ref and $new_ref have no commit in common"
    [[ $fork != "$new" || $base == "$new" ]] ||
        die "$new_ref is older than $base_ref: GOOD comes first"
    if [[ $fork != "$base" ]]; then
        say "$base_ref is no ancestor of $new_ref, so GOOD is where they part: ${fork:0:12}"
        base=$fork base_ref=${fork:0:12}
    fi
fi

[[ $lode && $build != "$BUILD_LODE" ]] || need build
must_build "$base" "$base_ref"
if [[ $uncommitted ]]; then
    new=$UNCOMMITTED new_ref="the working tree"
fi
must_build "$new" "$new_ref"
if [[ -z $lode && ${benchmark##*/} == lode ]]; then
    lode=$(tree_of "$new")/$benchmark
elif [[ -z $lode ]]; then
    build_lode
fi

if [[ $bisect ]]; then
    bisect "$base" "$new" "${reports[@]}"
else
    compare "$base" "$new" "${reports[@]}" || exit
fi
