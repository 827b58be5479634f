#include "files.h"

#include "output_file.h"

#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

struct path path_join(const char *folder, const char *name)
{
    struct path path;
    const char *slash = !*folder || folder[strlen(folder) - 1] == '/' ? "" : "/";
    if (snprintf(path.text, sizeof path.text, "%s%s%s", folder, slash, name) >= PATH_MAX)
        path.text[0] = '\0';
    return path;
}

struct path path_folder(const char *path)
{
    struct path folder = {"."};
    const char *slash = strrchr(path, '/');
    if (slash)
        snprintf(folder.text, sizeof folder.text, "%.*s", slash == path ? 1 : (int)(slash - path),
                 path);
    return folder;
}

void make_folders_for(struct path *path, size_t from)
{
    for (char *slash = path->text + from; *path->text && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        if (mkdir(path->text, 0755) == 0)
            chmod(path->text, 0755); /* whatever the umask */
        *slash = '/';
    }
}

bool is_cxx_name(const char *name)
{
    return fnmatch("*.@(cpp|cc|cxx|c++|C)?(.txt)", name, FNM_EXTMATCH) == 0;
}

bool is_source_name(const char *name)
{
    return is_cxx_name(name) || fnmatch("*.c?(.txt)", name, FNM_EXTMATCH) == 0;
}

bool is_header_name(const char *name)
{
    return fnmatch("*.@(h|H|hh|hpp|hxx|h++|inc|inl|ipp|tpp)", name, FNM_EXTMATCH) == 0;
}

static bool is_program_in(const char *folder, const char *name, struct path *found)
{
    struct path absolute;
    struct stat status;
    if (!realpath(folder, absolute.text))
        return false;
    *found = path_join(absolute.text, name);
    return stat(found->text, &status) == 0 && S_ISREG(status.st_mode) &&
           access(found->text, X_OK) == 0;
}

bool find_program(const char *name, struct path *found)
{
    if (strchr(name, '/'))
        return is_program_in(path_folder(name).text, basename(name), found);
    const char *search = getenv("PATH");
    for (search = search ? search : "/usr/bin:/bin"; *search; search += *search == ':') {
        struct path folder;
        size_t length = strcspn(search, ":");
        snprintf(folder.text, sizeof folder.text, "%.*s", (int)length, search);
        if (is_program_in(folder.text, name, found))
            return true;
        search += length;
    }
    return false;
}

bool is_regular_file(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool file_write(const char *path, const char *text, size_t length, unsigned mode,
                struct error *error)
{
    struct output_file output;
    if (!output_open(&output, path, error))
        return false;
    if (output.temporary)
        fchmod(fileno(output.stream), mode);
    fwrite(text, 1, length, output.stream);
    return output_commit(&output, error);
}
