#!/usr/bin/env bash
# The body of the action: pushes a run to the branch of results, and reports on all of them. It works
# in a repository of its own, so the checkout may be shallow, sparse or another user's.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../../.." && pwd)
source "$root/scripts/packages.sh"
source "$root/scripts/scratch.sh"
source "$root/scripts/build-lode.sh"
source "$root/.github/actions/summary.sh"

readonly PUSHES=3

# Gives git the checkout's way to reach origin, through the environment.
borrow_credentials() {
    local entry count=0 settings=()
    mapfile -d '' settings < <(git config --null --local --includes --get-regexp \
        '^(http\.|credential\.|url\.|core\.sshcommand$)')
    if [[ $token && $origin == "${GITHUB_SERVER_URL:-none}"/* && ${settings[*]} != *extraheader* ]]; then
        entry=$(printf 'x-access-token:%s' "$token" | base64 --wrap=0)
        settings+=("http.$GITHUB_SERVER_URL/.extraheader"$'\n'"AUTHORIZATION: basic $entry")
    fi
    for entry in "${settings[@]}"; do
        export "GIT_CONFIG_KEY_$count=${entry%%$'\n'*}" "GIT_CONFIG_VALUE_$count=${entry#*$'\n'}"
        export GIT_CONFIG_COUNT=$((++count))
    done
}

# The branch as origin has it now, in a new current folder. A new branch is empty.
check_out_runs() {
    local status=0
    git init --quiet "$1" && cd "$1"
    git ls-remote --exit-code -- "$origin" "$branch" >/dev/null || status=$?
    ((status == 0 || status == 2)) || die "cannot reach origin"
    parent=()
    ((status == 0)) || return 0
    git fetch --quiet --no-tags --depth=1 -- "$origin" "$branch" || die "cannot fetch $branch"
    git read-tree --reset -u FETCH_HEAD
    parent=(-p FETCH_HEAD)
}

# Runs are numbered, so that their names sort oldest first whatever the clocks said.
commit_run() {
    local runs=(runs/[0-9]*.json) number=0 name
    if [[ -e ${runs[-1]} && ${runs[-1]##*/} =~ ^[0-9]+ ]]; then
        number=$((10#${BASH_REMATCH[0]}))
    fi
    printf -v name 'runs/%06d-%.12s.json' $((number + 1)) "$head"
    install -D -m 644 "$results" "$name"
    git add --force "$name"
    commit=$(git -c user.name=lode -c user.email= commit-tree "${parent[@]}" -m "Add $name" \
        "$(git write-tree)")
}

results=$(realpath -m -- "${HISTORY_RESULTS:-}") page=$(realpath -m -- "$HISTORY_PAGE")
branch=refs/heads/$HISTORY_BRANCH token=${HISTORY_TOKEN:-}
unset HISTORY_TOKEN
[[ -f $results ]] || die "the input 'results' names no file: ${HISTORY_RESULTS:-}"
git check-ref-format "$branch" || die "the input 'branch' is no name for a branch"
xargs true <<<"${HISTORY_OPTIONS:-}" || die "the input 'options' has a quote that is not closed"
mapfile -d '' command < <(xargs printf '%s\0' history <<<"${HISTORY_OPTIONS:-}")

open_scratch true
find_lode "${HISTORY_LODE:-}"
# A damaged file on the branch would stop every later night.
"$lode" history "$results" &>"$scratch/refusal" || die "nothing was stored. $(<"$scratch/refusal")"

# Root in a container trusts the checkout's owner, in the way that git trusts sudo's caller.
((EUID != 0)) || export "SUDO_UID=$(stat -c %u .)"
head=$(git rev-parse HEAD) origin=$(git remote get-url origin)
[[ ! -d $origin ]] || origin=$(realpath "$origin")
borrow_credentials

for ((try = 1; ; try++)); do
    check_out_runs "$scratch/$try"
    commit_run
    ! git push --quiet --no-verify -- "$origin" "$commit:$branch" || break
    ((try < PUSHES)) || die "cannot push to $branch: the job needs 'contents: write'"
    say "the push failed, perhaps because another job pushed first: trying again"
done

mkdir -p "${page%/*}"
(cd runs && "$lode" "${command[@]}" --out "$page" [0-9]*.json) | tee "$scratch/table"
# Indented, the table is a block of code that no name in it can end.
{ printf '## Performance history\n\n' && sed 's/^/    /' "$scratch/table"; } | add_to_summary
