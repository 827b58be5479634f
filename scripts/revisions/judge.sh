# shellcheck shell=bash
# Asks `lode compare` about two commits, and reads its answer.
# shellcheck disable=SC2154  # the options are compare-revisions.sh's

readonly TRIES=3

# Their names make one argument, and Linux limits that to 128 KiB.
readonly MOST_FOLLOWED=100

# compare BASE NEW [OPTION...]: runs the gate on two commits that are built.
compare() {
    interruptible "$lode" compare "${options[@]}" "${@:3}" \
        "$(tree_of "$1")/$benchmark" "$(tree_of "$2")/$benchmark" "${program_arguments[@]}"
}

# answer [OPTION...] QUERY: runs jq on the latest comparison.
answer() {
    jq --raw-output "$@" "$scratch/answer.json"
}

# has_case VERDICT...
has_case() {
    # shellcheck disable=SC2016  # a variable of jq's
    answer --exit-status --arg wanted "$*" \
        'any(.cases[]; .verdict | IN($wanted | split(" ")[]))' >/dev/null
}

# A line for each case that has one of these verdicts.
list_cases() {
    # shellcheck disable=SC2016  # variables of jq's
    answer --arg wanted "$*" '
        def percent: (if . >= 0 then "+" else "" end) + (. * 10 | round / 10 + 0 | tostring) + "%";
        .cases[] | select(.verdict | IN($wanted | split(" ")[]))
        | "  \(.name | gsub("[[:cntrl:]]"; "?")): \(.verdict)"
          + (.change_percent | if . then ", " + percent else "" end)
          + if .low_percent and .high_percent
            then " (\(.low_percent | percent) to \(.high_percent | percent))" else "" end'
}

# Makes later comparisons measure only the cases that are slower in the latest. In a name that is
# not UTF-8, the JSON has a ? for each stray byte.
follow_slower_cases() {
    local slower='[.cases[] | select(.verdict == "slower")]'
    if (($(answer "$slower | length") > MOST_FOLLOWED)); then
        say "following the $MOST_FOLLOWED cases that changed most"
    fi
    options+=("--filter=$(answer "$slower | sort_by(.change_percent | -fabs)[:$MOST_FOLLOWED]"'
        | map(.name | gsub("(?<sign>[\\[\\\\.^$*+(){|])"; "\\\(.sign)") | gsub("[?]"; "."))
        | "^(" + join("|") + ")$"')")
}

# judge BASE NEW [OPTION...]: sets $verdict to slower, "not slower", inconclusive, "not built" or
# "not run". An inconclusive comparison is made again, with twice the time.
# shellcheck disable=SC2034  # bisect.sh reads it
judge() {
    local try status longer=()
    verdict="not built"
    builds "$1" && builds "$2" || return 0
    for ((try = 1; try <= TRIES; try++)); do
        ((try == 1)) || say "inconclusive, so measuring again"
        status=0
        compare "$@" --json "${longer[@]}" >"$scratch/answer.json" || status=$?
        if ((status == 2 || status > 3)); then
            verdict="not run"
        elif has_case slower; then
            verdict=slower
        elif has_case inconclusive; then
            verdict=inconclusive
            longer=("--budget=$(answer '2 * .seconds + 1')")
            continue
        elif has_case unchanged faster; then
            verdict="not slower"
        else
            verdict="not run"
        fi
        break
    done
}
