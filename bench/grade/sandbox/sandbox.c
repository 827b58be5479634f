#include "sandbox.h"

#include "confine.h"
#include "resources.h"

#include <errno.h>
#include <fcntl.h>
#include <grp.h>
#include <jansson.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/sysinfo.h>
#include <unistd.h>

enum { NOBODY = 65534, TEACHERS_USER = 65533 };
enum { MAX_OUTPUT_BYTES = 1 << 20, MAX_OPEN_FILES = 256, START_SECONDS = 30 };
enum { COMPILER_FILE_BYTES = 64 << 20, SUBMISSION_FILE_BYTES = 64 << 10 };

/* The places of a program's descriptors. It gets them from 3 up. */
enum { SHARED_SOCKET, SHARED_MEMORY, SHARED_FILTER, SHARED_REPORT, SHARED_COUNT, FIRST_SHARED = 3 };

/* A spec as a process. It points into itself, so it must not be copied. */
struct confined {
    const struct sandbox_spec *spec;
    bool wrapped;
    rlim_t tasks;
    struct pool pool;
    struct word_list argv, environment, tools;
    struct process_spec process;
};

static bool set_limit(int resource, rlim_t most)
{
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0)
        return false;
    most = most < limit.rlim_max ? most : limit.rlim_max;
    return setrlimit(resource, &(struct rlimit){most, most}) == 0;
}

static uid_t user_for(bool is_teachers)
{
    return is_teachers ? TEACHERS_USER : NOBODY;
}

static bool drop_root(uid_t user)
{
    return geteuid() != 0 || (setgroups(0, NULL) == 0 && setgid(user) == 0 && setuid(user) == 0);
}

static bool put_up_walls(const struct confined *confined)
{
    const struct sandbox_spec *spec = confined->spec;
    bool compiles = spec->role == SANDBOX_COMPILER;
    return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 && prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 &&
           (!spec->sandbox->landlock || landlock_enter(&confined->tools, spec->folder, compiles)) &&
           (compiles || syscall_filter_install());
}

/* Runs between fork and exec. */
static bool confine(void *context)
{
    const struct confined *confined = context;
    const struct sandbox_spec *spec = confined->spec;
    /* Older sanitizers cannot start under the widest address randomisation. */
    if (!spec->address_bytes && spec->role == SANDBOX_SUBMISSION)
        personality(ADDR_NO_RANDOMIZE);
    if (spec->role == SANDBOX_RUNG)
        return true;

    /* Bubblewrap puts up its own walls. The limits come last, as libseccomp needs memory. */
    bool compiles = spec->role == SANDBOX_COMPILER;
    return drop_root(user_for(spec->is_teachers)) &&
           (confined->wrapped || put_up_walls(confined)) && set_limit(RLIMIT_CORE, 0) &&
           set_limit(RLIMIT_NOFILE, MAX_OPEN_FILES) &&
           set_limit(RLIMIT_FSIZE, compiles ? COMPILER_FILE_BYTES : SUBMISSION_FILE_BYTES) &&
           set_limit(RLIMIT_NPROC, confined->tasks) &&
           (!spec->address_bytes || set_limit(RLIMIT_AS, spec->address_bytes));
}

static void add_environment(struct word_list *variables, const struct sandbox_spec *spec)
{
    struct pool *pool = variables->pool;
    struct path tools = path_folder(spec->compiler ? spec->compiler : "/usr/bin/");
    WORDS_ADD(variables, pool_text(pool, "PATH=%s:/usr/local/bin:/usr/bin:/bin", tools.text));
    const char *libraries = getenv("LD_LIBRARY_PATH");
    if (libraries)
        WORDS_ADD(variables, pool_text(pool, "LD_LIBRARY_PATH=%s", libraries));
    words_split(variables, "LC_ALL=C TMPDIR=. CCACHE_DISABLE=1 KMP_AFFINITY=disabled");
    /* The spin is short, or on a busy machine each barrier would take a whole time slice. */
    words_split(variables,
                spec->spins ? "GOMP_SPINCOUNT=5000 KMP_BLOCKTIME=1" : "OMP_WAIT_POLICY=passive");
    /* A rung keeps its scratch memory between calls. With these, malloc and free do as well. */
    WORDS_ADD(variables, "GLIBC_TUNABLES=glibc.malloc.mmap_max=0:glibc.malloc.hugetlb=1:"
                         "glibc.malloc.trim_threshold=0x10000000000");
    /* An empty symbolizer path keeps clang's runtime from starting a process. */
    WORDS_ADD(variables, "UBSAN_OPTIONS=external_symbolizer_path=",
              pool_text(pool,
                        "ASAN_OPTIONS=external_symbolizer_path=:detect_leaks=0:print_legend=0:"
                        "quarantine_size_mb=16:max_malloc_fill_size=1048576:"
                        "hard_rss_limit_mb=%zu:max_allocation_size_mb=%zu",
                        2 * spec->memory_mib, 2 * spec->memory_mib));
    /* The OpenMP runtime is not instrumented: it tells the sanitizer of its barriers itself. */
    WORDS_ADD(variables, /* through Archer, which conda-forge ships under this name */
              pool_text(pool, "OMP_TOOL_LIBRARIES=%s/../lib/libarcher.so.bak", tools.text));
    WORDS_ADD(variables,
              "TSAN_OPTIONS=ignore_noninstrumented_modules=1:halt_on_error=1:symbolize=0:"
              "report_thread_leaks=0:report_signal_unsafe=0:report_mutex_bugs=0:"
              "report_destroy_locked=0:detect_deadlocks=0:atexit_sleep_ms=0:history_size=4");
}

static void add_bubblewrap(struct word_list *argv, const struct sandbox_spec *spec,
                           const struct word_list *tools)
{
    WORDS_ADD(argv, spec->sandbox->bubblewrap.text);
    words_split(argv, "--unshare-all --die-with-parent --as-pid-1");
    mounts_add(argv, tools, spec->folder, spec->role == SANDBOX_COMPILER);
    /* clang's OpenMP runtime will not start without shared memory. */
    if (spec->sandbox->caps_tmpfs)
        words_split(argv, "--size 1048576");
    words_split(argv, "--tmpfs /dev/shm --remount-ro /");
    if (spec->role == SANDBOX_SUBMISSION)
        words_split(argv, pool_text(argv->pool, "--seccomp %d --info-fd %d",
                                    FIRST_SHARED + SHARED_FILTER, FIRST_SHARED + SHARED_REPORT));
    WORDS_ADD(argv, "--");
}

/* The caller frees the pool, even if this fails. */
static bool plan(struct confined *confined, const struct sandbox_spec *spec, struct error *error)
{
    /* The limit on processes counts all of the user's threads, which are at most the machine's. */
    struct sysinfo machine = {0};
    sysinfo(&machine);
    *confined = (struct confined){
        .spec = spec,
        .wrapped = spec->role != SANDBOX_RUNG && *spec->sandbox->bubblewrap.text,
        .tasks = machine.procs + 2 * (rlim_t)spec->most_threads,
        .argv = {.pool = &confined->pool},
        .environment = {.pool = &confined->pool},
        .tools = {.pool = &confined->pool},
        .process = {.argv = confined->argv.words,
                    .environment = confined->environment.words,
                    .empty_environment = true,
                    .directory = spec->folder,
                    .output = STREAM_PIPE,
                    .errors = STREAM_OUTPUT,
                    .cpus = spec->cpus,
                    .cpu_count = spec->cpu_count,
                    .prepare = confine,
                    .context = confined},
    };
    mounts_list_tools(&confined->tools, spec->compiler);
    if (confined->wrapped)
        add_bubblewrap(&confined->argv, spec, &confined->tools);
    words_add(&confined->argv, spec->argv);
    add_environment(&confined->environment, spec);
    return !confined->pool.failed ||
           FAIL(error, "the command that runs %s is too long", spec->argv[0]);
}

bool sandbox_run(const struct sandbox_spec *spec, struct process_result *result,
                 struct error *error)
{
    struct confined confined;
    bool ran = plan(&confined, spec, error) &&
               process_run(&confined.process, spec->timeout, MAX_OUTPUT_BYTES, result, error);
    pool_free(&confined.pool);
    return ran;
}

/* Bubblewrap reports its child's number before it runs any of the program. 0 if it did not. */
static pid_t read_reported_pid(int report)
{
    if (TEMP_FAILURE_RETRY(poll(&(struct pollfd){report, POLLIN, 0}, 1, START_SECONDS * 1000)) != 1)
        return 0;
    json_t *json = json_loadfd(report, 0, NULL);
    pid_t pid = (pid_t)json_integer_value(json_object_get(json, "child-pid"));
    json_decref(json);
    return pid;
}

static bool start_wrapped(struct process_spec *spec, int *shared, struct process *process,
                          pid_t *pid, struct error *error)
{
    int report[2];
    if (pipe2(report, O_CLOEXEC) != 0)
        return FAIL(error, "cannot make a pipe: %s", strerror(errno));
    shared[SHARED_REPORT] = report[1];
    shared[SHARED_FILTER] = syscall_filter_file();
    spec->shared_count = SHARED_COUNT;
    bool started = shared[SHARED_FILTER] >= 0
                       ? process_start(process, spec, error)
                       : FAIL(error, "cannot store a system call filter: %s", strerror(errno));
    close(shared[SHARED_FILTER]);
    close(report[1]);
    *pid = started ? read_reported_pid(report[0]) : 0;
    close(report[0]);
    if (!started || *pid > 0)
        return started;
    process_finish(process, 0);
    return FAIL(error, "bubblewrap did not start the submission");
}

bool sandbox_start(const struct sandbox_spec *spec, int socket, int memory, struct process *process,
                   pid_t *pid, struct error *error)
{
    int shared[SHARED_COUNT] = {[SHARED_SOCKET] = socket, [SHARED_MEMORY] = memory};
    struct confined confined;
    bool started = plan(&confined, spec, error);
    confined.process.shared = shared;
    confined.process.shared_count = SHARED_MEMORY + 1;
    if (confined.wrapped) {
        started = started && start_wrapped(&confined.process, shared, process, pid, error);
    } else {
        started = started && process_start(process, &confined.process, error);
        *pid = process->pid;
    }
    pool_free(&confined.pool);
    return started;
}

/* Ubuntu 24.04 lets bubblewrap make its namespaces, and then denies it any rights in them. */
static const char *bubblewrap_remedy(const char *said)
{
    if (system_number("/proc/sys/kernel", "apparmor_restrict_unprivileged_userns", "") == 1 ||
        strstr(said, "uid map: Permission denied") || strstr(said, "Failed RTM_NEWADDR"))
        return "AppArmor refuses it; to allow it, run: sudo apt-get install apparmor-profiles && "
               "sudo cp /usr/share/apparmor/extra-profiles/bwrap-userns-restrict /etc/apparmor.d/ "
               "&& sudo apparmor_parser -r /etc/apparmor.d/bwrap-userns-restrict";
    return "it needs unprivileged user namespaces, which containers often refuse";
}

static bool bubblewrap_works(const struct sandbox *sandbox, struct error *why_not)
{
    struct sandbox_spec spec = {sandbox, SANDBOX_COMPILER, .argv = WORDS("true"),
                                .timeout = START_SECONDS, .most_threads = 64};
    struct process_result result;
    if (!sandbox_run(&spec, &result, why_not))
        return false;
    const char *said = result.output.text;
    bool works = process_succeeded(result.status) ||
                 FAIL(why_not, "bubblewrap does not work here: %.*s (%s)", (int)strcspn(said, "\n"),
                      said, bubblewrap_remedy(said));
    process_result_free(&result);
    return works;
}

bool sandbox_find_bubblewrap(struct sandbox *sandbox, struct error *why_not)
{
    error_set(why_not, "bubblewrap is not installed (the package is bubblewrap)");
    if (find_program("bwrap", &sandbox->bubblewrap)) {
        sandbox->caps_tmpfs = true;
        if (bubblewrap_works(sandbox, why_not))
            return true;
        sandbox->caps_tmpfs = false;
        if (bubblewrap_works(sandbox, why_not))
            return true;
    }
    *sandbox = (struct sandbox){0};
    return false;
}

bool sandbox_hide_files(struct sandbox *sandbox)
{
    sandbox->landlock = !*sandbox->bubblewrap.text && landlock_works();
    return *sandbox->bubblewrap.text || sandbox->landlock;
}

const char *sandbox_sanitizer_remedy(void)
{
    const unsigned long ask_only = 0xFFFFFFFF;
    unsigned long usual = (unsigned long)personality(ask_only);
    bool allowed = personality(usual | ADDR_NO_RANDOMIZE) != -1;
    personality(usual);
    return allowed ? NULL
                   : "this container keeps addresses random, which older sanitizers cannot bear; "
                     "run 'sysctl vm.mmap_rnd_bits=28' on the host, or give Docker "
                     "'--security-opt seccomp=unconfined'";
}

static bool anyone_can_reach(struct path folder)
{
    for (struct stat status;; folder = path_folder(folder.text)) {
        if (stat(folder.text, &status) != 0 || !(status.st_mode & S_IXOTH))
            return false;
        if (strcmp(folder.text, "/") == 0)
            return true;
    }
}

bool sandbox_make_private_folder(struct path *folder, struct error *error)
{
    bool root = geteuid() == 0;
    const char *wanted = getenv("TMPDIR");
    struct path parent;
    if (!wanted || !realpath(wanted, parent.text) || (root && !anyone_can_reach(parent)))
        parent = (struct path){"/tmp"};
    *folder = path_join(parent.text, "lode-grade-XXXXXX");
    if (!mkdtemp(folder->text)) {
        folder->text[0] = '\0';
        return FAIL(error, "cannot make a folder in %s: %s", parent.text, strerror(errno));
    }
    return true;
}

bool sandbox_make_folder(bool is_teachers, struct path *folder, struct error *error)
{
    if (!sandbox_make_private_folder(folder, error))
        return false;
    /* Sticky, so that a program cannot swap a file of the grader's for a link. */
    return geteuid() != 0 ||
           (chown(folder->text, 0, user_for(is_teachers)) == 0 &&
            chmod(folder->text, 01770) == 0) ||
           FAIL(error, "cannot open %s to an unprivileged user: %s", folder->text, strerror(errno));
}
