# shellcheck shell=bash
# The user's repository: finding its commits, and checking them out beside it.
# shellcheck disable=SC2154  # $scratch is scratch.sh's

git_dir=''

# In a container root often works in a checkout that another user owns, which git refuses. The job
# is to run that checkout's code, so its owner is trusted, in the way that git trusts sudo's caller.
trust_owner() {
    local top
    top=$(pwd -P)
    while [[ $top && ! -e $top/.git ]]; do
        top=${top%/*}
    done
    SUDO_UID=$(stat -c %u "$top/")
    export SUDO_UID
}

open_repository() {
    local refusal
    has_program git >/dev/null || die "git is not installed"
    ((EUID != 0)) || git rev-parse --git-dir &>/dev/null || trust_owner
    refusal=$(git rev-parse --git-dir 2>&1) ||
        die "$PWD is not in a git repository that can be used: ${refusal%%$'\n'*}"
    # Inside a git hook these would point the new worktrees at the user's index.
    unset GIT_INDEX_FILE GIT_DIR GIT_WORK_TREE
    export GIT_OPTIONAL_LOCKS=0 # or `git status` would rewrite that index
    mkdir "$scratch/trees"
    touch "$scratch/fetch.log" "$scratch/opened"
    git_dir=$(realpath "$(git rev-parse --git-common-dir)")
}

close_repository() {
    local tree
    [[ $git_dir ]] || return 0
    for tree in "$scratch"/trees/*; do
        [[ ! -d $tree ]] || git worktree remove --force --force "$tree" 2>/dev/null ||
            { rm -rf "$tree" && git worktree remove --force --force "$tree"; } || true
    done
    # What root fetched must not keep the owner from writing to their own repository.
    if ((EUID == 0)) && [[ ! -O $git_dir ]]; then
        find "$git_dir" -user 0 -newerct "@$(($(stat -c %Y "$scratch/opened") - 1))" \
            -execdir chown --no-dereference --reference="$git_dir" {} +
    fi
}

# ---- Commits ----

commit_of() {
    git rev-parse --verify --quiet --end-of-options "$1^{commit}"
}

# Such as "4f2a9c01d3e7 Cache the table".
title_of() {
    git log -1 --no-show-signature --abbrev=12 --format='%h %s' "$1" -- | tr -d '\000-\011\013-\037'
}

is_shallow() {
    [[ $(git rev-parse --is-shallow-repository) == true ]]
}

fetch() {
    git -c gc.auto=0 -c maintenance.auto=false fetch --quiet --no-tags "$@" 2>"$scratch/fetch.log"
}

fetch_failure() {
    head -n 1 "$scratch/fetch.log"
}

# Prints the commit of a branch, tag or hash, which a CI checkout often has to fetch first.
find_or_fetch() {
    local name=$1 depth=()
    commit_of "$name" || commit_of "origin/$name" || {
        # A colon would make it a refspec, which writes to a local branch.
        [[ $name != *:* ]] || return 1
        ! is_shallow || depth=(--depth=1)
        say "fetching $name from origin"
        fetch "${depth[@]}" origin "${name#origin/}" && commit_of FETCH_HEAD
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
        fetch "$more" origin "$tip" || return 1
    done
    commit_of "$tip$steps"
}

# fork_point OLD NEW: their newest common ancestor, with every commit from there to NEW at hand.
fork_point() {
    # Where a shallow clone's history ends, a commit seems to have no parents.
    if is_shallow && [[ $(git rev-list --max-parents=0 "$1..$2" --) ]]; then
        say "fetching the history from origin"
        fetch --unshallow origin "$1" "$2" || say "that failed: $(fetch_failure)"
    fi
    git merge-base "$1" "$2"
}

# ---- Trees ----

# add_worktree FOLDER COMMIT [OPTION...]
add_worktree() {
    git -c core.hooksPath=/dev/null worktree add --quiet --detach "${@:3}" "$1" "$2" >&2
}

has_uncommitted_changes() {
    [[ $(git status --porcelain --untracked-files=no 2>/dev/null) ]]
}

# What an earlier build left must not be copied even if git does not ignore it, or it could pass for
# up to date.
readonly LEFT_BY_BUILDS=('*.o' '*.a' '*.so' CMakeCache.txt CMakeFiles)

# existing_files PREFIX: keeps the paths on its input that exist. A submodule stands for its files.
existing_files() {
    local path
    while IFS= read -rd '' path; do
        path=$1${path%/}
        if [[ -e $path/.git && ! -L $path ]]; then
            git -C "$path" ls-files -z --cached --others --exclude-standard \
                "${LEFT_BY_BUILDS[@]/#/--exclude=}" | existing_files "$path/" || return
        elif [[ -e $path || -L $path ]]; then
            printf '%s\0' "$path"
        fi
    done
}

# copy_uncommitted FOLDER PROGRAM: makes a checkout of HEAD like the working tree, without PROGRAM.
copy_uncommitted() (
    local changed=(git diff-index -z --name-only --ignore-submodules=none)
    cd "$(git rev-parse --show-toplevel)" || return
    "${changed[@]}" HEAD -- | (cd "$1" && xargs -0 rm -rf --) || return
    {
        "${changed[@]}" --diff-filter=d HEAD -- &&
            git ls-files -z --others --exclude-standard "${LEFT_BY_BUILDS[@]/#/--exclude=}" \
                --exclude="/${2#./}"
    } | existing_files '' | tar --create --file - --no-recursion --null --files-from - |
        tar --extract --file - --touch --no-same-owner --directory "$1"
)
