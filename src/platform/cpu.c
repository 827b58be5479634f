/* It asks the CPU itself, since gcc 12's built-in finds nothing on Hygon's and Zhaoxin's. */
#include "cpu.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#if LODE_X86_KERNELS
#include <cpuid.h>
#endif

/* ---- Features ---- */

/* Registers of CPUID's leaves. */
enum word { ECX_1, EBX_7, ECX_7, EDX_7, EAX_D, ECX_80000001, WORD_COUNT };

/* Bits of XCR0, which says what registers the operating system saves. */
enum { SAVES_YMM = 0x06, SAVES_ZMM = 0xE6 };

/* clang-format off */
static const struct feature {
    const char *name;
    enum word word;
    unsigned bit, saves;
} features[] = {
    {"sse3", ECX_1, 0, 0},      {"pclmul", ECX_1, 1, 0},       {"ssse3", ECX_1, 9, 0},
    {"fma", ECX_1, 12, 0},      {"cx16", ECX_1, 13, 0},        {"sse4.1", ECX_1, 19, 0},
    {"sse4.2", ECX_1, 20, 0},   {"movbe", ECX_1, 22, 0},       {"popcnt", ECX_1, 23, 0},
    {"aes", ECX_1, 25, 0},      {"xsave", ECX_1, 26, 0},       {"avx", ECX_1, 28, SAVES_YMM},
    {"f16c", ECX_1, 29, 0},     {"rdrnd", ECX_1, 30, 0},       {"fsgsbase", EBX_7, 0, 0},
    {"sgx", EBX_7, 2, 0},       {"bmi", EBX_7, 3, 0},          {"avx2", EBX_7, 5, 0},
    {"bmi2", EBX_7, 8, 0},      {"avx512dq", EBX_7, 17, 0},    {"avx512f", EBX_7, 16, SAVES_ZMM},
    {"rdseed", EBX_7, 18, 0},   {"adx", EBX_7, 19, 0},         {"clflushopt", EBX_7, 23, 0},
    {"clwb", EBX_7, 24, 0},     {"avx512cd", EBX_7, 28, 0},    {"avx512bw", EBX_7, 30, 0},
    {"avx512vl", EBX_7, 31, 0}, {"pku", ECX_7, 4, 0},          {"hybrid", EDX_7, 15, 0},
    {"xsaveopt", EAX_D, 0, 0},  {"xsavec", EAX_D, 1, 0},       {"xsaves", EAX_D, 3, 0},
    {"sahf", ECX_80000001, 0, 0}, {"lzcnt", ECX_80000001, 5, 0}, {"prfchw", ECX_80000001, 8, 0},
    {0}};
/* clang-format on */

static unsigned words[WORD_COUNT], saved;
static struct cpu_traits traits;

static void ask_cpu(void)
{
#if LODE_X86_KERNELS
    unsigned unused;
    __get_cpuid(1, &unused, &unused, &words[ECX_1], &unused);
    __get_cpuid_count(7, 0, &unused, &words[EBX_7], &words[ECX_7], &words[EDX_7]);
    __get_cpuid_count(0xD, 1, &words[EAX_D], &unused, &unused, &unused);
    __get_cpuid(0x80000001, &unused, &unused, &words[ECX_80000001], &unused);
    if (words[ECX_1] & bit_OSXSAVE)
        __asm__ volatile("xgetbv" : "=a"(saved), "=d"(unused) : "c"(0));

    /* Zen 5 is the first of AMD's cores with AVX512_VP2INTERSECT. */
    enum { VP2INTERSECT = 1 << 8 };
    unsigned maker = 0;
    __get_cpuid(0, &unused, &maker, &unused, &unused);
    traits.drops_prefetches = maker != signature_INTEL_ebx;
    traits.wide_core = traits.drops_prefetches && words[EDX_7] & VP2INTERSECT;
    traits.small_cache = !(words[EBX_7] & bit_AVX512F);
#endif
}

/* Of the name that starts a list. */
static bool has_feature(const char *names)
{
    size_t length = strcspn(names, " ");
    for (const struct feature *feature = features; feature->name; feature++) {
        if (strlen(feature->name) == length && memcmp(feature->name, names, length) == 0)
            return (words[feature->word] >> feature->bit & 1) &&
                   (saved & feature->saves) == feature->saves;
    }
    return false;
}

/* The list from its first feature that the CPU lacks; "" if it has them all. */
static const char *first_lacking(const char *names)
{
    for (;; names += strcspn(names, " ")) {
        names += strspn(names, " ");
        if (!*names || !has_feature(names))
            return names;
    }
}

/* ---- Instruction sets ---- */

#define FEATURES(needed, further) needed, further
#define ROW(name, bits, flags, submission_flags, features) {#name, submission_flags, features},
static const struct {
    const char *name, *submission_flags, *needed, *further;
} sets[] = {{"generic", "", "", ""}, FOR_EACH_VECTOR_ISA(ROW)};

static enum isa widest_of_cpu, widest_allowed;

/* In a virtual machine each question costs a trip to the hypervisor. */
static void detect(void)
{
    ask_cpu();
    while (widest_of_cpu + 1 < ISA_COUNT && !*first_lacking(sets[widest_of_cpu + 1].needed))
        widest_of_cpu++;
    const char *limit = isa_limit();
    while (widest_allowed + 1 < ISA_COUNT && !(limit && !strcmp(limit, sets[widest_allowed].name)))
        widest_allowed++;
}

static void detect_once(void)
{
    static pthread_once_t detected = PTHREAD_ONCE_INIT;
    pthread_once(&detected, detect);
}

const char *isa_name(enum isa isa)
{
    return sets[isa].name;
}

const char *isa_limit(void)
{
    const char *limit = getenv("LODE_MAX_ISA");
    return limit && *limit ? limit : NULL;
}

bool isa_runs_here(enum isa isa)
{
    detect_once();
#ifdef LODE_EMULATE_AVX512
    if (isa == ISA_avx512)
        return isa <= widest_allowed;
#endif
    return isa <= widest_of_cpu && isa <= widest_allowed;
}

enum isa isa_widest(void)
{
    enum isa isa = ISA_COUNT - 1;
    while (!isa_runs_here(isa))
        isa--;
    return isa;
}

static void forbid_lacking(const char *names, struct isa_flags *flags)
{
    for (; *(names = first_lacking(names)); names += strcspn(names, " ")) {
        size_t used = strlen(flags->text);
        snprintf(flags->text + used, sizeof flags->text - used, " -mno-%.*s",
                 (int)strcspn(names, " "), names);
    }
}

struct isa_flags isa_submission_flags(enum isa isa)
{
    detect_once();
    struct isa_flags flags;
    snprintf(flags.text, sizeof flags.text, "%s", sets[isa].submission_flags);
    for (enum isa set = ISA_generic; set <= isa; set++) {
        forbid_lacking(sets[set].needed, &flags);
        forbid_lacking(sets[set].further, &flags);
    }
    return flags;
}

bool cpu_is_hybrid(void)
{
    detect_once();
    return has_feature("hybrid");
}

struct cpu_traits cpu_traits_here(void)
{
    detect_once();
    return traits;
}
