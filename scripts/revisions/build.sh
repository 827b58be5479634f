# shellcheck shell=bash
# Builds each commit once, with the command $build that makes the program $benchmark.
# shellcheck disable=SC2154  # the options are compare-revisions.sh's

# shellcheck disable=SC2016  # it is expanded when it runs
readonly BUILD_LODE='cmake -S . -B "${LODE_OUT:-build}" -DLODE_TESTS=OFF &&
    cmake --build "${LODE_OUT:-build}" --target lode_program --parallel "$(nproc)"'

# In place of a commit: the working tree.
readonly UNCOMMITTED=uncommitted-work

declare -A build_faults # for each commit that was tried; empty if it was built

# The folders' names are equally long, so that paths built into the programs move no code or data.
tree_of() {
    echo "$scratch/trees/${1:0:${#UNCOMMITTED}}"
}

# logged FOLDER COMMAND: runs a shell command in a process group of its own.
logged() {
    interruptible setsid env --chdir="$1" bash -ec "$2" >"$scratch/build.log" 2>&1
}

check_out() {
    local tree
    tree=$(tree_of "$1")
    add_worktree "$tree" "${1/#$UNCOMMITTED/HEAD}" || die "cannot check out $1"
    if [[ -f $tree/.gitmodules ]]; then
        git -C "$tree" submodule update --init --recursive &>"$scratch/build.log" </dev/null ||
            return
    fi
    [[ $1 != "$UNCOMMITTED" ]] || copy_uncommitted "$tree" "$benchmark" ||
        die "cannot copy the working tree"
}

# builds COMMIT [NAME]: whether it does. If not, $build_faults says why.
builds() {
    if [[ ! ${build_faults[$1]+tried} ]]; then
        say "building ${2:-$(title_of "$1")}"
        build_faults[$1]=''
        if ! check_out "$1" || ! logged "$(tree_of "$1")" "$build"; then
            build_faults[$1]=failed
        elif [[ ! -f $(tree_of "$1")/$benchmark ]]; then
            build_faults[$1]="made no $benchmark (see --benchmark)"
        fi
    fi
    [[ -z ${build_faults[$1]} ]]
}

die_of_build() {
    tail -n 40 "$scratch/build.log" >&2
    die "the build of $*"
}

# must_build COMMIT NAME
must_build() {
    local name="$2 (${1:0:12})"
    [[ $1 != "$UNCOMMITTED" ]] || name=$2
    [[ $1 != "$2"* ]] || name=$(title_of "$1")
    builds "$1" "$name" || die_of_build "$2 ${build_faults[$1]}"
}

# Sets $lode to one that is built from the source beside these scripts.
build_lode() {
    say "building lode (naming one that is already built saves this)"
    LODE_OUT=$scratch/lode logged "$lode_root" "$BUILD_LODE" || die_of_build "lode failed"
    # shellcheck disable=SC2034  # it is the result
    lode=$scratch/lode/lode
}
