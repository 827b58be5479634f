# shellcheck shell=bash
# Text for GitHub, which drops a job summary of over 1 MiB and refuses a long comment.

# first_lines BYTES NOTICE: copies the whole lines of its input that fit, and then says it cut some.
first_lines() {
    LC_ALL=C awk -v room="$1" -v notice="$2" '
        (room -= length + 1) >= 0 { print }
        END { if (room < 0) print "\n" notice }'
}

add_to_summary() {
    first_lines 1000000 "The rest is in the log." >>"$GITHUB_STEP_SUMMARY"
}
