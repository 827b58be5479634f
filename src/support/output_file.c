#include "output_file.h"

#include "interrupt.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool cannot_write(struct output_file *output, struct error *error)
{
    error_set(error, "cannot write %s: %s", output->name, strerror(errno));
    output_abandon(output);
    return false;
}

bool output_open(struct output_file *output, const char *name, struct error *error)
{
    *output = (struct output_file){.name = name};
    if (strcmp(name, "-") == 0) {
        output->stream = stdout;
        return true;
    }
    struct stat old;
    bool exists = stat(name, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        output->stream = fopen(name, "we");
        return output->stream || cannot_write(output, error);
    }
    if (exists && access(name, W_OK) != 0)
        return cannot_write(output, error);
    output->target = exists ? realpath(name, NULL) : strdup(name);
    char *temporary = NULL;
    if (!output->target || asprintf(&temporary, "%s.%d.part", output->target, getpid()) < 0)
        return cannot_write(output, error);
    output->stream = unfinished_add(temporary) ? fopen(temporary, "wxe") : NULL;
    if (!output->stream) {
        unfinished_forget(temporary);
        free(temporary);
        return cannot_write(output, error);
    }
    output->temporary = temporary;
    return !exists || fchmod(fileno(output->stream), old.st_mode & 0777) == 0 ||
           cannot_write(output, error);
}

bool output_flush(FILE *stream, const char *name, struct error *error)
{
    if (fflush(stream) == 0 && !ferror(stream))
        return true;
    /* A stream keeps no errno of a failed write, so one more byte asks for the cause again. */
    bool again = putc('\n', stream) == EOF || fflush(stream) != 0;
    return FAIL(error, "cannot write %s: %s", stream == stdout ? "standard output" : name,
                again ? strerror(errno) : "a write failed, perhaps on a disk that was full then");
}

bool output_commit(struct output_file *output, struct error *error)
{
    if (!output_flush(output->stream, output->name, error)) {
        output_abandon(output);
        return false;
    }
    if (output->temporary) {
        if (fsync(fileno(output->stream)) != 0 || rename(output->temporary, output->target) != 0)
            return cannot_write(output, error);
        unfinished_forget(output->temporary);
        free(output->temporary);
        output->temporary = NULL;
    }
    output_abandon(output);
    return true;
}

void output_abandon(struct output_file *output)
{
    if (output->stream && output->stream != stdout)
        fclose(output->stream);
    if (output->temporary) {
        unlink(output->temporary);
        unfinished_forget(output->temporary);
    }
    free(output->temporary);
    free(output->target);
    *output = (struct output_file){0};
}

bool output_check(const char *name, struct error *error)
{
    struct stat old;
    if (stat(name, &old) == 0 && S_ISFIFO(old.st_mode))
        return true; /* opening and closing a pipe would end its reader */
    struct output_file output;
    bool writable = output_open(&output, name, error);
    output_abandon(&output);
    return writable;
}
