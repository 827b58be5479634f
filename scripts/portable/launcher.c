/*
 * The program `lode` of the portable archive. It is linked statically, and starts the real program
 * through the archive's own loader and libraries. So the machine needs no C library, no shell and
 * no /proc.
 */
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <unistd.h>

int main(int argc, char **argv)
{
    char folder[PATH_MAX], *libraries, *loader, *program;
    const char **words = calloc((size_t)argc + 4, sizeof *words);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the kernel hands over the path in this way
    if (words && realpath((const char *)getauxval(AT_EXECFN), folder)) {
        *strrchr(folder, '/') = '\0';
        if (asprintf(&libraries, "%s/lib", folder) > 0 &&
            asprintf(&loader, "%s/loader", libraries) > 0 &&
            asprintf(&program, "%s/lode", libraries) > 0) {
            /* The machine's own modules of hwloc and iconv would not fit these libraries. */
            setenv("HWLOC_PLUGINS_PATH", "", 1);
            setenv("HWLOC_HIDE_ERRORS", "2", 0); /* such as that there is no /sys */
            setenv("GCONV_PATH", libraries, 1);
            memcpy(words, (const char *[]){loader, "--library-path", "$ORIGIN", program},
                   4 * sizeof *words);
            memcpy(words + 4, argv + 1, (size_t)(argc - 1) * sizeof *words);
            execv(loader, (char *const *)words);
        }
    }
    perror("lode: cannot start the program in the archive's folder lib");
    free(words);
    return 2;
}
