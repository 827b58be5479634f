#!/usr/bin/env bash
# The body of the action: pushes a run to the branch of results, and reports on all of them.
set -euo pipefail
lode_root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../../.." && pwd)
source "$lode_root/scripts/packages.sh"
source "$lode_root/scripts/revisions/scratch.sh"
source "$lode_root/scripts/revisions/repository.sh"
source "$lode_root/scripts/revisions/build.sh"

readonly PUSHES=3

# The branch as origin has it now, in $tree, with $parent naming its tip. A new branch is empty.
check_out_runs() {
    local status=0 depth=()
    git ls-remote --exit-code origin "$branch" >/dev/null || status=$?
    ((status == 0 || status == 2)) || die "cannot reach origin"
    parent=()
    if ((status == 2)); then
        add_worktree "$tree" HEAD --no-checkout
        return
    fi
    ! is_shallow || depth=(--depth=1)
    fetch "${depth[@]}" origin "$branch" || die "cannot fetch $branch. $(fetch_failure)"
    parent=(-p "$(commit_of FETCH_HEAD)")
    add_worktree "$tree" "${parent[1]}"
}

# Runs are numbered, so that their names sort oldest first whatever the clocks said.
commit_run() {
    local runs=("$tree"/runs/[0-9]*.json) number=0 name
    if [[ -e ${runs[-1]} && ${runs[-1]##*/} =~ ^[0-9]+ ]]; then
        number=$((10#${BASH_REMATCH[0]}))
    fi
    printf -v name 'runs/%06d-%.12s.json' $((number + 1)) "$(commit_of HEAD)"
    install -D -m 644 "$results" "$tree/$name"
    git -C "$tree" add --force "$name"
    git -c user.name=lode -c user.email= commit-tree "${parent[@]}" -m "Add $name" \
        "$(git -C "$tree" write-tree)" >"$scratch/commit"
}

results=$(realpath -m -- "${HISTORY_RESULTS:-}") page=$(realpath -m -- "$HISTORY_PAGE")
branch=refs/heads/$HISTORY_BRANCH lode=${HISTORY_LODE:-}
[[ -f $results ]] || die "the input 'results' names no file: ${HISTORY_RESULTS:-}"
xargs true <<<"${HISTORY_OPTIONS:-}" || die "the input 'options' has a quote that is not closed"
mapfile -d '' command < <(xargs printf '%s\0' history <<<"${HISTORY_OPTIONS:-}")

open_scratch close_repository
open_repository
git check-ref-format "$branch" || die "the input 'branch' is no name for a branch"
if [[ -z $lode ]]; then
    need build
    build_lode
fi
lode=$(has_program "$lode") || die "cannot run the input 'lode'"
lode=$(realpath "$lode")
# A damaged file on the branch would stop every later night.
"$lode" history "$results" &>"$scratch/refusal" || die "nothing was stored. $(<"$scratch/refusal")"

for ((try = 1; ; try++)); do
    tree=$scratch/trees/$try
    check_out_runs
    commit_run
    ! git push --quiet --no-verify origin "$(<"$scratch/commit"):$branch" || break
    ((try < PUSHES)) || die "cannot push to $branch: the job needs 'contents: write'"
    say "the push failed, perhaps because another job pushed first: trying again"
done

mkdir -p "${page%/*}"
(cd "$tree/runs" && "$lode" "${command[@]}" --out "$page" [0-9]*.json) | tee "$scratch/table"
# Indented, the table is a block of code that no name in it can end.
printf '## Performance history\n\n' >>"$GITHUB_STEP_SUMMARY"
sed 's/^/    /' "$scratch/table" >>"$GITHUB_STEP_SUMMARY"
