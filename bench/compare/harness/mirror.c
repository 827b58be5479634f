#include "mirror.h"

#include <dirent.h>
#include <elf.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

/* Of a large file fewer old copies are kept, so that they take about this many bytes. */
enum { OLD_BYTES = 64 << 20 };

/* Debugging information is copied too, unless it has more bytes than this. */
enum { MOST_UNLOADED_BYTES = 16 << 20 };

/* Turns a link to a folder into a folder of links. `folder` is "" for the root. */
static bool unfold(const char *root, const char *folder, struct pool *pool)
{
    const char *place = pool_text(pool, "%s%s", root, folder);
    unlink(place);
    if (mkdir(place, 0700) != 0)
        return errno == EEXIST;
    DIR *listing = opendir(pool_text(pool, "%s/", folder));
    bool good = true;
    for (const struct dirent *entry; good && listing && (entry = readdir(listing));) {
        const char *original = pool_text(pool, "%s/%s", folder, entry->d_name);
        good = symlink(original, pool_text(pool, "%s%s", root, original)) == 0 || errno == EEXIST;
    }
    if (listing)
        closedir(listing);
    return good;
}

static bool unfold_above(const char *root, const char *path, struct pool *pool)
{
    for (const char *slash = path; slash; slash = strchr(slash + 1, '/')) {
        if (!unfold(root, pool_text(pool, "%.*s", (int)(slash - path), path), pool))
            return false;
    }
    return true;
}

bool mirror_add(const char *root, const struct code_file *file)
{
    struct pool pool = {0};
    bool good = unfold_above(root, file->real, &pool) && unfold_above(root, file->path, &pool);
    if (good && strcmp(file->path, file->real) != 0) {
        const char *link = pool_text(&pool, "%s%s", root, file->path), *target = file->real + 1;
        for (const char *slash = file->path; (slash = strchr(slash + 1, '/'));)
            target = pool_text(&pool, "../%s", target);
        unlink(link);
        good = symlink(target, link) == 0;
    }
    pool_free(&pool);
    return good;
}

static void close_if_open(int descriptor)
{
    if (descriptor > 0)
        close(descriptor);
}

static void keep_old_copy(const char *place, struct old_copies *old)
{
    struct stat status;
    if (lstat(place, &status) != 0 || !S_ISREG(status.st_mode))
        return;
    long slots = 1 + OLD_BYTES / (status.st_size + 1);
    int *slot = &old->descriptors[lrand48() % (slots < MOST_OLD_COPIES ? slots : MOST_OLD_COPIES)];
    close_if_open(*slot);
    *slot = open(place, O_RDONLY | O_CLOEXEC);
}

/*
 * How much of a file to copy. What follows the loaded segments can be ten times their size, and can
 * go if it ends with the table of sections: then nothing was appended for the program to read.
 */
static size_t needed_bytes(int file)
{
    Elf64_Ehdr header;
    Elf64_Phdr segment;
    size_t size = (size_t)lseek(file, 0, SEEK_END), loaded = 0;
    if (pread(file, &header, sizeof header, 0) != sizeof header ||
        memcmp(header.e_ident, ELF_MAGIC "\2", sizeof ELF_MAGIC) != 0 ||
        header.e_shoff + (size_t)header.e_shnum * header.e_shentsize != size)
        return size;
    for (size_t i = 0; i < header.e_phnum; i++) {
        if (pread(file, &segment, sizeof segment, (off_t)(header.e_phoff + i * sizeof segment)) !=
            sizeof segment)
            return size;
        if (segment.p_offset + segment.p_filesz > loaded)
            loaded = segment.p_offset + segment.p_filesz;
    }
    return loaded && loaded + MOST_UNLOADED_BYTES < size ? loaded : size;
}

bool mirror_copy(const char *root, const struct code_file *file, struct old_copies *old)
{
    struct pool pool = {0};
    const char *place = pool_text(&pool, "%s%s", root, file->real);
    keep_old_copy(place, old);
    unlink(place);
    int from = open(file->real, O_RDONLY | O_CLOEXEC);
    int to = from < 0 ? -1 : open(place, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0700);
    ssize_t sent = to < 0 ? -1 : 1;
    off_t done = 0;
    for (size_t bytes = to < 0 ? 0 : needed_bytes(from); sent > 0;)
        sent = sendfile(to, from, &done, bytes - (size_t)done);
    close_if_open(to);
    close_if_open(from);
    pool_free(&pool);
    return sent == 0;
}

void old_copies_free(struct old_copies *old)
{
    for (int i = 0; i < MOST_OLD_COPIES; i++)
        close_if_open(old->descriptors[i]);
    *old = (struct old_copies){0};
}
