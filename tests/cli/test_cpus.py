"""One binary on older CPUs, under qemu: it picks what the CPU runs, and refuses what it lacks."""
import json
import platform
import shutil
import subprocess

import pytest


@pytest.fixture
def emulated(build_dir, tmp_path, sanitized):
    if sanitized or platform.machine() != "x86_64" or not shutil.which("qemu-x86_64"):
        pytest.skip("needs qemu-user and an x86-64 build without sanitizers")
    if "LODE_X86_KERNELS:BOOL=ON" not in (build_dir / "CMakeCache.txt").read_text():
        pytest.skip("built without the vector kernels")

    def run(cpu, *arguments, status=0):
        done = subprocess.run(["qemu-x86_64", "-cpu", cpu, build_dir / "lode", *arguments],
                              capture_output=True, text=True, cwd=tmp_path, timeout=300)
        assert done.returncode == status, done.stderr
        return done
    return run


@pytest.mark.parametrize("cpu, kernel", [("Nehalem", "scalar"), ("Haswell", "avx2")])
@pytest.mark.parametrize("problem, size",
                         [("gold", "300x400"), ("fishing", "50000"), ("starry", "100x300")])
def test_auto_picks_the_best_kernel_of_the_cpu(lode, emulated, cpu, kernel, problem, size):
    lode("gen", problem, "--size", size, "-o", "input.npy")
    expected = int(lode("solve", problem, "input.npy", "--kernel", "reference").stdout)
    result = json.loads(emulated(cpu, "solve", problem, "input.npy", "--json").stdout)
    assert (result["kernel"], result["score"]) == (kernel, expected)
    rival = emulated(cpu, "solve", problem, "input.npy", "--kernel", "autovec")
    assert int(rival.stdout) == expected


@pytest.mark.parametrize("cpu, kernel", [("Nehalem", "avx2"), ("Haswell", "avx512")])
def test_a_kernel_that_the_cpu_lacks_is_refused(lode, emulated, cpu, kernel):
    lode("gen", "gold", "--size", "9x9", "-o", "input.npy")
    done = emulated(cpu, "solve", "gold", "input.npy", "--kernel", kernel, status=2)
    assert done.stdout == "" and kernel in done.stderr.splitlines()[-1]


def test_bench_and_its_roofs_run_without_avx(emulated):
    done = emulated("Nehalem", "bench", "gold", "--size", "64x64", "--threads", "1")
    assert "scalar" in done.stdout
