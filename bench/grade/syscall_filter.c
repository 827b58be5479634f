/*
 * The filter keeps a submission to one process that cannot wake itself or leave its CPUs. The
 * grader relies on that: it freezes that process between calls, reads its CPU time and watches its
 * memory. The filter also holds where bubblewrap does not work, so it refuses sockets and signals.
 */
#include "confine.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/audit.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

#if defined(__x86_64__)
#define NATIVE_ARCH AUDIT_ARCH_X86_64
#elif defined(__aarch64__)
#define NATIVE_ARCH AUDIT_ARCH_AARCH64
#else
#define NATIVE_ARCH 0 /* matches nothing, so grading stops at its control program */
#endif

#define REFUSE(cause) (SECCOMP_RET_ERRNO | (cause))

/* From here up every architecture has the same numbers, none of which a kernel needs. */
enum { FIRST_RECENT_CALL = 424 };

/* clang-format off */
static const int refused[] = {
    /* the network, the terminal and other processes */
    SYS_socket, SYS_socketpair, SYS_ioctl, SYS_kill, SYS_tkill, SYS_rt_sigqueueinfo,
    SYS_rt_tgsigqueueinfo, SYS_ptrace, SYS_process_vm_readv, SYS_process_vm_writev,
    /* ways to be sent SIGCONT while frozen */
    SYS_timer_create, SYS_mq_open, SYS_perf_event_open,
    /* memory that the resident size does not show */
    SYS_memfd_create, SYS_shmget, SYS_msgget, SYS_semget, SYS_add_key, SYS_keyctl, SYS_bpf,
    /* leaving its CPUs, its group or its namespaces, and slowing others down */
    SYS_sched_setaffinity, SYS_sched_setscheduler, SYS_sched_setattr, SYS_setpriority, SYS_setsid,
    SYS_setpgid, SYS_unshare, SYS_setns, SYS_mount, SYS_userfaultfd,
};
/* clang-format on */

static void add(struct syscall_filter *filter, uint16_t code, uint32_t operand, uint8_t if_true,
                uint8_t if_false)
{
    filter->code[filter->length++] = (struct sock_filter){code, if_true, if_false, operand};
}

static void load(struct syscall_filter *filter, size_t offset)
{
    add(filter, BPF_LD | BPF_W | BPF_ABS, (uint32_t)offset, 0, 0);
}

static void decide(struct syscall_filter *filter, uint32_t action)
{
    add(filter, BPF_RET | BPF_K, action, 0, 0);
}

static void decide_if(struct syscall_filter *filter, uint16_t test, uint32_t value, uint32_t action)
{
    add(filter, BPF_JMP | test | BPF_K, value, 0, 1);
    decide(filter, action);
}

/* Decides one call by the low half of an argument. */
static void decide_by_argument(struct syscall_filter *filter, int call, size_t argument,
                               uint16_t test, uint32_t value, uint32_t action, uint32_t otherwise)
{
    add(filter, BPF_JMP | BPF_JEQ | BPF_K, (uint32_t)call, 0, 4);
    load(filter, offsetof(struct seccomp_data, args) + argument * sizeof(uint64_t));
    decide_if(filter, test, value, action);
    decide(filter, otherwise);
}

void syscall_filter_build(struct syscall_filter *filter, pid_t self)
{
    const uint32_t allow = SECCOMP_RET_ALLOW;
    const uint32_t kill = SECCOMP_RET_KILL_PROCESS;
    filter->length = 0;
    load(filter, offsetof(struct seccomp_data, arch));
    add(filter, BPF_JMP | BPF_JEQ | BPF_K, NATIVE_ARCH, 1, 0);
    decide(filter, kill);

    load(filter, offsetof(struct seccomp_data, nr));
    /* libc takes ENOSYS as its cue to use the older call: clone for clone3, say. */
    decide_if(filter, BPF_JGE, FIRST_RECENT_CALL, REFUSE(ENOSYS));
    for (size_t i = 0; i < sizeof refused / sizeof *refused; i++)
        decide_if(filter, BPF_JEQ, (uint32_t)refused[i], REFUSE(EPERM));
#ifdef SYS_fork
    decide_if(filter, BPF_JEQ, SYS_fork, kill);
    decide_if(filter, BPF_JEQ, SYS_vfork, kill);
#endif
    decide_by_argument(filter, SYS_clone, 0, BPF_JSET, CLONE_THREAD, allow, kill);
    decide_by_argument(filter, SYS_tgkill, 0, BPF_JEQ, (uint32_t)self, allow, REFUSE(EPERM));
    decide_by_argument(filter, SYS_prlimit64, 0, BPF_JEQ, 0, allow, REFUSE(EPERM));
    /* The commands past F_SETFL are locks, and ways to have a descriptor send a signal. */
    decide_by_argument(filter, SYS_fcntl, 1, BPF_JGT, F_SETFL, REFUSE(EPERM), allow);
    decide_by_argument(filter, SYS_prctl, 0, BPF_JEQ, PR_SET_PDEATHSIG, REFUSE(0), allow);
    decide(filter, allow);
}

bool syscall_filter_install(struct syscall_filter *filter)
{
    struct sock_fprog program = {filter->length, filter->code};
    return prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0;
}
