/*
 * A submission could print a false sanitizer report. That changes only which failure it is told of,
 * since nothing here is consulted unless the child has died.
 */
#include "failure.h"

#include <fnmatch.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

enum { SIGNAL_STATUS = 128, MOST_FRAMES = 4, MOST_LINES = 8 };

bool diagnose_memory(struct failure *failure, size_t memory_mib)
{
    return failure_set(failure, FAULT_MEMORY,
                       "It needed more than %zu MiB of memory. Look for allocation in a loop, or "
                       "memory that a call never frees.",
                       memory_mib);
}

static const char *line_holding(const char *text, const char *part)
{
    const char *found = strstr(text, part);
    while (found && found > text && found[-1] != '\n')
        found--;
    return found;
}

/* The top of the first stack trace, without its addresses and the harness's own frames. */
static void quote_frames(struct failure *failure, const char *output)
{
    const char *line = line_holding(output, "    #0 0x");
    for (int i = 0; line && i < MOST_FRAMES && strncmp(line, "    #", 5) == 0; i++) {
        size_t length = strcspn(line, "\n");
        const char *place = memmem(line, length, " in ", 4);
        if (!place || memmem(line, length, "lode-harness", strlen("lode-harness")))
            break;
        line = failure_quote_line(failure, place + 1);
    }
}

static void quote_report(struct failure *failure, const char *output, const char *headline)
{
    FAILURE_ADD(failure, "The sanitizer says:");
    failure_quote_line(failure, headline);
    quote_frames(failure, output);
    const char *place = line_holding(output, " is located ");
    if (place)
        failure_quote_line(failure, place);
}

/* What AddressSanitizer's first line means. The first that matches counts. */
static const struct cause {
    const char *report;
    enum fault_kind fault;
    const char *text;
} causes[] = {
    {"*@(buffer-overflow|buffer-underflow|container-overflow|unknown-crash)*", FAULT_BOUNDS,
     "It read or wrote outside one of its own arrays. Check the first and last index of each loop, "
     "and the size given to malloc."},
    {"*aligned_alloc*", FAULT_UNDEFINED,
     "The size given to aligned_alloc must be a multiple of the alignment, and that a power of "
     "two. Round the size up, as in (bytes + 63) / 64 * 64."},
    {"*invalid?*alignment*", FAULT_UNDEFINED,
     "It asked for an alignment that is no power of two, or for posix_memalign is under 8."},
    {"*heap-use-after-free*", FAULT_UNDEFINED, "It used memory after freeing it."},
    {"*stack-use-after-*", FAULT_UNDEFINED,
     "It used a local variable after its block or function had ended."},
    {"*double-free*", FAULT_UNDEFINED, "It freed the same memory twice."},
    {"*@(not malloc|bad-free)*", FAULT_UNDEFINED,
     "It freed a pointer that malloc did not return. Look for one that was moved on, or swapped "
     "with another."},
    {"*@(alloc-dealloc-mismatch|new-delete-type-mismatch)*", FAULT_UNDEFINED,
     "It released memory in the wrong way: malloc goes with free, new with delete, and new[] with "
     "delete[]."},
    {"*param-overlap*", FAULT_UNDEFINED,
     "It copied between two ranges that overlap. That needs memmove."},
    {"*@(negative-size|parameters overflow)*", FAULT_UNDEFINED,
     "It passed a size that is negative, or that overflows."},
    {"*", FAULT_UNDEFINED, "It misused memory."},
};

static bool explain_sanitizer(struct failure *failure, const char *output)
{
    const char *undefined = line_holding(output, ": runtime error: ");
    const char *address = strstr(output, "ERROR: AddressSanitizer: ");
    if (address && !strstr(address, ": SEGV on ") && !strstr(address, ": stack-overflow on ")) {
        char headline[256] = "";
        APPEND_TEXT(headline, "%.*s", (int)strcspn(address, "\n"), address);
        const struct cause *cause = causes;
        while (fnmatch(cause->report, headline, FNM_EXTMATCH) != 0)
            cause++;
        failure_set(failure, cause->fault, "%s", cause->text);
        char kind[64];
        address += strlen("ERROR: AddressSanitizer: ");
        snprintf(kind, sizeof kind, "%.*s", (int)strcspn(address, "(\n"), address);
        kind[strstr(kind, " on ") ? (size_t)(strstr(kind, " on ") - kind) : strlen(kind)] = '\0';
        quote_report(failure, output, kind);
        return true;
    }
    if (!undefined)
        return false;
    if (strstr(undefined, "null pointer") || strstr(undefined, "division by zero"))
        failure_set(failure, FAULT_CRASH, "It crashed on a null pointer or a division by zero.");
    else if (strstr(undefined, "out of bounds") || strstr(undefined, "insufficient space"))
        failure_set(failure, FAULT_BOUNDS, "It read or wrote outside one of its own arrays.");
    else
        failure_set(failure, FAULT_UNDEFINED,
                    "It did something whose result the language leaves undefined, so any answer "
                    "is luck.");
    quote_report(failure, output, undefined);
    return true;
}

static const char *signal_hint(int number)
{
    switch (number) {
    case SIGSEGV:
        return " Look for a bad pointer, a huge local array, or endless recursion.";
    case SIGFPE:
        return " Look for a division by zero.";
    case SIGILL:
        return " Look for an instruction that this CPU lacks, or a missing return.";
    case SIGABRT:
        return " Look for a failed assertion, an uncaught exception, or a bad free.";
    default:
        return "";
    }
}

static void explain_crash(struct failure *failure, struct harness_reply last, int number)
{
    switch (last.news) {
    case HARNESS_BEFORE_INPUT:
        failure_set(failure, FAULT_BOUNDS,
                    "It read or wrote before the start of the input. Check the neighbours of the "
                    "first row and column.");
        break;
    case HARNESS_AFTER_INPUT:
        failure_set(failure, FAULT_BOUNDS,
                    "It read or wrote past the end of the input. Check each loop's last step, and "
                    "that a vector load never covers more than is left.");
        break;
    case HARNESS_WROTE_INPUT:
        failure_set(failure, FAULT_CHANGED_INPUT,
                    "It wrote to the input, which is const and read-only. Keep scores in memory "
                    "of your own.");
        break;
    case HARNESS_BAD_ALIGNMENT:
        failure_set(failure, FAULT_CRASH,
                    "It crashed (%s) on a wild pointer or a misaligned vector. The input may have "
                    "any alignment: use loadu and storeu.",
                    strsignal(SIGSEGV));
        break;
    default:
        failure_set(failure, FAULT_CRASH, "It crashed with signal %d (%s).%s", number,
                    strsignal(number), signal_hint(number));
    }
}

static bool ran_out_of_memory(struct harness_reply last, const char *output)
{
    return last.news == HARNESS_NO_MEMORY || strstr(output, "hard rss limit exhausted") ||
           strstr(output, "AddressSanitizer: allocation-size-too-big") ||
           strstr(output, "AddressSanitizer: out-of-memory");
}

bool diagnose_end(struct failure *failure, struct harness_reply last, struct process_status status,
                  const char *output, size_t memory_mib)
{
    /* Bubblewrap passes on a signal as an exit status. */
    int number = status.end == PROCESS_SIGNALLED ? status.code : status.code - SIGNAL_STATUS;
    if (last.news != HARNESS_READY)
        number = (int)last.value;

    const char *race = strstr(output, "WARNING: ThreadSanitizer: data race");
    if (race)
        return failure_set(failure, FAULT_RACE, "%s", race);
    if (ran_out_of_memory(last, output))
        return diagnose_memory(failure, memory_mib);
    if (number == SIGSYS)
        return failure_set(failure, FAULT_PROCESSES,
                           "It tried to start another process. Threads are allowed; fork, system "
                           "and popen are not.");
    if (explain_sanitizer(failure, output))
        return false;
    if (number > 0 && number < NSIG)
        explain_crash(failure, last, number);
    else
        failure_set(failure, FAULT_CRASH, "It ended the program (status %d) without returning.",
                    status.code);

    if (strstr(output, "ERROR: AddressSanitizer: ")) {
        quote_frames(failure, output);
    } else if (*output) {
        FAILURE_ADD(failure, "It printed:");
        failure_quote(failure, output, MOST_LINES);
    }
    return false;
}
