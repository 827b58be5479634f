"""One binary on older CPUs, under qemu: it picks what the CPU runs, and refuses what it lacks."""
import json
import platform
import re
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


@pytest.mark.parametrize("cpu, sets", [
    ("Dhyana", "generic avx2"),
    ("Haswell,vendor=CentaurHauls", "generic avx2"),
    ("Haswell,-bmi2", "generic avx2"),  # which no kernel is compiled with
    ("Haswell,-popcnt", "generic"),
    ("Haswell,-sse4.2", "generic"),
    ("Haswell,-xsave", "generic"),  # so the system cannot save the wide registers
])
def test_features_are_found_whoever_made_the_cpu(build_dir, emulated, cpu, sets):
    if "LODE_EMULATE_AVX512:BOOL=ON" in (build_dir / "CMakeCache.txt").read_text():
        pytest.skip("this build runs AVX-512 anywhere")
    assert json.loads(emulated(cpu, "info", "--json").stdout)["machine"]["instruction_sets"] == sets


@pytest.mark.parametrize("isa", ["avx2", "avx512"])
@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_a_submission_is_allowed_nothing_that_the_cpu_lacks(build_dir, emulated, compiler, isa):
    if not shutil.which(compiler):
        pytest.skip(f"needs {compiler}")

    def allowed(cpu):
        flags = subprocess.check_output(
            ["qemu-x86_64", "-cpu", cpu, build_dir / "tests/submission_flags", isa], text=True,
            stderr=subprocess.DEVNULL)
        return macros(*flags.split())

    def macros(*flags):
        text = subprocess.check_output([compiler, *flags, "-dM", "-E", "-xc", "/dev/null"])
        return set(re.findall(r"#define __([A-Z0-9_]+)__ 1\n", text.decode()))

    assert allowed("Haswell") - allowed("Haswell,-bmi2,-movbe") == {"BMI2", "MOVBE"}
    # INVPCID is for the operating system alone.
    assert allowed("qemu64,-sse3,-cx16,-lahf-lm") - macros() <= {"INVPCID", "CRC32"}


def test_a_limit_hides_the_wider_sets(lode):
    info = json.loads(lode("info", "--json", env={"LODE_MAX_ISA": "generic"}).stdout)
    assert info["machine"]["instruction_sets"] == "generic" and info["auto"]["gold"] == "scalar"


def test_bench_and_its_roofs_run_without_avx(emulated):
    done = emulated("Nehalem", "bench", "gold", "--size", "64x64", "--threads", "1")
    assert "scalar" in done.stdout
