/*
 * libarchive is loaded only when there is an archive. Linked in, it and its own dozen libraries
 * would slow the start of every command of lode.
 */
#include "unpack.h"

#include "files.h"

#include <archive.h>
#include <archive_entry.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <locale.h>
#include <string.h>
#include <unistd.h>

/* clang-format off */
#define FOR_EACH_CALL(ROW) \
    ROW(read_new) ROW(read_open_filename) ROW(read_next_header) ROW(read_data) ROW(read_free) \
    ROW(read_support_format_zip) ROW(read_support_format_tar) ROW(read_support_format_7zip) \
    ROW(read_support_format_rar) ROW(read_support_format_rar5) ROW(read_support_filter_gzip) \
    ROW(read_support_filter_bzip2) ROW(read_support_filter_xz) \
    ROW(error_string) ROW(entry_pathname) ROW(entry_filetype)
/* clang-format on */
#define DECLARE(name) __typeof__(archive_##name) *name; /* NOLINT(bugprone-macro-parentheses) */
#define LOAD(name) &&(calls.name = dlsym(library, "archive_" #name))

static struct {
    FOR_EACH_CALL(DECLARE)
} calls;

enum { BLOCK_BYTES = 1 << 16 };

bool is_archive_name(const char *name)
{
    return fnmatch("*.@(zip|tar|tgz|tar.gz|tar.bz2|tar.xz|7z|rar)", name,
                   FNM_EXTMATCH | FNM_CASEFOLD) == 0;
}

static bool load_library(struct error *error)
{
    void *library = dlopen("libarchive.so.13", RTLD_LAZY);
    return (library FOR_EACH_CALL(LOAD)) || FAIL(error, "archives need libarchive: %s", dlerror());
}

/* Empty for an entry that is of no use, or that would lie outside the folder. Windows parts names
 * with \. */
static struct path place_for(const char *folder, struct archive_entry *entry)
{
    const char *name = calls.entry_pathname(entry);
    if (!name || calls.entry_filetype(entry) != (unsigned)AE_IFREG ||
        !(is_source_name(name) || is_header_name(name) || is_archive_name(name)))
        return (struct path){""};
    struct path path = path_join(folder, name);
    for (char *next = path.text + strlen(folder); *path.text && (next = strchr(next, '\\'));)
        *next = '/';
    return *path.text && !strstr(path.text + strlen(folder), "/../") ? path : (struct path){""};
}

/* One archive that is being read. */
struct reading {
    struct archive *archive;
    struct allowance *left;
    struct error *error;
    int cause; /* the errno of a failure to write, or 0 */
};

static bool is_damaged(const struct reading *reading)
{
    const char *said = calls.error_string(reading->archive);
    return FAIL(reading->error, "%s", said ? said : "it is damaged");
}

/* Even an entry that is not wanted is read and counted, since skipping it may take as long. */
static bool copy_entry(struct reading *reading, int file)
{
    char block[BLOCK_BYTES];
    for (ssize_t bytes; (bytes = calls.read_data(reading->archive, block, sizeof block)) != 0;) {
        if (bytes < 0)
            return is_damaged(reading);
        if ((size_t)bytes > reading->left->bytes)
            return FAIL(reading->error, "it unpacks to more than the limit of %d MiB",
                        MOST_UNPACKED_MIB);
        reading->left->bytes -= (size_t)bytes;
        errno = ENOSPC; /* which a short write does not set */
        if (file >= 0 && write(file, block, (size_t)bytes) != bytes)
            return FAIL(reading->error, "%s", strerror(reading->cause = errno));
    }
    return true;
}

static bool copy_entries(struct reading *reading, const char *folder)
{
    struct archive_entry *entry;
    bool good = true;
    for (int status;
         good && (status = calls.read_next_header(reading->archive, &entry)) != ARCHIVE_EOF;) {
        if (status < ARCHIVE_WARN)
            return is_damaged(reading);
        if (reading->left->entries == 0)
            return FAIL(reading->error, "it has more than the limit of %d files", MOST_ENTRIES);
        reading->left->entries--;
        struct path path = place_for(folder, entry);
        make_folders_for(&path, strlen(folder) - 1);
        const int file = open(path.text, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
        if (file < 0 && errno == ENOSPC)
            return FAIL(reading->error, "%s", strerror(reading->cause = errno));
        good = copy_entry(reading, file);
        if (file >= 0)
            close(file);
    }
    return good;
}

enum unpacking archive_unpack(const char *path, const char *folder, struct allowance *left,
                              struct error *error)
{
    if (!load_library(error))
        return UNPACKING_FAILED;
    /* In the C locale, libarchive gives no name for an entry whose name is not ASCII. */
    const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0),
                   former = uselocale(utf8);
    struct archive *archive = calls.read_new();
    calls.read_support_format_zip(archive), calls.read_support_format_tar(archive);
    calls.read_support_format_7zip(archive), calls.read_support_format_rar(archive);
    calls.read_support_format_rar5(archive), calls.read_support_filter_gzip(archive);
    calls.read_support_filter_bzip2(archive), calls.read_support_filter_xz(archive);
    struct reading reading = {archive, left, .error = error};
    const bool good = calls.read_open_filename(archive, path, BLOCK_BYTES) == ARCHIVE_OK
                          ? copy_entries(&reading, folder)
                          : is_damaged(&reading);
    calls.read_free(archive);
    uselocale(former);
    if (utf8)
        freelocale(utf8);
    if (!good)
        error_set(error, "cannot unpack %s: %s", basename(path), error->text);
    return good ? UNPACKED : reading.cause ? UNPACKING_FAILED : BAD_ARCHIVE;
}
