/*
 * Reading and writing a child's pipes against a deadline.
 *
 * A pipe stays open for as long as any descendant holds it, so end of file alone does not show that
 * the child has gone. Each wait therefore wakes now and then to look at the child itself.
 */
#include "process.h"

#include "clock.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LOOK_MILLISECONDS = 50, CHUNK_BYTES = 16384 };

/* TRANSFER_DONE when one of the pipes is ready. */
static enum transfer await_pipes(const struct process *process, struct pollfd *pipes, nfds_t count,
                                 double deadline)
{
    for (bool ended = false;; ended = process_await(process, 0)) {
        double left = (deadline - clock_seconds()) * 1000;
        int wait = left < LOOK_MILLISECONDS ? (int)(left > 0 ? left + 1 : 0) : LOOK_MILLISECONDS;
        if (poll(pipes, count, ended ? 0 : wait) > 0)
            return TRANSFER_DONE;
        if (ended)
            return TRANSFER_CLOSED;
        if (left <= 0)
            return TRANSFER_TIMED_OUT;
    }
}

static enum transfer move_bytes(const struct process *process, struct pollfd pipe, char *data,
                                size_t bytes, double deadline)
{
    while (bytes > 0) {
        ssize_t moved =
            pipe.events == POLLIN ? read(pipe.fd, data, bytes) : write(pipe.fd, data, bytes);
        if (moved > 0) {
            data += moved;
            bytes -= (size_t)moved;
            continue;
        }
        if (moved == 0 || (errno != EAGAIN && errno != EINTR))
            return TRANSFER_CLOSED;
        enum transfer waited = await_pipes(process, &pipe, 1, deadline);
        if (waited != TRANSFER_DONE)
            return waited;
    }
    return TRANSFER_DONE;
}

enum transfer process_write(const struct process *process, const void *data, size_t bytes,
                            double deadline)
{
    return move_bytes(process, (struct pollfd){process->input, POLLOUT, 0}, (char *)data, bytes,
                      deadline);
}

enum transfer process_read(const struct process *process, void *data, size_t bytes, double deadline)
{
    return move_bytes(process, (struct pollfd){process->output, POLLIN, 0}, data, bytes, deadline);
}

enum transfer process_read_line(const struct process *process, char *line, size_t capacity,
                                double deadline)
{
    for (size_t length = 0;; length++) {
        line[length] = '\0';
        char next = '\0';
        enum transfer result = process_read(process, &next, 1, deadline);
        if (result != TRANSFER_DONE || next == '\n')
            return result;
        if (length + 1 == capacity)
            return TRANSFER_TOO_LONG;
        line[length] = next;
    }
}

enum capture { CAPTURE_GOING, CAPTURE_FLOODED, CAPTURE_NO_MEMORY };

/* Appends what is waiting in a pipe, and at its end takes it off the poll list. */
static enum capture capture_chunk(struct pollfd *pipe, struct contents *captured, size_t limit)
{
    char chunk[CHUNK_BYTES];
    ssize_t got = read(pipe->fd, chunk, sizeof chunk);
    if (got == 0)
        pipe->fd = -1;
    if (got <= 0)
        return CAPTURE_GOING;
    size_t room = limit - captured->length;
    size_t kept = (size_t)got < room ? (size_t)got : room;
    char *text = realloc(captured->text, captured->length + kept + 1);
    if (!text)
        return CAPTURE_NO_MEMORY;
    memcpy(text + captured->length, chunk, kept);
    captured->text = text;
    captured->length += kept;
    text[captured->length] = '\0';
    return kept < (size_t)got ? CAPTURE_FLOODED : CAPTURE_GOING;
}

bool process_collect(const struct process *process, size_t limit, struct contents *output)
{
    struct pollfd pipe = {process->output, POLLIN, 0};
    enum capture state = CAPTURE_GOING;
    while (state == CAPTURE_GOING && TEMP_FAILURE_RETRY(poll(&pipe, 1, 0)) > 0)
        state = capture_chunk(&pipe, output, limit);
    return pipe.fd >= 0;
}

static enum capture capture_all(const struct process *process, double deadline, size_t limit,
                                struct process_result *result)
{
    struct pollfd pipes[] = {{process->output, POLLIN, 0}, {process->errors, POLLIN, 0}};
    struct contents *captured[] = {&result->output, &result->errors};
    enum capture state = CAPTURE_GOING;
    while (state == CAPTURE_GOING && (pipes[0].fd >= 0 || pipes[1].fd >= 0) &&
           await_pipes(process, pipes, 2, deadline) == TRANSFER_DONE) {
        for (int i = 0; i < 2 && state == CAPTURE_GOING; i++) {
            if (pipes[i].revents)
                state = capture_chunk(&pipes[i], captured[i], limit);
        }
        if (clock_seconds() > deadline && !process_await(process, 0))
            break;
    }
    return state;
}

bool process_run(const struct process_spec *spec, double seconds, size_t limit,
                 struct process_result *result, struct error *error)
{
    *result = (struct process_result){0};
    struct process process;
    if (!process_start(&process, spec, error))
        return false;
    if (process.input >= 0)
        close(process.input);
    process.input = -1;

    double deadline = clock_seconds() + seconds;
    result->output.text = calloc(1, 1);
    result->errors.text = calloc(1, 1);
    enum capture state = result->output.text && result->errors.text
                             ? capture_all(&process, deadline, limit, result)
                             : CAPTURE_NO_MEMORY;
    result->status = process_finish(&process, state == CAPTURE_GOING ? deadline : 0);
    if (state == CAPTURE_FLOODED)
        result->status.end = PROCESS_FLOODED;
    if (state != CAPTURE_NO_MEMORY)
        return true;
    process_result_free(result);
    return FAIL(error, "out of memory for the output of %s", spec->argv[0]);
}

void process_result_free(struct process_result *result)
{
    free(result->output.text);
    free(result->errors.text);
    *result = (struct process_result){0};
}
