/* Quotas and memory limits, read from made-up /proc and /sys trees. */
#include "unit.h"

#include "resources.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

static void put(const char *root, const char *name, const char *text)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", root, name);
    for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(path, 0777);
        *slash = '/';
    }
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
}

TEST(version_2_takes_the_tightest_ancestor)
{
    const char *root = SCRATCH "/v2";
    put(root, "proc/self/cgroup", "0::/jobs/mine\n");
    put(root, "proc/meminfo", "MemTotal: 9000 kB\nMemAvailable:    8000 kB\n");
    put(root, "sys/fs/cgroup/jobs/mine/cpu.max", "max 100000\n");
    put(root, "sys/fs/cgroup/jobs/mine/cpu.stat", "nr_periods 9\nnr_throttled 0\n");
    put(root, "sys/fs/cgroup/jobs/mine/memory.max", "max\n");
    put(root, "sys/fs/cgroup/jobs/cpu.max", "250000 100000\n");
    put(root, "sys/fs/cgroup/jobs/cpu.stat", "nr_periods 9\nnr_throttled 7\n");
    put(root, "sys/fs/cgroup/jobs/memory.max", "5000000\n");
    put(root, "sys/fs/cgroup/jobs/memory.stat", "anon_thp 7\nanon 1000000\nfile 3000000\n");
    assert_true(cpu_quota(root) == 2.5);
    assert_true(cpu_quota_throttles(root) == 7);
    assert_int_equal(memory_available(root), 4000000);
}

TEST(version_1_is_found_under_a_containers_own_mount)
{
    const char *root = SCRATCH "/v1";
    put(root, "proc/self/cgroup", "4:memory:/docker/abc\n2:cpu,cpuacct:/docker/abc\nodd\n");
    put(root, "proc/meminfo", "MemAvailable:    8000 kB\n");
    put(root, "sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "50000\n");
    put(root, "sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n");
    put(root, "sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712\n");
    assert_true(cpu_quota(root) == 0.5);
    assert_int_equal(memory_available(root), 8000 * 1024);
}

TEST(shared_memory_is_not_free)
{
    const char *root = SCRATCH "/shared2";
    put(root, "proc/self/cgroup", "0::/\n");
    put(root, "sys/fs/cgroup/memory.max", "5000\n");
    put(root, "sys/fs/cgroup/memory.stat", "anon 1000\nfile 3000\nshmem_thp 9\nshmem 2500\n");
    assert_int_equal(memory_available(root), 1500);

    root = SCRATCH "/shared1";
    put(root, "proc/self/cgroup", "4:memory:/\n");
    put(root, "sys/fs/cgroup/memory/memory.limit_in_bytes", "5000\n");
    put(root, "sys/fs/cgroup/memory/memory.stat", "shmem 9\ntotal_rss 1000\ntotal_shmem 2500\n");
    assert_int_equal(memory_available(root), 1500);
}

TEST(no_limit_reads_as_no_quota)
{
    const char *root = SCRATCH "/free";
    put(root, "proc/self/cgroup", "1:cpu:/\n");
    put(root, "sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
    put(root, "sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
    assert_true(cpu_quota(root) == 0);
    assert_true(cpu_quota(SCRATCH "/missing") == 0);
    assert_true(cpu_quota_throttles(root) == 0);
}

TEST(runnable_threads_come_from_the_load_average)
{
    put(SCRATCH "/load", "proc/loadavg", "10.52 0.58 0.59 13/467 12345\n");
    assert_int_equal(runnable_threads(SCRATCH "/load"), 13);
    put(SCRATCH "/load", "proc/loadavg", "0.00\n");
    assert_int_equal(runnable_threads(SCRATCH "/load"), 0);
    assert_int_equal(runnable_threads(SCRATCH "/missing"), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(version_2_takes_the_tightest_ancestor),
        cmocka_unit_test(version_1_is_found_under_a_containers_own_mount),
        cmocka_unit_test(runnable_threads_come_from_the_load_average),
        cmocka_unit_test(shared_memory_is_not_free),
        cmocka_unit_test(no_limit_reads_as_no_quota),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
