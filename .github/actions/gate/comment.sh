#!/usr/bin/env bash
# Posts the table that gate.sh left as one comment on the pull request, or updates that comment.
# The table is in the job summary already, so nothing here fails the job.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../../.." && pwd)
source "$root/scripts/packages.sh"
source "$root/scripts/scratch.sh"
source "$root/.github/actions/summary.sh"

readonly MOST_BYTES=60000 # GitHub refuses a comment of over 65536 characters

give_up() {
    echo "::notice title=Performance gate::No comment: $*. The table is in the job summary."
    exit 0
}

# request METHOD URL [CURL_OPTION...]: sets $status, and leaves the reply in the scratch folder.
request() {
    status=$(curl --disable --silent --show-error --globoff --max-time 60 --request "$1" \
        --url "$2" --header @"$scratch/request-headers" --dump-header "$scratch/headers" \
        --output "$scratch/reply" --write-out '%{http_code}' "${@:3}") || status=none
    [[ $status == 2?? ]]
}

give_up_on_status() {
    case $status in
    none) give_up "GitHub did not answer" ;;
    403 | 404)
        give_up "GitHub refused it with status $status. The token needs 'pull-requests: write'," \
            "which a pull request from a fork never gets"
        ;;
    *) give_up "GitHub answered with status $status" ;;
    esac
}

# Sets $comment to the number of ours, if there is one. Anyone can copy the marker, so the author
# must be the token's user. The token of a workflow or an app has no user, and writes as a bot.
find_comment() {
    local author='' page="$repository/issues/$pull/comments?per_page=100"
    ! request GET "$GITHUB_API_URL/user" || author=$(jq -r '.login // ""' "$scratch/reply") || true
    comment=''
    while [[ $page && -z $comment ]]; do
        [[ $page == "$GITHUB_API_URL"/* ]] || give_up "the list of comments leads to another server"
        request GET "$page" || give_up_on_status
        comment=$(jq --arg marker "$marker" --arg author "$author" '
            def ours: if $author == "" then .type == "Bot" else .login == $author end;
            first(.[] | select((.body // "" | startswith($marker)) and (.user | ours)).id | numbers)
            ' "$scratch/reply") || give_up "GitHub's answer is no list of comments"
        page=$(sed -nE 's/^link:.*<([^>]*)>; *rel="next".*/\1/Ip' "$scratch/headers")
    done
}

# Failures come first in the table, so a long one loses its end.
write_body() {
    echo "$marker"
    first_lines "$MOST_BYTES" "The rest is in the job summary." <"$table"
    echo
    printf 'For %s, from [this run](%s).\n' "$commit" \
        "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/actions/runs/$GITHUB_RUN_ID"
}

# The server's address has no default: only a runner, or a test with its own server, gives one.
for variable in GITHUB_{API_URL,SERVER_URL,REPOSITORY,RUN_ID,EVENT_PATH} RUNNER_TEMP GATE_TOKEN; do
    [[ ${!variable:-} ]] || give_up "$variable is not set"
done
table=$RUNNER_TEMP/lode-gate.md repository=$GITHUB_API_URL/repos/$GITHUB_REPOSITORY
[[ -s $table ]] || give_up "the gate left no table"
need comment || give_up "that takes curl and jq"
pull=$(jq '.pull_request.number | numbers' "$GITHUB_EVENT_PATH")
[[ $pull ]] || give_up "this event is not a pull request"
commit=$(jq -r '.pull_request.head.sha // "this pull request"' "$GITHUB_EVENT_PATH")
key=${GATE_COMMENT_KEY:-${GITHUB_JOB:-}}
marker=$(jq -nr --arg key "$key" '"<!-- lode gate: \($key | @uri) -->"')

open_scratch true
# In a file, since any process can read another's arguments.
printf '%s\n' "Authorization: Bearer $GATE_TOKEN" "Accept: application/vnd.github+json" \
    "Content-Type: application/json" >"$scratch/request-headers"
write_body | jq --raw-input --slurp '{body: .}' >"$scratch/body"
find_comment
if [[ $comment ]]; then
    request PATCH "$repository/issues/comments/$comment" --data-binary @"$scratch/body" ||
        give_up_on_status
    echo "Updated the comment on pull request $pull."
else
    request POST "$repository/issues/$pull/comments" --data-binary @"$scratch/body" ||
        give_up_on_status
    echo "Commented on pull request $pull."
fi
