#include "program.h"

enum { SPARE_THREADS = 256 };

/* The limits are set for students' finished work. A textbook solution may need more. */
enum { TEACHERS_TIME = 3, TEACHERS_MEMORY = 8 };

/* ThreadSanitizer keeps four words beside each of the program's, and a history for each thread. */
enum { RACE_MEMORY = 5, RACE_HISTORY_MIB = 256 };

/* What a thread's stack and malloc arena take of the address space, if not of memory. */
#define THREAD_ADDRESS_BYTES ((size_t)16 << 20)
#define TEAM_ADDRESS_BYTES ((size_t)128 << 20)

static const char *const commands[VARIANT_COUNT][3] = {
    [VARIANT_SANITIZED] = {"./lode-sanitized", "--serve", NULL},
    [VARIANT_RACES] = {"./lode-races", "--serve", NULL},
    [VARIANT_FAST] = {"./lode-fast", "--serve", NULL},
    [VARIANT_PROFILED] = {"./lode-profiled", "--serve", NULL},
};

const char *variant_file(enum variant variant)
{
    return commands[variant][0];
}

struct sandbox_spec program_spec(const struct built_program *program, enum variant variant,
                                 int threads)
{
    size_t memory_mib = program->rubric->memory_mib * (program->is_teachers ? TEACHERS_MEMORY : 1);
    /* The grader watches the resident size. This is the backstop, for when it is slow to look. */
    size_t address_bytes = (2 * memory_mib << 20) + SPARE_THREADS * THREAD_ADDRESS_BYTES +
                           (size_t)threads * TEAM_ADDRESS_BYTES;
    bool races = variant == VARIANT_RACES;
    return (struct sandbox_spec){
        .sandbox = program->sandbox,
        .role = SANDBOX_SUBMISSION,
        .is_teachers = program->is_teachers,
        .argv = commands[variant],
        .folder = program->folder.text,
        .compiler = races ? program->race_compiler.text : program->compiler.text,
        .timeout = program->rubric->timeout * (program->is_teachers ? TEACHERS_TIME : 1),
        .address_bytes = variant >= VARIANT_FAST ? address_bytes : 0,
        .memory_mib = races ? RACE_MEMORY * memory_mib + RACE_HISTORY_MIB : memory_mib,
        .most_threads = threads + SPARE_THREADS,
    };
}

void program_remove(struct built_program *program)
{
    if (*program->folder.text)
        folder_remove(program->folder.text);
    program->folder.text[0] = '\0';
}
