/*
 * The filter keeps a submission to one process that cannot wake itself or leave its CPUs. The
 * grader relies on that: it freezes that process between calls, reads its CPU time and watches its
 * memory. The filter also holds where bubblewrap does not work, so it refuses sockets and signals.
 */
#include "confine.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

/* Every architecture has the same numbers for these, and a kernel needs none of them. */
enum { FIRST_RECENT_CALL = 424, LAST_RECENT_CALL = 511 };

/* clang-format off */
static const char *const refused[] = {
    /* the network, the terminal and other processes */
    "socket", "socketpair", "ioctl", "kill", "tkill", "rt_sigqueueinfo", "rt_tgsigqueueinfo",
    "ptrace", "process_vm_readv", "process_vm_writev",
    /* changes to a file that Landlock lets through */
    "truncate", "chmod", "fchmod", "fchmodat", "chown", "fchown", "lchown", "fchownat",
    "utime", "utimes", "utimensat", "futimesat",
    "setxattr", "fsetxattr", "lsetxattr", "removexattr", "fremovexattr", "lremovexattr",
    /* ways to be sent SIGCONT while frozen */
    "timer_create", "mq_open", "perf_event_open",
    /* memory that the resident size does not show */
    "memfd_create", "shmget", "msgget", "semget", "add_key", "keyctl", "bpf",
    /* leaving its CPUs, its group or its namespaces, and slowing others down */
    "sched_setaffinity", "sched_setscheduler", "sched_setattr", "setpriority", "setsid", "setpgid",
    "unshare", "setns", "mount", "userfaultfd",
};
/* clang-format on */

static bool add_rules(scmp_filter_ctx filter, pid_t self)
{
    const uint32_t refuse = SCMP_ACT_ERRNO(EPERM), end = SCMP_ACT_KILL_PROCESS;
    int failed = seccomp_attr_set(filter, SCMP_FLTATR_ACT_BADARCH, end);
    /* libc takes ENOSYS as its cue to use the older call: clone for clone3, say. */
    for (int call = FIRST_RECENT_CALL; call <= LAST_RECENT_CALL; call++)
        failed |= seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), call, 0);
    for (size_t i = 0; i < sizeof refused / sizeof *refused; i++)
        failed |= seccomp_rule_add(filter, refuse, seccomp_syscall_resolve_name(refused[i]), 0);

    failed |= seccomp_rule_add(filter, end, SCMP_SYS(fork), 0);
    failed |= seccomp_rule_add(filter, end, SCMP_SYS(vfork), 0);
    failed |= seccomp_rule_add(filter, end, SCMP_SYS(clone), 1,
                               SCMP_A0(SCMP_CMP_MASKED_EQ, CLONE_THREAD, 0));
    failed |= seccomp_rule_add(filter, refuse, SCMP_SYS(tgkill), 1,
                               SCMP_A0(SCMP_CMP_NE, (scmp_datum_t)self, 0));
    failed |= seccomp_rule_add(filter, refuse, SCMP_SYS(prlimit64), 1, SCMP_A0(SCMP_CMP_NE, 0, 0));
    /* Opening a file only to read it can empty it too. */
    failed |= seccomp_rule_add(filter, refuse, SCMP_SYS(open), 1,
                               SCMP_A1(SCMP_CMP_MASKED_EQ, O_TRUNC | O_WRONLY | O_RDWR, O_TRUNC));
    failed |= seccomp_rule_add(filter, refuse, SCMP_SYS(openat), 1,
                               SCMP_A2(SCMP_CMP_MASKED_EQ, O_TRUNC | O_WRONLY | O_RDWR, O_TRUNC));
    /* The commands past F_SETFL are locks, and ways to have a descriptor send a signal. */
    failed |=
        seccomp_rule_add(filter, refuse, SCMP_SYS(fcntl), 1, SCMP_A1(SCMP_CMP_GT, F_SETFL, 0));
    failed |= seccomp_rule_add(filter, SCMP_ACT_ERRNO(0), SCMP_SYS(prctl), 1,
                               SCMP_A0(SCMP_CMP_MASKED_EQ, UINT32_MAX, PR_SET_PDEATHSIG));
    return !failed;
}

/* libseccomp asks the kernel which actions it has, and gVisor does not answer that. */
static scmp_filter_ctx new_filter(void)
{
    enum { HAS_KILL_PROCESS = 3 };
    if (seccomp_api_get() < HAS_KILL_PROCESS)
        seccomp_api_set(HAS_KILL_PROCESS);
    return seccomp_init(SCMP_ACT_ALLOW);
}

/* libseccomp allocates, which glibc allows after a fork whatever other threads were doing. */
bool syscall_filter_install(void)
{
    scmp_filter_ctx filter = new_filter();
    bool installed = filter && add_rules(filter, getpid()) && seccomp_load(filter) == 0;
    seccomp_release(filter);
    return installed;
}

int syscall_filter_file(void)
{
    int file = memfd_create("lode-filter", MFD_CLOEXEC);
    if (file < 0)
        return -1;
    scmp_filter_ctx filter = new_filter();
    bool written = filter && add_rules(filter, 1) && seccomp_export_bpf(filter, file) == 0 &&
                   lseek(file, 0, SEEK_SET) == 0;
    seccomp_release(filter);
    if (!written)
        close(file);
    return written ? file : -1;
}
