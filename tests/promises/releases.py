"""What the recorder and the tests share: the releases' folders, and ways to observe a build.

A release's folder is written once, by scripts/record-release.sh, and no outcome in it changes. It
holds the commands beside their outcomes, so the recorder may change without disturbing older
folders.
"""
import csv
import gzip
import hashlib
import json
import os
import re
import shlex
import subprocess
from pathlib import Path

HERE = Path(__file__).resolve().parent
RELEASES = sorted(path for path in HERE.glob("[0-9]*") if path.is_dir())

# Open MPI: allow root and more ranks than cores, and keep to shared memory.
MPI_SETTINGS = {
    "OMPI_ALLOW_RUN_AS_ROOT": "1", "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
    "OMPI_MCA_rmaps_base_oversubscribe": "1", "OMPI_MCA_ess_singleton_isolated": "1",
    "PRTE_MCA_rmaps_default_mapping_policy": ":oversubscribe",
    "OMPI_MCA_pml": "ob1", "OMPI_MCA_btl": "self,vader", "OMPI_MCA_mpi_yield_when_idle": "1",
    "OMPI_MCA_btl_vader_single_copy_mechanism": "none",
    "ASAN_OPTIONS": "detect_leaks=0",  # Open MPI's own
}

# Suites fit themselves to the caches and the cores, so they are listed for a made-up machine.
SMALL_MACHINE = {"HWLOC_SYNTHETIC": "pack:1 l3:1(size=8388608) core:2 pu:1", "OMP_NUM_THREADS": "2"}


def recorded(release, name):
    return json.loads((release / name).read_text())


def stored(release, name):
    """The bytes of a result file, which is kept compressed."""
    return gzip.decompress((release / "results" / f"{name}.gz").read_bytes())


def digest(data):
    return hashlib.sha256(data).hexdigest()[:16]


class Build:
    """The programs of a build folder, run in the folder `work`."""

    def __init__(self, folder, work):
        self.folder, self.work = folder, work

    def setting(self, name):
        found = re.search(rf"^{name}:\w+=(.*)$", (self.folder / "CMakeCache.txt").read_text(), re.M)
        return found[1] if found else ""

    def has_mpi(self):
        return (self.folder / "lode-mpi").exists() and os.path.isfile(self.launcher())

    def launcher(self):
        return self.setting("MPIEXEC_EXECUTABLE")

    def run(self, line, status=0, env=None):
        """Runs a line that starts with lode, lode-mpi or mpirun. A status of None accepts any."""
        words = shlex.split(line)
        if words[0] == "mpirun":
            words[0] = self.launcher()
        program = next(i for i, word in enumerate(words) if word in ("lode", "lode-mpi"))
        settings = MPI_SETTINGS if words[program] == "lode-mpi" else {}
        words[program] = self.folder / words[program]
        done = subprocess.run(words, cwd=self.work, stdin=subprocess.DEVNULL, capture_output=True,
                              text=True, timeout=300, env={**os.environ, **settings, **(env or {})})
        assert status in (None, done.returncode), (line, done.returncode, done.stdout, done.stderr)
        return done

    def json_text(self, done):
        """What a finished command wrote to out.json, if it names that, or else printed."""
        if "out.json" not in done.args:
            return done.stdout
        text = (self.work / "out.json").read_text()
        (self.work / "out.json").unlink()
        return text

    def info(self, env=None):
        return json.loads(self.run("lode info --json", env=env).stdout)

    def lacking_kernels(self):
        """Those that no suite offers on this CPU, wherever a release was recorded."""
        lacking = {kernel["name"] for kernel in self.info()["kernels"] if not kernel["available"]}
        # The score adds its AVX2 cases only to compare them with wider vectors.
        return lacking | {"frozen2-avx2"} if "avx512" in lacking else lacking

    def options(self, command):
        """Each spelling of an option in a command's help, and the word for its value, if any."""
        rows = re.findall(r"^  (?:(-\w),|   ) (--[\w-]+)(?: (\S+))?",
                          self.run(f"{command} --help").stdout, re.M)
        return {name: value for *names, value in rows for name in names if name}

    def soname(self):
        return re.search(r"SONAME\s+(\S+)", tool("objdump", "-p", self.folder / "liblode.so"))[1]

    def exports(self):
        return symbols(self.folder / "liblode.so", "--defined-only")

    def run_client(self, release):
        """Runs client.c, compiled against a release's header. Gives the symbols that it imports."""
        program = self.work / "client"
        sanitizers = self.setting("LODE_SANITIZE")
        tool(self.setting("CMAKE_C_COMPILER") or "cc", "-std=c11", f"-I{release}",
             *[f"-fsanitize={sanitizers}"] * bool(sanitizers), HERE / "client.c", "-o", program,
             self.folder / "liblode.so", f"-Wl,-rpath,{self.folder}")
        assert tool(program) == "ok\n"
        return symbols(program, "--undefined-only")


def tool(*words, **options):
    done = subprocess.run(words, capture_output=True, text=True, timeout=300, **options)
    assert done.returncode == 0, (words, done.stdout, done.stderr)
    return done.stdout


def symbols(path, kind):
    names = (line.split()[-1].split("@")[0] for line in tool("nm", "-D", kind, path).splitlines())
    return sorted(name for name in names if name.startswith("lode_"))


def write_timings(folder):
    """Google Benchmark files that, against base.json, give each status of `lode compare`."""
    steady = [100, 100.1, 99.9, 100.2, 99.8, 100, 100.1, 99.9, 100]
    files = {"base": {"a": steady, "b": steady}, "fewer": {"a": steady},
             "slower": {"a": steady, "b": [2 * time for time in steady]},
             "noisy": {"a": steady, "b": [60, 150, 80, 130, 100, 70, 140, 90, 110]}}
    for name, cases in files.items():
        rows = [{"name": case, "run_name": case, "run_type": "iteration", "iterations": 1,
                 "real_time": time, "cpu_time": time, "time_unit": "ns", "items": 1 / time}
                for case, times in cases.items() for time in times]
        (folder / f"{name}.json").write_text(json.dumps({"context": {}, "benchmarks": rows}))


def meaning_of_rubric(build, problem, rubric):
    """What the grader says it would give and use. The file does not compile, which is quick."""
    (build.work / "broken.c").write_text("not C\n")
    done = build.run(f"lode grade {problem} broken.c --rubric {rubric} --no-sandbox --out -", 1)
    grade = json.loads(done.stdout)["context"]["lode"]["grade"]
    return {"most": grade["most"], "flags": grade["flags"], "isa": grade["isa"],
            "parts": {part["name"]: part["most"] for part in grade["parts"]}}


def read_sheet(path):
    with open(path, newline="") as file:
        return list(csv.DictReader(file))
