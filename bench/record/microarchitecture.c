/*
 * The numbers are those that Linux tells CPUs apart by, in intel-family.h and amd.c. No two makers
 * share a row's family and model, so the maker need not be known.
 */
#include "microarchitecture.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

/* clang-format off */
static const struct design {
    const char *name;
    int family;
    const char *models; /* in hexadecimal */
    int least_stepping;
} designs[] = {
    {"Zen", 0x17, "0-2f 50-5f", 0},
    {"Zen 2", 0x17, "30-4f 60-7f 90-91 a0-af", 0},
    {"Zen 3", 0x19, "0-f 20-5f", 0},
    {"Zen 4", 0x19, "10-1f 60-af", 0},
    {"Zen 5", 0x1a, "0-2f 40-4f 60-7f d0-d7", 0},
    {"Zen 6", 0x1a, "50-5f 80-af c0-cf d8-ef", 0},
    {"Zen+", 0x17, "8 18", 0},
    {"Hygon", 0x18, "0-ff", 0},
    {"Zhaoxin", 7, "0-ff", 0},

    {"Nehalem", 6, "1a 1e 1f 2e", 0},        {"Westmere", 6, "25 2c 2f", 0},
    {"Sandy Bridge", 6, "2a 2d", 0},         {"Ivy Bridge", 6, "3a 3e", 0},
    {"Haswell", 6, "3c 3f 45 46", 0},        {"Broadwell", 6, "3d 47 4f 56", 0},
    {"Skylake", 6, "4e 55 5e", 0},           {"Cascade Lake", 6, "55", 5},
    {"Cooper Lake", 6, "55", 10},            {"Kaby Lake", 6, "8e 9e", 0},
    {"Coffee Lake", 6, "8e 9e", 10},         {"Comet Lake", 6, "a5 a6", 0},
    {"Cannon Lake", 6, "66", 0},             {"Ice Lake", 6, "6a 6c 7d 7e", 0},
    {"Tiger Lake", 6, "8c 8d", 0},           {"Rocket Lake", 6, "a7", 0},
    {"Alder Lake", 6, "97 9a", 0},           {"Raptor Lake", 6, "b7 ba bf", 0},
    {"Meteor Lake", 6, "aa ac", 0},          {"Arrow Lake", 6, "b5 c5 c6", 0},
    {"Lunar Lake", 6, "bd", 0},              {"Panther Lake", 6, "cc", 0},
    {"Sapphire Rapids", 6, "8f", 0},         {"Emerald Rapids", 6, "cf", 0},
    {"Granite Rapids", 6, "ad ae", 0},       {"Diamond Rapids", 19, "1", 0},
    {"Gracemont", 6, "be", 0},               {"Sierra Forest", 6, "af", 0},
    {"Clearwater Forest", 6, "dd", 0},       {"Nova Lake", 18, "1 3", 0},
    {"Wildcat Lake", 6, "d5", 0},            {"Bartlett Lake", 6, "d7", 0},
    {0}};
/* clang-format on */

static long number_after(const char *text, const char *word)
{
    const char *found = strstr(text, word);
    return found ? strtol(found + strlen(word), NULL, 10) : -1;
}

static bool lists(const char *models, long model)
{
    for (char *end; *models; models = end) {
        long first = strtol(models, &end, 16);
        long last = *end == '-' ? strtol(end + 1, &end, 16) : first;
        if (first <= model && model <= last)
            return true;
    }
    return false;
}

/* The last row that fits wins, so that a refresh can follow the design that it is a part of. */
const char *microarchitecture_of(const char *cpu_id)
{
    const char *name = NULL;
    for (const struct design *design = designs; cpu_id && design->name; design++) {
        if (design->family == number_after(cpu_id, "family ") &&
            lists(design->models, number_after(cpu_id, "model ")) &&
            design->least_stepping <= number_after(cpu_id, "stepping "))
            name = design->name;
    }
    return name;
}
