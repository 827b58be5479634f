#include "perf.h"

#include "clock.h"
#include "resources.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const double START_SECONDS = 3, STOP_SECONDS = 3;
enum { MOST_LISTING = 1 << 29 };

/* The user's settings could change its output, and it must not fetch symbols from a server. */
static const char *const environment[] = {"PERF_CONFIG=/dev/null", "DEBUGINFOD_URLS=", "LC_ALL=C",
                                          NULL};

static bool explain_refusal(const char *words, struct error *error)
{
    char level[16] = "";
    system_text("/proc/sys/kernel", "perf_event_paranoid", "", level, sizeof level);
    if (strstr(words, "perf_event_paranoid") || strstr(words, "ermission") ||
        strstr(words, "not permitted"))
        return strtol(level, NULL, 10) > 2
                   ? FAIL(error, "sampling is forbidden here: run 'sudo sysctl "
                                 "kernel.perf_event_paranoid=1'")
                   : FAIL(error, "sampling is forbidden here: let the container or sandbox call "
                                 "perf_event_open, as 'docker run --cap-add PERFMON' does");
    words += strncmp(words, "Error:\n", strlen("Error:\n")) == 0 ? strlen("Error:\n") : 0;
    return FAIL(error, "perf does not work here (%.*s): try 'perf record -e cpu-clock true'",
                (int)strcspn(words, "\n"), *words ? words : "it gave no reason");
}

/* Once its events are open perf starts `cat`, which echoes a line, and it ends when `cat` does. */
bool perf_start(struct process *perf, const char *file, int hertz, struct error *error)
{
    char pid[16], frequency[16], reply[8], words[4096] = "";
    snprintf(pid, sizeof pid, "%d", (int)getpid());
    snprintf(frequency, sizeof frequency, "%d", hertz);
    /* The three --no options save a second, and keep perf from copying programs to ~/.debug. */
    const char *const command[] = {"perf",
                                   "record",
                                   "--no-buildid",
                                   "--no-buildid-cache",
                                   "--no-bpf-event",
                                   "-e",
                                   "cpu-clock",
                                   "-F",
                                   frequency,
                                   "-o",
                                   file,
                                   "-p",
                                   pid,
                                   "--",
                                   "cat",
                                   NULL};
    struct process_spec spec = {command, .environment = environment, .input = STREAM_PIPE,
                                .output = STREAM_PIPE, .errors = STREAM_PIPE};
    if (!process_start(perf, &spec, error))
        return FAIL(
            error,
            "perf is not installed: it is in Debian's linux-perf and Ubuntu's linux-tools-generic");
    double deadline = clock_seconds() + START_SECONDS;
    if (process_write(perf, "\n", 1, deadline) == TRANSFER_DONE &&
        process_read_line(perf, reply, sizeof reply, deadline) == TRANSFER_DONE && !*reply)
        return true;
    process_await(perf, deadline);
    ssize_t length = read(perf->errors, words, sizeof words - 1);
    process_finish(perf, 0);
    return explain_refusal(length > 0 ? words : "", error);
}

bool perf_stop(struct process *perf, struct error *error)
{
    struct process_status status = process_finish(perf, clock_seconds() + STOP_SECONDS);
    return process_succeeded(status) || FAIL(error, "perf %s", process_describe(status).text);
}

/*
 * A line is one of these two, or of no interest:
 *
 *     20913  5512.031244: PERF_RECORD_FORK(20914:20914):(20913:20913)
 *     20914  5512.031391:     100000      557704f05653 LZ4_compress (/usr/bin/lz4)
 */
static void read_line(char *line, const struct perf_reader *reader)
{
    static const char fork[] = "PERF_RECORD_FORK(";
    char *rest = NULL, *after = NULL;
    pid_t pid = (pid_t)strtol(line, &rest, 10);
    double moment = strtod(rest, &rest);
    rest += strspn(rest, ": ");
    if (strncmp(rest, fork, strlen(fork)) == 0)
        reader->take_fork(reader->context, pid, (pid_t)strtol(strchr(rest, '(') + 1, NULL, 10));
    double nanoseconds = (double)strtoull(rest, &after, 10);
    uint64_t address = strtoull(after, &rest, 16);
    /* No C++ name has either opening, though a path may hold anything. */
    char *path = strstr(rest, " (/"), *other = strstr(rest, " ([");
    char *file = path && (!other || path < other) ? path : other;
    if (nanoseconds == 0 || !file || file == rest)
        return;
    *file = '\0';
    file += strlen(" (");
    file[strlen(file) - 1] = '\0';
    bool in_kernel = address >> 63;
    reader->take_sample(
        reader->context,
        &(struct perf_sample){pid, moment, nanoseconds * 1e-9,
                              in_kernel || strcmp(rest + 1, "[unknown]") == 0 ? NULL : rest + 1,
                              in_kernel ? "[kernel]" : file});
}

bool perf_read(const char *file, double seconds, const struct perf_reader *reader,
               struct error *error)
{
    const char *const command[] = {
        "perf", "script", "-i", file, "--show-task-events", "-F", "pid,time,period,ip,sym,dso",
        NULL};
    struct process_spec spec = {command, .environment = environment, .output = STREAM_PIPE,
                                .errors = STREAM_PIPE};
    struct process_result result;
    if (!process_run(&spec, seconds, MOST_LISTING, &result, error))
        return false;
    bool good = process_succeeded(result.status);
    if (result.status.end == PROCESS_TIMED_OUT)
        error_set(error, "perf needs more time to read the symbols: give a larger --profile");
    else if (!good)
        error_set(error, "perf script %s: %s", process_describe(result.status).text,
                  contents_last_line(&result.errors));
    for (char *rest = result.output.text; good && rest;)
        read_line(strsep(&rest, "\n"), reader);
    process_result_free(&result);
    return good;
}
