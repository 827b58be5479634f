# shellcheck shell=bash
# Messages, and a scratch folder that goes away however the script ends.

say() {
    local program=${0##*/}
    echo "${program%.sh}: $*" >&2
}

die() {
    say "$@"
    exit 2
}

child=''

# Runs a long command. Bash acts on a signal at once only while it is in `wait`.
interruptible() {
    local status=0
    "$@" </dev/null &
    child=$!
    wait "$child" || status=$?
    child=''
    return "$status"
}

# A child that leads a process group takes the group with it, so that nothing writes on.
stop_child() {
    [[ $child ]] || return 0
    kill -TERM -- "-$child" || kill -TERM "$child" || true
    wait "$child" || true
    kill -KILL -- "-$child" || true
} 2>/dev/null

close_scratch() {
    trap '' INT TERM HUP PIPE
    stop_child
    "$@" || true
    rm -rf "$scratch"
}

# open_scratch COMMAND: sets $scratch. COMMAND runs at the end, while the folder is still there.
open_scratch() {
    # A command that fails by surprise must not pass for status 1, which is a verdict.
    set -o errtrace
    trap 'exit 2' ERR
    scratch=$(realpath "$(mktemp -d)")
    # shellcheck disable=SC2064  # the command is known now
    trap "close_scratch $*" EXIT
    trap 'exit 129' HUP
    trap 'exit 130' INT
    trap 'exit 143' TERM
}
