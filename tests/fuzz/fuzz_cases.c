/* The file of named cases that `lode compare --cases` reads. */
#include "fuzz.h"
#include "harness/command/cases.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static void check_cases(const struct command_cases *cases)
{
    REQUIRE(cases->count > 0);
    for (const struct command_case *item = cases->items; item < cases->items + cases->count;
         item++) {
        REQUIRE(*item->name && item->arguments && item->status >= 0 && item->status <= 255);
        REQUIRE(!item->input || *item->input == '/');
        for (const struct command_case *earlier = cases->items; earlier < item; earlier++)
            REQUIRE(strcmp(earlier->name, item->name) != 0);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    /* With slashes, a pattern among the arguments could walk the whole file system. */
    if (memchr(data, '/', size))
        return 0;
    int descriptor = memfd_create("cases", 0);
    REQUIRE(write(descriptor, data, size) == (ssize_t)size);
    char path[32];
    snprintf(path, sizeof path, "/proc/self/fd/%d", descriptor);
    struct command_cases cases;
    struct pool pool = {0};
    struct error error = {""};
    if (command_cases_read(path, false, &cases, &pool, &error))
        check_cases(&cases);
    else
        REQUIRE(strstr(error.text, path) != NULL);
    pool_free(&pool);
    close(descriptor);
    return 0;
}
