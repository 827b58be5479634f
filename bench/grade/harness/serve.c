/*
 * Calls a kernel on the inputs that the grader puts in shared memory. Each array is mapped
 * read-only between forbidden zones, and the grader lays the input flush against one or the other:
 *
 *     | forbidden | cells or colours | forbidden | forbidden | values | forbidden |
 *
 * So the address of a crash tells reading too far from writing to the input.
 */
#include "harness.h"

#include <errno.h>
#include <omp.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

/* Wide enough to catch a whole row before or after any grid of a sensible width. */
enum { FORBIDDEN_BYTES = 16 << 20, SIGNAL_STACK_BYTES = 256 << 10, STACK_BYTES = 32 << 20 };

static const char *arrays[HARNESS_ARRAYS];
static size_t array_bytes;
static struct sigaction former_segv;

static bool tell(struct harness_reply reply)
{
    return write(HARNESS_SOCKET, &reply, sizeof reply) == sizeof reply;
}

static enum harness_news explain_signal(int number, const siginfo_t *info)
{
    uintptr_t address = (uintptr_t)info->si_addr;
    for (int i = 0; number == SIGSEGV && i < HARNESS_ARRAYS; i++) {
        uintptr_t start = (uintptr_t)arrays[i];
        if (address - start < array_bytes)
            return HARNESS_WROTE_INPUT; /* reading there cannot fail */
        if (start - address <= FORBIDDEN_BYTES)
            return HARNESS_BEFORE_INPUT;
        if (address - (start + array_bytes) < FORBIDDEN_BYTES)
            return HARNESS_AFTER_INPUT;
    }
    if (errno == ENOMEM)
        return HARNESS_NO_MEMORY;
    return number == SIGSEGV && info->si_code == SI_KERNEL ? HARNESS_BAD_ALIGNMENT : HARNESS_SIGNAL;
}

static void report_signal(int number, siginfo_t *info, void *context)
{
    tell((struct harness_reply){.news = explain_signal(number, info), .value = number});
    /* A handler from before is AddressSanitizer's, which prints the line of the crash. */
    if (number == SIGSEGV && (former_segv.sa_flags & SA_SIGINFO))
        former_segv.sa_sigaction(number, info, context);
    _exit(128 + number);
}

static void catch_crashes(void)
{
    /* The handler needs a stack of its own after a runaway recursion. */
    static char spare_stack[SIGNAL_STACK_BYTES];
    stack_t stack;
    if (sigaltstack(NULL, &stack) == 0 && (stack.ss_flags & SS_DISABLE))
        sigaltstack(&(stack_t){.ss_sp = spare_stack, .ss_size = sizeof spare_stack}, NULL);

    static const int crashes[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP};
    struct sigaction action = {.sa_sigaction = report_signal, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    for (size_t i = 0; i < sizeof crashes / sizeof *crashes; i++)
        sigaction(crashes[i], &action, crashes[i] == SIGSEGV ? &former_segv : NULL);
}

static bool map_arrays(void)
{
    struct stat memory;
    if (fstat(HARNESS_MEMORY, &memory) != 0)
        return false;
    array_bytes = (size_t)memory.st_size / HARNESS_ARRAYS;
    for (int i = 0; i < HARNESS_ARRAYS; i++) {
        char *zone = mmap(NULL, array_bytes + 2 * (size_t)FORBIDDEN_BYTES, PROT_NONE,
                          MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
        if (zone == MAP_FAILED)
            return false;
        arrays[i] = mmap(zone + FORBIDDEN_BYTES, array_bytes, PROT_READ, MAP_SHARED | MAP_FIXED,
                         HARNESS_MEMORY, (off_t)(i * array_bytes));
        if (arrays[i] == MAP_FAILED)
            return false;
    }
    return close(HARNESS_MEMORY) == 0;
}

/* A recursive solution goes one call deeper for each step of the longest input. */
static void deepen_stack(void)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_STACK, &limit) == 0 && limit.rlim_cur < STACK_BYTES) {
        limit.rlim_cur = limit.rlim_max < STACK_BYTES ? limit.rlim_max : STACK_BYTES;
        setrlimit(RLIMIT_STACK, &limit);
    }
}

static long count_sleeps(void)
{
    struct rusage usage;
    return getrusage(RUSAGE_THREAD, &usage) == 0 ? usage.ru_nvcsw : 0;
}

static void sample(harness_kernel *kernel, const struct harness_request *request)
{
    const void *values = arrays[1] + request->offsets[1];
    const double end = omp_get_wtime() + HARNESS_SAMPLED_SECONDS;
    long calls = 0;
    for (lode_harness_start_sampling(); omp_get_wtime() < end; calls++)
        kernel(arrays[0] + request->offsets[0], values, request->rows, request->cols);
    lode_harness_print_samples(calls);
}

int lode_harness_serve(harness_kernel *kernel)
{
    if (!map_arrays()) {
        perror("cannot map the grader's memory");
        return 2;
    }
    catch_crashes();
    deepen_stack();
    if (!tell((struct harness_reply){.news = kernel ? HARNESS_READY : HARNESS_NO_FUNCTION}))
        return 2;

    struct harness_request request;
    while (kernel &&
           TEMP_FAILURE_RETRY(read(HARNESS_SOCKET, &request, sizeof request)) == sizeof request) {
        omp_set_num_threads((int)request.threads);
        const void *values = arrays[1] + request.offsets[1];
        lode_harness_watch_heap(request.describes_leak);
        if (request.is_sampled)
            sample(kernel, &request);
        long sleeps = count_sleeps();
        double start = omp_get_wtime();
        errno = 0;
        int64_t answer = kernel(arrays[0] + request.offsets[0], values, request.rows, request.cols);
        double seconds = omp_get_wtime() - start;
        bool slept = count_sleeps() != sleeps;
        if (!tell((struct harness_reply){request.ticket, answer, HARNESS_ANSWER, slept,
                                         lode_harness_count_heap(), seconds}))
            return 2;
    }
    return 0;
}
