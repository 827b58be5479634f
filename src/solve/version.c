#include "lode.h"

#define TEXT(token) #token
#define VERSION_TEXT(major, minor, patch) TEXT(major) "." TEXT(minor) "." TEXT(patch)

const char *lode_version(void)
{
    return VERSION_TEXT(LODE_VERSION_MAJOR, LODE_VERSION_MINOR, LODE_VERSION_PATCH);
}
