# shellcheck shell=bash
# The search for the first slower commit. It keeps its state here, and never uses `git bisect`.
#
# It halves one line of descent, judging each commit against the line's oldest. If that ends at a
# merge, it searches the merged branch in the same way, against the commit that the branch left
# from. So a branch is not blamed for lacking a speed-up that came after it left.
# shellcheck disable=SC2154  # $verdict is judge.sh's

line=()     # commits, oldest first
verdicts=() # of those that were judged against the oldest
low=0       # the place of the last that is not slower,
high=0      # and of the first that is

# line_of_descent OLD NEW: from OLD to NEW, by first parents wherever they descend from OLD.
line_of_descent() {
    git rev-list --ancestry-path --parents "$1..$2" -- | awk -v old="$1" -v commit="$2" '
        { rows[$1] = $0 }
        END {
            while (commit in rows) {
                print commit
                count = split(rows[commit], parents)
                for (i = 2; i < count && !(parents[i] in rows) && parents[i] "" != old; i++) {}
                commit = parents[i]
            }
            print old
        }' | tac
}

# A commit that cannot time every followed case might hide the slow one.
judge_followed() {
    judge "$@"
    if [[ $verdict == "not slower" ]] && has_case wrong errored missing skipped new; then
        verdict="not run"
    fi
}

judge_place() {
    judge_followed "${line[0]}" "${line[$1]}"
    verdicts[$1]=$verdict
    say "${line[$1]:0:12}: $verdict"
}

find_bounds() {
    for ((high = 0; ; high++)); do
        [[ ${verdicts[high]:-} != slower ]] || return 0
        [[ ${verdicts[high]:-} != "not slower" ]] || low=$high
    done
}

# Prints the middle of the longest stretch of commits without a verdict, if there is one. Broken
# commits come in stretches too, so the neighbour of a skipped one is the worst to try next.
next_place() {
    local place start=$low longest=1 chosen=''
    for ((place = low + 1; place <= high; place++)); do
        [[ ${verdicts[place]:-} ]] || continue
        if ((place - start > longest)); then
            longest=$((place - start)) chosen=$(((start + place) / 2))
        fi
        start=$place
    done
    echo "$chosen"
}

narrow() {
    local place
    while find_bounds && place=$(next_place) && [[ $place ]]; do
        say "$((high - low)) commits are left"
        judge_place "$place"
    done
}

# Judges a place again, and once more if the two verdicts differ.
rejudge_place() {
    local first=${verdicts[$1]}
    judge_place "$1"
    [[ $verdict == "$first" ]] || judge_place "$1"
}

# search OLD NEW: one wrong verdict sends a bisection astray, so the two commits that it ends
# between are compared directly. If that shows nothing, their verdicts are checked, and the search
# goes on if one falls. $verdict is left as that of the direct comparison.
search() {
    local place checked=([0]=yes)
    mapfile -t line < <(line_of_descent "$1" "$2")
    verdicts=([0]="not slower" [${#line[@]} - 1]=slower)
    checked[${#line[@]} - 1]=yes
    while true; do
        narrow
        say "comparing ${line[high]:0:12} with ${line[low]:0:12}"
        judge_followed "${line[low]}" "${line[high]}"
        [[ $verdict != slower && ${checked[low]:-}${checked[high]:-} != yesyes ]] || return 0
        for place in "$low" "$high"; do
            [[ ${checked[place]:-} ]] || rejudge_place "$place"
            checked[place]=yes
        done
    done
}

# Searches the branch that the commit found has merged, if that branch is slower by itself.
search_merged_branch() {
    local before=${line[low]} parents parent fork
    ((high - low == 1)) || return 1
    read -ra parents < <(git log -1 --no-show-signature --format=%P "${line[high]}" --)
    for parent in "${parents[@]}"; do
        [[ $parent != "$before" ]] || continue
        fork=$(fork_point "$before" "$parent") || continue
        judge_followed "$fork" "$parent"
        echo "It merges ${parent:0:12}. Against ${fork:0:12}, which that left from: $verdict."
        [[ $verdict != slower ]] || { search "$fork" "$parent" && return; }
    done
    return 1
}

report_search() {
    local place
    echo
    if ((high - low > 1)); then
        echo "The slowdown is in one of $((high - low)) commits. Only the last could be judged:"
        for ((place = low + 1; place <= high; place++)); do
            echo "  $(title_of "${line[place]}") (${verdicts[place]})"
        done
    elif commit_of "${line[high]}^2" >/dev/null; then
        echo "The slowdown came with the merge $(title_of "${line[high]}")"
    else
        echo "The first slower commit is $(title_of "${line[high]}")"
    fi
    [[ $verdict != "not run" ]] || return 0
    echo "Against $(title_of "${line[low]}"):"
    list_cases slower faster unchanged inconclusive
    if [[ $verdict != slower ]]; then
        echo "That alone does not count as slower: smaller changes add up to the threshold here."
    elif has_case unchanged faster; then
        echo "For the cases that it does not explain, search again with it as GOOD."
    fi
}

# bisect GOOD BAD [OPTION...]: the options are for the comparison of those two. Ends the script.
bisect() {
    judge "$@"
    [[ $verdict != "not run" ]] || die "${2:0:12} could not be compared with ${1:0:12}"
    echo "$(title_of "$2") against $(title_of "$1"): $verdict"
    list_cases slower inconclusive wrong errored missing skipped
    [[ $verdict != inconclusive ]] || exit 3
    [[ $verdict == slower ]] || exit 0
    follow_slower_cases
    search "$1" "$2"
    report_search
    while search_merged_branch; do
        report_search
    done
    echo "${line[high]}"
    exit 1
}
