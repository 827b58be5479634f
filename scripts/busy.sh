# shellcheck shell=bash
# A process that keeps one CPU busy, for the calibrations.

busy_pid=''

start_busy() {
    # It watches this script, so that it ends even if the script is killed outright.
    (while kill -0 $$ 2>/dev/null; do for ((i = 0; i < 100000; i++)); do :; done; done) &
    busy_pid=$!
}

stop_busy() {
    [[ -z $busy_pid ]] || { kill "$busy_pid" && wait "$busy_pid"; } 2>/dev/null || true
    busy_pid=''
}
