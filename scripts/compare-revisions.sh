#!/usr/bin/env bash
# Builds two revisions of the repository that it is run in, each in a temporary worktree, and gates
# them with `lode compare`. The working tree, the index and the branches are left alone.
set -euo pipefail
lode_root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
source "$lode_root/scripts/packages.sh"

usage() {
    cat <<'END'
Usage: compare-revisions.sh BASE_REF [NEW_REF] [OPTIONS]

Tells whether NEW_REF (default HEAD) is slower than BASE_REF. A revision that the clone lacks is
fetched from origin. The exit status is that of `lode compare`, or 2 if a build fails.

Options:
  --build COMMAND    a shell command that builds a revision, run at its root (default: builds lode)
  --benchmark PATH   the program that it builds, from that root (default: build/lode)
  --lode PATH        the lode that compares (default: the one built from NEW_REF, or for another
                     project one built from the source beside this script)
Every option of `lode compare` is passed on, such as --threshold 5 or --markdown FILE.

Examples:
  scripts/compare-revisions.sh main
  compare-revisions.sh v1.2 --build 'make bench' --benchmark out/bench --filter BM_Parse
END
}

die() {
    echo "compare-revisions: $*" >&2
    exit 2
}

say() {
    echo "compare-revisions: $*" >&2
}

# shellcheck disable=SC2016  # it is expanded when it runs
readonly BUILD_LODE='cmake -S . -B "${LODE_OUT:-build}" -DLODE_TESTS=OFF &&
    cmake --build "${LODE_OUT:-build}" --target lode_program --parallel "$(nproc)"'

commit_of() {
    git rev-parse --verify --quiet --end-of-options "$1^{commit}"
}

is_shallow() {
    [[ $(git rev-parse --is-shallow-repository) == true ]]
}

# Prints the commit of a branch, tag or hash, which a CI checkout often has to fetch first.
find_or_fetch() {
    local name=$1 depth=()
    commit_of "$name" || commit_of "origin/$name" || {
        # A colon would make it a refspec, which writes to a local branch.
        [[ $name != *:* ]] || return 1
        ! is_shallow || depth=(--depth=1)
        say "fetching $name from origin"
        git fetch --quiet --no-tags "${depth[@]}" origin "${name#origin/}" 2>"$scratch/fetch.log" &&
            commit_of FETCH_HEAD
    }
}

# The same for any revision, such as main~2, whose ancestors a shallow clone may lack.
resolve() {
    local name=${1%%[~^]*} tip more
    local steps=${1#"$name"}
    commit_of "$1" && return
    tip=$(find_or_fetch "$name") || return 1
    for more in --deepen=20 --unshallow; do
        if commit_of "$tip$steps" >/dev/null || ! is_shallow; then
            break
        fi
        say "fetching the history of $name from origin"
        git fetch --quiet --no-tags "$more" origin "$tip" 2>"$scratch/fetch.log" || return 1
    done
    commit_of "$tip$steps"
}

# logged WHAT FOLDER COMMAND: runs a shell command, and shows its output only if it fails.
logged() {
    if ! (cd "$2" && bash -ec "$3") >"$scratch/build.log" 2>&1 </dev/null; then
        tail -n 40 "$scratch/build.log" >&2
        die "the build of $1 failed"
    fi
}

# build_revision REF COMMIT FOLDER
build_revision() {
    say "building $1 (${2:0:12})"
    git -c core.hooksPath=/dev/null worktree add --quiet --detach "$3" "$2" >&2 ||
        die "cannot check out $1"
    if [[ -f $3/.gitmodules ]]; then
        logged "$1" "$3" 'git submodule update --init --recursive'
    fi
    logged "$1" "$3" "$build"
    [[ -f $3/$benchmark ]] || die "the build of $1 made no $benchmark (see --benchmark)"
}

clean_up() {
    local tree
    for tree in "$scratch/base" "$scratch/head"; do
        [[ ! -d $tree ]] || git worktree remove --force --force "$tree" || true
    done
    rm -rf "$scratch"
}

build=$BUILD_LODE benchmark=build/lode lode='' refs=() passed=()
while (($#)); do
    case $1 in
    -h | --help) usage && exit 0 ;;
    --*=*) set -- "${1%%=*}" "${1#*=}" "${@:2}" && continue ;;
    --) ;;
    --json) passed+=("$1") ;;
    --build | --benchmark | --lode)
        (($# > 1)) || die "$1 needs a value"
        printf -v "${1#--}" %s "$2"
        shift
        ;;
    --threshold | --filter | --allow | --budget | --timeout | --kernel | --markdown | --junit)
        (($# > 1)) || die "$1 needs a value"
        passed+=("$1=$2")
        shift
        ;;
    -*) die "unknown option '$1' (see --help)" ;;
    *) refs+=("$1") ;;
    esac
    shift
done
((${#refs[@]} == 1 || ${#refs[@]} == 2)) || die "it needs BASE_REF [NEW_REF] (see --help)"
base_ref=${refs[0]} new_ref=${refs[1]:-HEAD}
[[ -z $lode ]] || has_program "$lode" >/dev/null || die "cannot run --lode $lode"
git rev-parse --git-dir >/dev/null 2>&1 || die "$PWD is not in a git repository"
# Inside a git hook these would point the new worktrees at the user's index.
unset GIT_INDEX_FILE GIT_DIR GIT_WORK_TREE

scratch=$(mktemp -d)
trap clean_up EXIT
touch "$scratch/fetch.log"
base=$(resolve "$base_ref") || die "no revision '$base_ref'. $(head -n 1 "$scratch/fetch.log")"
new=$(resolve "$new_ref") || die "no revision '$new_ref'. $(head -n 1 "$scratch/fetch.log")"
if [[ $new_ref == HEAD && $(git --no-optional-locks status --porcelain -uno) ]]; then
    say "warning: changes that are not committed are not compared"
fi

[[ $lode && $build != "$BUILD_LODE" ]] || need build
# The folders' names are equally long, so that paths built into the programs move no code or data.
build_revision "$base_ref" "$base" "$scratch/base"
build_revision "$new_ref" "$new" "$scratch/head"

if [[ -z $lode && ${benchmark##*/} == lode ]]; then
    lode=$scratch/head/$benchmark
elif [[ -z $lode ]]; then
    say "building lode (--lode names one that is already built)"
    LODE_OUT=$scratch/lode logged lode "$lode_root" "$BUILD_LODE"
    lode=$scratch/lode/lode
fi
"$lode" compare "${passed[@]}" -- "$scratch/base/$benchmark" "$scratch/head/$benchmark"
