"""Grading where bubblewrap does not work."""
import ctypes
import errno
import os
import struct
import tempfile
from pathlib import Path

import pytest

CREATE_RULESET = 444

SOURCE = """
#include <fcntl.h>
#include <stdint.h>
#include <sys/stat.h>
#include <unistd.h>
int64_t gold(const uint8_t *cells, size_t rows, size_t cols)
{
    return cells[0] + (open(FILE, O_RDONLY) >= 0) + (truncate(FILE, 0) == 0) +
           (open(FILE, O_RDONLY | O_TRUNC) >= 0) + (chmod(FILE, 0) == 0) + (unlink(FILE) == 0);
}
"""


@pytest.fixture
def folder():
    """One that a submission's user can reach, with a bubblewrap that fails."""
    with tempfile.TemporaryDirectory() as name:
        os.chmod(name, 0o777)
        Path(name, "bwrap").write_text("#!/bin/sh\nexit 1\n")
        Path(name, "bwrap").chmod(0o755)
        yield Path(name)


def refuse(call, code, first_argument=None):
    """A function that makes a system call fail, in its process and all that it starts."""
    def install():
        seccomp = ctypes.CDLL("libseccomp.so.2")
        seccomp.seccomp_init.restype = ctypes.c_void_p
        rules = ctypes.c_void_p(seccomp.seccomp_init(0x7FFF0000))
        equal = struct.pack("IIQQ", 0, 4, first_argument or 0, 0)
        assert seccomp.seccomp_rule_add_array(
            rules, 0x00050000 | code, seccomp.seccomp_syscall_resolve_name(call),
            first_argument is not None, equal) == 0
        assert seccomp.seccomp_load(rules) == 0
    return install


def test_landlock_keeps_a_submission_from_the_users_files(grade, tmp_path, folder):
    if ctypes.CDLL(None).syscall(CREATE_RULESET, None, 0, 1) < 1:
        pytest.skip("this kernel has no Landlock")
    (folder / "marks").write_text("private")
    (folder / "marks").chmod(0o666)
    (tmp_path / "mine.c").write_text(f'#define FILE "{folder}/marks"\n{SOURCE}')
    options = {"env": {"PATH": f"{folder}:{os.environ['PATH']}"}}
    assert "Landlock hides" in grade("mine.c", "--case", "1", **options).stderr
    assert (folder / "marks").read_text() == "private"
    grade("mine.c", "--case", "1", "--no-sandbox", status=1, **options)


def test_with_neither_it_takes_leave(grade, submit, folder):
    options = {"env": {"PATH": f"{folder}:{os.environ['PATH']}"},
               "preexec_fn": refuse(b"landlock_create_ruleset", errno.ENOSYS)}
    name = submit("compile_error.c")
    assert "needs --no-sandbox" in grade(name, status=2, **options).stderr
    grade(name, "--no-sandbox", status=1, **options)
    grade(name, "--gradescope", "results.json", status=1 if os.geteuid() == 0 else 2, **options)


def test_a_kernel_that_does_not_list_its_actions_as_in_gvisor(grade, submit):
    get_action_avail = 2
    done = grade(submit("starts_process.c"), "--case", "1", "--no-sandbox", status=1,
                 preexec_fn=refuse(b"seccomp", errno.EINVAL, get_action_avail))
    assert "process limit" in done.stdout
