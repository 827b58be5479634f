#include "mapped_file.h"

#include "interrupt.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { STATUS_COULD_NOT = 2 };

static struct mapped_file *open_files;

bool file_is_unchanged(const char *name, int descriptor, const struct stat *before,
                       struct error *error)
{
    struct stat now;
    if (!S_ISREG(before->st_mode))
        return true;
    if (fstat(descriptor, &now) != 0)
        return FAIL(error, "cannot read %s: %s", name, strerror(errno));
    if (now.st_size == before->st_size && now.st_mtim.tv_sec == before->st_mtim.tv_sec &&
        now.st_mtim.tv_nsec == before->st_mtim.tv_nsec)
        return true;
    return FAIL(error, "%s: the file was %s while it was being read", name,
                now.st_size < before->st_size ? "truncated" : "changed");
}

static void on_bus_error(int number, siginfo_t *fault, void *context)
{
    (void)context;
    const struct mapped_file *file = open_files;
    while (file &&
           (uintptr_t)fault->si_addr - (uintptr_t)file->bytes >= (size_t)file->status.st_size)
        file = file->next;
    if (!file) {
        signal(number, SIG_DFL);
        raise(number);
        return;
    }
    static atomic_flag ending = ATOMIC_FLAG_INIT; /* so that a team gives one message */
    while (atomic_flag_test_and_set(&ending))
        pause();
    const char *words[] = {
        program_invocation_short_name, ": ", file->name,
        ": the file was truncated, or its disk failed, while it was being read\n"};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        if (write(STDERR_FILENO, words[i], strlen(words[i])) < 0)
            break;
    }
    unfinished_remove_all();
    _exit(STATUS_COULD_NOT);
}

struct mapped_file *mapped_file_open(const char *name, int descriptor, const struct stat *status,
                                     bool populate)
{
    struct mapped_file *file = malloc(sizeof *file + strlen(name) + 1);
    if (!file)
        return NULL;
    int flags = MAP_PRIVATE | (populate ? MAP_POPULATE : 0);
    *file = (struct mapped_file){
        .bytes = mmap(NULL, (size_t)status->st_size, PROT_READ, flags, descriptor, 0),
        .status = *status,
        .descriptor = fcntl(descriptor, F_DUPFD_CLOEXEC, 0),
        .next = open_files,
    };
    memcpy(file->name, name, strlen(name) + 1);
    open_files = file;
    if (file->bytes == MAP_FAILED || file->descriptor < 0) {
        int cause = errno;
        mapped_file_close(file);
        errno = cause;
        return NULL;
    }
    sigaction(SIGBUS, &(struct sigaction){.sa_sigaction = on_bus_error, .sa_flags = SA_SIGINFO},
              NULL);
    return file;
}

bool mapped_file_check(const struct mapped_file *file, struct error *error)
{
    return !file || file_is_unchanged(file->name, file->descriptor, &file->status, error);
}

void mapped_file_close(struct mapped_file *file)
{
    if (!file)
        return;
    struct mapped_file **link = &open_files;
    while (*link != file)
        link = &(*link)->next;
    *link = file->next;
    if (file->bytes != MAP_FAILED)
        munmap((void *)file->bytes, (size_t)file->status.st_size);
    close(file->descriptor);
    free(file);
}
