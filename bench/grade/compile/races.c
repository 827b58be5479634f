/*
 * ThreadSanitizer finds a race whether or not it changes an answer. It must be told of OpenMP's
 * barriers, which clang's runtime does and gcc's does not, so this variant is always clang's.
 */
#include "compiler.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

enum { CONTROL_THREADS = 4, MOST_FRAMES = 6 };

/*
 * clang 14 watches no access wider than 16 bytes. This stands in for <immintrin.h>, and has each
 * wide load and store announce itself.
 */
static const char WATCHED_VECTORS[] =
    "#include_next <immintrin.h>\n"
    "#ifndef LODE_WATCH\n"
    "void lode_watch_read(const void *, unsigned long) __asm__(\"__tsan_read_range\");\n"
    "void lode_watch_write(const void *, unsigned long) __asm__(\"__tsan_write_range\");\n"
    "#define LODE_WATCH(access) static __inline__ __attribute__((always_inline, nodebug)) \\\n"
    "    void *lode_##access(const void *place, unsigned long bytes) \\\n"
    "    { lode_watch_##access(place, bytes); return (void *)place; }\n"
    "LODE_WATCH(read)\n"
    "LODE_WATCH(write)\n"
    "#define LODE_PLACE(access, bytes, ...) \\\n"
    "    ((__typeof__(1 ? (__VA_ARGS__) : 0))lode_##access((__VA_ARGS__), bytes))\n";

static const char *watch_both_ways(struct pool *pool, const char *text, int bits,
                                   const char *ending)
{
    const char *load = pool_text(pool, "_mm%d_load%s", bits, ending);
    const char *store = pool_text(pool, "_mm%d_store%s", bits, ending);
    return pool_text(pool,
                     "%s#define %s(...) %s(LODE_PLACE(read, %d, __VA_ARGS__))\n"
                     "#define %s(place, ...) %s(LODE_PLACE(write, %d, place), __VA_ARGS__)\n",
                     text, load, load, bits / 8, store, store, bits / 8);
}

static bool put_watched_vectors(struct job *job)
{
    static const char *const endings[] = {"_ps",     "u_ps",   "_pd",     "u_pd",   "u_epi8",
                                          "u_epi16", "_epi32", "u_epi32", "_epi64", "u_epi64"};
    struct pool *pool = &job->grade->pool;
    const char *text = WATCHED_VECTORS;
    for (int bits = 256; bits <= 512; bits *= 2) {
        text = watch_both_ways(pool, text, bits, pool_text(pool, "_si%d", bits));
        text = watch_both_ways(pool, text, bits, pool_text(pool, "u_si%d", bits));
        for (size_t i = 0; i < sizeof endings / sizeof *endings; i++)
            text = watch_both_ways(pool, text, bits, endings[i]);
    }
    text = pool_text(pool, "%s#endif\n", text);
    return compiler_put_file(job, "lode-watched/immintrin.h", text, strlen(text));
}

/* The rubric's flags may be for gcc. These change what the code means, and both compilers agree. */
static void add_portable_flags(struct word_list *argv, const char *flags)
{
    struct word_list all = {.pool = argv->pool};
    words_split(&all, flags);
    for (size_t i = 0; i < all.count; i++) {
        const char *flag = all.words[i];
        bool has_operand = strcmp(flag, "-D") == 0 || strcmp(flag, "-U") == 0 ||
                           strcmp(flag, "-I") == 0 || strcmp(flag, "-include") == 0;
        if (has_operand && i + 1 < all.count)
            WORDS_ADD(argv, flag, all.words[++i]);
        else if (fnmatch("-@([DUILlm]*|std=*|fwrapv|fno-strict-aliasing|f?(un)signed-char)", flag,
                         FNM_EXTMATCH) == 0)
            WORDS_ADD(argv, flag);
    }
}

/* Builds a source and starts it. The control is also called. */
static bool try_source(struct job *job, const char *source, struct failure *failure)
{
    struct word_list argv;
    compiler_command(job, job->program->race_compiler.text, source, &argv);
    compiler_link(&argv, VARIANT_RACES);
    add_portable_flags(&argv, job->rubric->flags);
    words_split(&argv, "-w -O1 -gdwarf-4 -no-pie -fsanitize=thread -mprefer-vector-width=128 "
                       "-mllvm -disable-licm-promotion -isystem lode-watched");
    if (!compiler_run(job, &argv, failure))
        return false;

    lode_type type = job->rubric->workload.type;
    const int32_t zero = 0;
    const uint8_t *colours = (const uint8_t *)&zero;
    struct input input =
        input_borrow(job->rubric->workload.problem, &(lode_grid){&zero, type, 1, 1, 1}, &colours);
    struct runner runner = {.spec = program_spec(job->program, VARIANT_RACES, CONTROL_THREADS)};
    bool ran = strcmp(source, CONTROL_SOURCE) == 0
                   ? runner_call(&runner, &input, GUARD_AFTER, CONTROL_THREADS)
                   : runner_start(&runner, type, 1);
    runner_end(&runner);
    *failure = runner.child.failure;
    return ran;
}

void distrust_race_detector(struct job *job, const char *reason)
{
    job->program->race_compiler.text[0] = '\0';
    job->grade->races_unchecked = pool_text(&job->grade->pool, "%s", reason);
}

/* It would report correct code that orders its threads in one of these ways. */
static const char *unseen_ordering(const struct code *source)
{
    if (code_mentions(source, "ordered") && code_mentions(source, "sink|doacross"))
        return "it cannot follow 'ordered' loops with dependences";
    if (code_mentions(source, "flush|*thread_fence|__sync_synchronize") &&
        code_mentions(source, "atomic|_Atomic|atomic_!(thread_fence)|__atomic_!(thread_fence)"))
        return "it cannot follow a flush or a fence around atomic variables";
    if (code_mentions(source, "mtx_*lock|call_once"))
        return "it cannot follow the locks of <threads.h>";
    if (code_mentions(source, "asm|__asm|__asm__") &&
        code_mentions(source, "\"?(*[!bc])lock*|\"*@(xchg|mfence)*")) /* not block or clock */
        return "it cannot follow a lock that is written in assembly";
    return NULL;
}

/* NULL once the variant is built. */
static const char *why_not_built(struct job *job)
{
    struct built_program *program = job->program;
    const struct code *source = &job->grade->source;
    struct pool *pool = &job->grade->pool;
    const char *name = source->is_cxx ? "clang++" : "clang";
    const char *packages = "on Debian and Ubuntu, install clang, libomp-dev and libclang-rt-dev";
    if (program->has_tasks)
        return "it cannot follow how OpenMP reuses the memory of tasks";
    if (unseen_ordering(source))
        return unseen_ordering(source);
    if (program->is_clang)
        program->race_compiler = program->compiler;
    else if (!find_program(name, &program->race_compiler))
        return pool_text(pool, "%s is not installed (%s)", name, packages);

    struct failure failure = {0};
    if (put_watched_vectors(job) && try_source(job, CONTROL_SOURCE, &failure))
        return try_source(job, source->files->name, &failure)
                   ? NULL
                   : pool_text(pool, "%s cannot build this file: %s", name,
                               failure_cause(job, &failure));
    if (failure.fault == FAULT_RACE)
        return pool_text(pool, "it misreports correct OpenMP here, for want of libarcher (%s)",
                         packages);
    const char *remedy = failure.fault == FAULT_COMPILE ? packages : sandbox_sanitizer_remedy();
    return pool_text(pool, "it does not work here: %s (%s)", failure_cause(job, &failure),
                     remedy ? remedy : packages);
}

bool build_race_detector(struct job *job)
{
    job->grade->has_threads = job->program->has_threads;
    const char *reason = job->program->has_threads ? why_not_built(job) : NULL;
    if (reason)
        distrust_race_detector(job, reason);
    return !*job->error.text;
}

/* The sanitizer may not start its own symbolizer, so its stacks hold only addresses. */
static void explain_access(struct job *job, const char *access, struct failure *failure)
{
    static const char before_address[] = "(lode-races+";
    const char *end = strstr(access, "\n\n");
    struct path tool;
    struct word_list argv = {&job->grade->pool, {tool.text}, 1};
    WORDS_ADD(&argv, "-i", "-e", variant_file(VARIANT_RACES));
    size_t frames = 0;
    for (const char *frame = access;
         frames < MOST_FRAMES && (frame = strstr(frame, before_address)) && (!end || frame < end);
         frames++) {
        frame += strlen(before_address);
        WORDS_ADD(&argv, pool_text(argv.pool, "%#llx", strtoull(frame, NULL, 16)));
    }
    const char *places =
        frames && find_program("addr2line", &tool) ? compiler_run(job, &argv, NULL) : NULL;
    const char *kind = memmem(access, strcspn(access, "\n"), "rite of", strlen("rite of"))
                           ? "A thread writes"
                           : "A thread reads";
    failure_quote_place(failure, kind, places ? places : "", &job->grade->source);
}

void explain_race(struct job *job, struct failure *failure)
{
    const char *report = pool_text(&job->grade->pool, "%s", failure->text);
    failure_set(failure, FAULT_RACE,
                "Two threads use the same memory with nothing to order them, and one of them "
                "writes. Even a right answer is then luck.\nLook for a missing reduction or "
                "barrier, a shared variable that should be private, or parts that overlap.");
    /* Each of the two accesses has a line such as "  Previous write of size 4 at 0x10 by...". */
    const char *line = report;
    for (int i = 0; i < 2 && (line = strstr(line, " of size ")); i++, line += strcspn(line, "\n")) {
        while (line > report && line[-1] != '\n')
            line--;
        explain_access(job, line, failure);
    }
}
