/*
 * A program takes the copy of a library because LD_LIBRARY_PATH names it first. But a script may
 * start a program by its absolute path, an RPATH outranks that variable, and TMPDIR may forbid
 * programs. So the probe is repeated in the mirror. A file that is still loaded from its own place
 * is dropped from the page cache and read again instead, which also gives it other pages.
 */
#include "executable.h"

#include "folders.h"
#include "temp_folder.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/magic.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/vfs.h>
#include <unistd.h>

static const double PROBE_TIMEOUT = 20;
enum { ANSWER_LIMIT = 16 << 20 };

/* Enough to reach every place in a cache line on the heap, and in a page on the stack. */
enum { PATH_PADDING = 64, ENVIRONMENT_PADDING = 4096 };

/* The shorter of the two paths gets up to this much more, since a name has at most 255 bytes. */
enum { PATH_EVENING = 160 };

bool executable_open(struct executable *program, struct gate *gate, enum side side,
                     struct error *error)
{
    *program = (struct executable){gate, side, .label = gate->labels[side]};
    program->temp = temp_folder_open((struct temp_folder_ending){0}, error);
    if (!program->temp)
        return false;
    code_files_add(&program->loaded, NULL, gate->options.paths[side], false, &gate->pool);
    return program->loaded.count ||
           FAIL(error, "cannot read %s: %s", program->label, strerror(errno));
}

void executable_close(struct executable *program)
{
    if (*program->mirror)
        folder_remove(program->mirror);
    old_copies_free(&program->old_copies);
    process_result_free(&program->answer);
}

/* NULL if it needs no change. */
static const char *library_path(const struct executable *program, struct pool *pool)
{
    const char *usual = getenv("LD_LIBRARY_PATH"), *folders = "";
    for (size_t i = 0; *program->mirror && i < program->own.count; i++) {
        const struct code_file *file = &program->own.items[i];
        const char *folder =
            pool_text(pool, ":%s%.*s", program->mirror,
                      (int)(strrchr(file->path, '/') + 1 - file->path), file->path);
        if (file->is_library)
            folders = pool_text(pool, "%s%s", folders, folder);
    }
    if (!*folders)
        return NULL;
    return pool_text(pool, "LD_LIBRARY_PATH=%s%s%s", folders + 1, usual && *usual ? ":" : "",
                     usual ? usual : "");
}

static const char *logs_of(const struct executable *program, struct pool *pool)
{
    return pool_text(pool, "%s/loader-%d", program->temp, program->side);
}

struct process_spec executable_spec(const struct executable *program, const char *const *arguments,
                                    const char *const *environment, const char *folder,
                                    struct pool *pool)
{
    const char **words = NULL, **variables = NULL;
    folder = folder ? folder : program->gate->options.folders[program->side];
    size_t word_count = 0, variable_count = 0;
    POOL_APPEND(pool, words, word_count,
                pool_text(pool, "%s%s", program->mirror, program->loaded.items->path));
    pool_append_words(pool, &words, &word_count, arguments);
    POOL_APPEND(pool, words, word_count, NULL);

    pool_append_words(pool, &variables, &variable_count, environment);
    POOL_APPEND(pool, variables, variable_count,
                pool_text(pool, "LODE_PADDING=%0*d", program->padding, 0));
    const char *logging[3] = {NULL};
    if (program->is_observed)
        code_files_watch(logs_of(program, pool), logging, pool);
    pool_append_words(pool, &variables, &variable_count, logging);
    if (folder)
        POOL_APPEND(pool, variables, variable_count, pool_text(pool, "PWD=%s", folder));
    POOL_APPEND(pool, variables, variable_count, library_path(program, pool));
    POOL_APPEND(pool, variables, variable_count, NULL);
    return (struct process_spec){.argv = words, .environment = variables, .directory = folder};
}

static bool start_observing(struct executable *program, struct error *error)
{
    program->is_observed = folder_make(logs_of(program, &program->gate->pool), error);
    return program->is_observed;
}

static void stop_observing(struct executable *program, struct code_files *loaded)
{
    struct gate *gate = program->gate;
    const char *logs = logs_of(program, &gate->pool);
    code_files_read(loaded, logs, gate->options.folders[program->side], &gate->pool);
    folder_remove(logs);
    program->is_observed = false;
}

bool executables_observe(struct executable programs[SIDES], struct error *error)
{
    return start_observing(&programs[BASE], error) && start_observing(&programs[NEW], error);
}

/* Makes the latest probe, from the mirror if there is one. */
static bool run_probe(const struct executable *program, struct process_result *answer,
                      struct error *error)
{
    struct gate *gate = program->gate;
    struct process_spec spec = executable_spec(program, program->probe_arguments,
                                               program->probe_environment, NULL, &gate->pool);
    spec.output = spec.errors = STREAM_PIPE;
    double timeout = gate->options.timeout > 0 ? gate->options.timeout : PROBE_TIMEOUT;
    return (!gate->pool.failed || FAIL(error, "out of memory")) &&
           process_run(&spec, timeout, ANSWER_LIMIT, answer, error);
}

bool executable_probe(struct executable *program, const char *const *arguments,
                      const char *const *environment, struct error *error)
{
    struct gate *gate = program->gate;
    struct process_result *answer = &program->answer;
    const char **kept = NULL;
    size_t count = 0;
    pool_append_words(&gate->pool, &kept, &count, arguments);
    POOL_APPEND(&gate->pool, kept, count, NULL);
    program->probe_arguments = kept;
    program->probe_environment = environment;
    program->loaded.count = 1;
    process_result_free(answer);
    bool ran = start_observing(program, error) && run_probe(program, answer, error);
    stop_observing(program, &program->loaded);
    if (!ran)
        return false;
    if (answer->status.end == PROCESS_EXITED)
        return true;
    const char *last = contents_last_line(&answer->errors);
    return FAIL(error, "'%s %s' %s%s%.300s", program->label, *arguments,
                process_describe(answer->status).text, *last ? ": " : "", last);
}

static bool repeat_probe(void *context, struct executable *program)
{
    (void)context;
    struct process_result answer = {0};
    bool same =
        run_probe(program, &answer, &(struct error){""}) && answer.status.end == PROCESS_EXITED &&
        answer.status.code == program->answer.status.code &&
        contents_count_lines(&answer.output) == contents_count_lines(&program->answer.output);
    process_result_free(&answer);
    return same;
}

/* Whether all goes in the mirror as it did outside. It marks the files that stay in place. */
static bool runs_in_mirror(struct executable *program, executable_repeat *repeat, void *context)
{
    struct code_files loaded = {0};
    struct pool *pool = &program->gate->pool;
    code_files_add(&loaded, NULL,
                   pool_text(pool, "%s%s", program->mirror, program->own.items->path), false, pool);
    bool same = start_observing(program, &(struct error){""}) && repeat(context, program);
    stop_observing(program, &loaded);
    same &= loaded.count == program->loaded.count;
    for (size_t i = 0, root = strlen(program->mirror); same && i < loaded.count; i++) {
        bool is_copy = strncmp(loaded.items[i].real, program->mirror, root) == 0;
        const char *original = loaded.items[i].real + (is_copy ? root : 0);
        struct code_file *own = code_files_find(&program->own, original);
        if (own)
            own->in_place = !is_copy;
        same = code_files_find(&program->loaded, original);
    }
    return same;
}

static void leave_mirror(struct executable *program)
{
    if (*program->mirror)
        folder_remove(program->mirror);
    *program->mirror = '\0';
    for (size_t i = 0; i < program->own.count; i++)
        program->own.items[i].in_place = true;
}

static bool prepare(struct executable *program, const struct executable *other,
                    executable_repeat *repeat, void *context, struct error *error)
{
    struct gate *gate = program->gate;
    struct code_files *own = &program->own;
    bool copied = true;
    snprintf(program->mirror, sizeof program->mirror, "%s/%d-", program->temp, program->side);
    for (size_t i = 0; i < program->loaded.count; i++) {
        const struct code_file *file = &program->loaded.items[i];
        if (i > 0 && code_files_find(&other->loaded, file->real))
            continue;
        POOL_APPEND(&gate->pool, own->items, own->count, *file);
        copied = copied && mirror_add(program->mirror, file) &&
                 mirror_copy(program->mirror, file, &program->old_copies);
    }
    if (gate->pool.failed)
        return FAIL(error, "out of memory");
    if (!copied || !runs_in_mirror(program, repeat, context))
        leave_mirror(program);
    for (size_t i = 0; i < own->count; i++) {
        struct code_file *file = &own->items[i];
        struct statfs system;
        if (file->in_place && file_starts_with(file->real, ELF_MAGIC) &&
            statfs(file->real, &system) == 0 && system.f_type == TMPFS_MAGIC)
            GATE_WARN(gate,
                      "%s cannot be run from a copy, and its tmpfs keeps it in the same pages of "
                      "memory, which can change its speed by several percent: move it to a disk",
                      file->real);
    }
    return true;
}

/* A program that has no RPATH takes an installed library in place of the one built with it. */
static void warn_about_unused_libraries(const struct executable programs[SIDES])
{
    static const char *const places[] = {".", "lib", "../lib", ".libs"};
    struct gate *gate = programs->gate;
    const struct code_files *loaded = &programs[NEW].loaded;
    const char *path = loaded->items->real;
    for (const struct code_file *file = loaded->items + 1; file < loaded->items + loaded->count;
         file++) {
        struct code_files built = {0};
        for (size_t i = 0; file->is_library && i < sizeof places / sizeof *places; i++)
            code_files_add(&built, NULL,
                           pool_text(&gate->pool, "%.*s/%s%s", (int)(strrchr(path, '/') - path),
                                     path, places[i], strrchr(file->path, '/')),
                           true, &gate->pool);
        if (built.count && !code_files_find(&built, file->real) &&
            code_files_find(&programs[BASE].loaded, file->real))
            GATE_WARN(gate,
                      "both sides load %s, so a change in NEW's own %s cannot show: link the "
                      "programs with an RPATH to their own, or statically",
                      file->path, strrchr(file->path, '/') + 1);
    }
}

bool executables_prepare(struct executable programs[SIDES], executable_repeat *repeat,
                         void *context, struct error *error)
{
    for (struct executable *program = programs; program < programs + SIDES; program++) {
        if (program->is_observed)
            stop_observing(program, &program->loaded);
    }
    warn_about_unused_libraries(programs);
    repeat = repeat ? repeat : repeat_probe;
    return prepare(&programs[BASE], &programs[NEW], repeat, context, error) &&
           prepare(&programs[NEW], &programs[BASE], repeat, context, error);
}

void executables_use_originals(struct executable programs[SIDES])
{
    leave_mirror(&programs[BASE]);
    leave_mirror(&programs[NEW]);
}

/* Both steps only help, so neither can fail. Pages that are not yet on the disk would stay. */
static void drop_from_cache(const char *path)
{
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return;
    fdatasync(file);
    posix_fadvise(file, 0, 0, POSIX_FADV_DONTNEED);
    close(file);
}

static void read_into_cache(const char *path)
{
    char block[1 << 16];
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return;
    while (read(file, block, sizeof block) > 0)
        continue;
    close(file);
}

/* Renames the mirror, so that its name ends with `length` zeros. */
static void pad_path(struct executable *program, int length)
{
    char root[sizeof program->mirror];
    snprintf(root, sizeof root, "%s/%d-%0*d", program->temp, program->side, length, 0);
    if (*program->mirror && rename(program->mirror, root) == 0)
        memcpy(program->mirror, root, sizeof root);
}

static bool refresh(struct executable *program, struct error *error)
{
    for (size_t i = 0; i < program->own.count; i++) {
        const struct code_file *file = &program->own.items[i];
        if (file->in_place)
            read_into_cache(file->real);
        else if (!mirror_copy(program->mirror, file, &program->old_copies))
            return FAIL(error, "cannot copy %s to %s (see TMPDIR): %s", file->real, program->temp,
                        strerror(errno));
    }
    return true;
}

bool executables_refresh(struct executable programs[SIDES], struct error *error)
{
    /* Both sides get the same lengths, so that they differ by no more than they must. */
    int path_padding = 1 + (int)(lrand48() % PATH_PADDING);
    int environment_padding = (int)(lrand48() % ENVIRONMENT_PADDING);
    for (int side = BASE; side < SIDES; side++) {
        struct executable *program = &programs[side];
        double shorter = (double)strlen(programs[other_side(side)].own.items->path) -
                         (double)strlen(program->own.items->path);
        pad_path(program, path_padding + (int)fmin(fmax(shorter, 0), PATH_EVENING));
        program->padding = environment_padding;
        for (size_t i = 0; i < program->own.count; i++) {
            if (program->own.items[i].in_place)
                drop_from_cache(program->own.items[i].real);
        }
    }
    /* The pages that were freed last are given out first, so the order decides who gets which. */
    enum side first = random_side();
    return refresh(&programs[first], error) && refresh(&programs[other_side(first)], error);
}
