"""Writes a release's folder: see scripts/record-release.sh.

Every outcome comes from the release's own programs. The one edit is the host's name in result
files. When a release adds a flag or a function, add a use of it here or in client.c: recording
fails until each has one.
"""
import gzip
import itertools
import json
import re
import shlex
import shutil
import socket
import sys
import tempfile
from pathlib import Path

import stand_in
from releases import HERE, SMALL_MACHINE, Build, digest, meaning_of_rubric, write_timings

SIZES = {"gold": "13x37", "fishing": "150", "starry": "11x19"}
FORMS = ["npy", "csv", "txt"]
SUITES = ["score", "soak", "quick", "ladder", "cache", "scaling", "patterns", "full", "targets",
          "shapes"]

NIGHTS = " ".join(["base.json"] * 5 + ["slower.json"] * 5)

# Lines whose standard output is the same on any machine.
ANSWERS = [
    *(f"lode solve {problem} {problem}.{form}" for problem in SIZES for form in FORMS),
    *(f"lode solve {name.split('-')[0]} {name}.{form}"
      for name in ["gold-i16", "gold-i32", "fishing-i32"] for form in FORMS),
    "lode solve gold gold.npy --sweep down --min --final --kernel scalar --threads 2",
    "lode solve gold gold-i32.npy --sweep=right --path --kernel reference",
    "lode solve gold decimals.txt --header no --decimal comma --scale 10",
    "lode solve gold decimals.txt --decimal comma --scale auto",
    "lode solve gold gold.csv --columns 1,3-5,9- --draw part.svg --force",
    "lode solve gold gold-f32.npy --final", "lode solve gold gold-f64.npy --sweep down --min",
    "lode solve gold gold.npy --draw path.svg --kernel autovec",
    "lode bench gold --size 64x32 --pattern stripe --cells i16 --count 3 --sweep down --min"
    " --kernel scalar,auto --threads 1,all,auto --list",
    "lode bench starry --input starry.npy --path --kernel scalar --threads 1"
    " --benchmark_list_tests=true --benchmark_filter=path",
    "lode bench --suite patterns --filter starry/u8/dense --kernel scalar --threads 1 --list",
    "lode-mpi solve gold gold.npy --sweep down --min --final --kernel scalar --threads 1 --halo 2",
    "mpirun -n 2 lode-mpi solve gold gold-i32.npy --path --scale 1",
]

# Lines of which only the exit status, and the files that they leave, are the same.
STATUSES = [
    "lode --version", "lode --help", "lode -h", "lode help solve", "lode", "lode dig",
    "lode solve gold", "lode solve gold absent.txt", "lode solve gold gold.npy --no-such-flag",
    "lode solve gold broken.txt", "lode solve gold gold.npy --kernel absent",
    "lode gen gold --size 3x3 --seed 2 --pattern edges --cells i16 --out made.npy",
    "lode gen fishing --size 3 -o made.txt", "lode gen gold -o sizeless.npy",
    "lode check fishing --quick --kernel scalar --seed 3 --timeout 200",
    "lode check gold --kernel scalar --input decimals.txt --header no --decimal comma --scale 10",
    "lode check --kernel absent", "lode bench --suite absent", "lode bench --filter absent",
    "lode bench gold --input decimals.txt --header no --decimal comma --scale 10 --kernel scalar"
    " --threads 1 --pin none --core-kind all -o run.json --export run.csv --benchmark_dry_run",
    "lode bench gold --size 8x8 --list --benchmark_min_time=0.1s --benchmark_min_warmup_time=0"
    " --benchmark_context=a=b --benchmark_color=false --benchmark_out=unused.json"
    " --benchmark_out_format=json --benchmark_format=console --benchmark_time_unit=us"
    " --benchmark_report_aggregates_only --benchmark_display_aggregates_only"
    " --benchmark_counters_tabular=true --benchmark_enable_random_interleaving=true",
    *(f"lode info --pin {policy}" for policy in ["cores", "compact", "spread", "none"]),
    "lode info --core-kind performance",
    *(f"lode compare base.json {new}.json" for new in ["base", "slower", "noisy", "fewer", "no"]),
    "lode compare slower.json base.json", "lode compare base.json fewer.json --allow b",
    "lode compare base.json slower.json --filter a --markdown gate.md --junit gate.xml",
    "lode compare base.json noisy.json --threshold 50",
    "lode compare base.json slower.json --metric cpu_time --sequential",
    "lode compare base.json slower.json --metric items --more-is-better",
    "lode compare slower.json base.json --metric items --less-is-better",
    f"lode history {NIGHTS} --filter b --ignore host,clock --threshold 5 -o nights.html",
    f"lode history {NIGHTS} broken.txt --skip-damaged --out skipped.html",
    "lode history base.json broken.txt",
    "lode report base.json --out foreign.html --figures plots",
    "lode grade gold submissions/gold/broken.c --sweep down --threads 1,2 --check-only --timeout 5"
    " --isa generic --cc cc --cxx c++ --flags=-O1 --keep kept --gradescope scope.json",
    "lode grade gold submissions/gold/starter.c --sweep down --case '1 2/3 4' --flags=-O0",
    "lode grade gold course/starter.c --rubric course/rubric.txt --case '1 2/3 4' --isa generic",
    "lode grade gold absent.c", "lode grade gold submissions/gold/starter.c --rubric broken.txt",
    "lode grade gold submissions/gold/starter.c --sweep down --quick --isa generic",
    "lode grade gold submissions/gold/broken.c --assembly",
    "lode bench --suite shapes --seed 2 --list", "lode bench --suite soak --duration 0.3 --rows",
    "lode compare --harness command /bin/true /bin/false --memory-threshold 10 --profile 0",
    "lode compare --harness command /bin/cat /bin/tac --same-output -- gold.txt",
    f"lode history {NIGHTS} --metric items --more-is-better",
    f"lode history {NIGHTS} --metric items --less-is-better",
    "lode-mpi solve gold absent.npy",
    "lode-mpi bench starry --size 8x8 --count 2 --pattern dense --cells u8 --ranks 1"
    " --scaling weak",
]

BRIEF = "--threads 1 --benchmark_repetitions=5 --benchmark_min_time=1x"
DOCUMENTS = {
    "solve-path.json": "lode solve starry starry.npy --json --path",
    "solve-final.json": "lode solve gold gold.npy --json --final",
    "solve-fishing.json": "lode solve fishing fishing.npy --json --path",
    "info.json": "lode info --json",
    "compare.json": "lode compare base.json fewer.json --json",
    "compare-cases.json": "lode compare --cases cases.ini /bin/cat /bin/tac --json",
    "history.json": f"lode history {NIGHTS} --json",
    "mpi-solve.json": "lode-mpi solve gold gold.npy --json --final",
}
RESULTS = {
    "bench-suite.json": "lode bench --suite quick --filter starry/u8/uniform/100x100"
                        f" --kernel reference,scalar {BRIEF} --out out.json",
    "bench-input.json": f"lode bench gold --input gold.npy --kernel scalar {BRIEF} --out out.json",
    "score.json": "lode bench --suite score --benchmark_repetitions=16 --out out.json",
    "soak.json": "lode bench --suite soak --duration 2 --out out.json",
    "grade.json": "lode grade fishing submissions/fishing/starter.c --rubric rubrics/fishing.txt"
                  " --no-sandbox --out out.json",
    "mpi-bench.json": "mpirun -n 2 lode-mpi bench gold --size 64x64 --sweep down --min"
                      " --kernel scalar --threads 1 --halo 4 --out out.json",
}

# These have flags that the tests give with arguments of their own.
USED_ELSEWHERE = ["lode compare --budget --timeout --kernel", "lode report -o",
                  "lode compare --revisions --build --benchmark --uncommitted --bisect --layouts",
                  "lode compare --keep --lode"]
SHARED_FLAGS = {"-h", "--help", "--force", "--columns"}

# With a byte-order mark, Windows line ends and every key but `sweep`; and with hardly any.
RUBRICS = {
    "fishing": "\ufeffversion = 1\r\nproblem = fishing  # caf\u00e9\r\n\r\nsizes = 300, 500\r\n"
               "threads = 1,2\r\nisa = generic\r\nflags = -O0 -DMARK=1\r\nseed = 77\r\n"
               "timeout = 20.5\r\nmemory = 256\r\npoints.classic = 30\r\npoints.overflow = 2.5\r\n"
               "speed.scalar = 20 at 0.5\r\nspeed.autovec = 7\r\n",
    "starry": "version = 3\nisa = generic\nthreads = 1,2\n",
}

# Every key. cat and tac differ on both cases, so the verdict does not depend on the machine.
CASES = """version = 1
[from a file]
args = 'gold.txt'  # quoted
same-output = yes
[from standard input]
prepare = cp starry.txt copy.txt
input = copy.txt
status = 0
same-output = yes
"""


def write_files(build, source, files):
    """The inputs, rubrics and submissions that the recorded commands name."""
    (files / "rubrics").mkdir(parents=True)
    maker = Build(build.folder, files)
    for form in FORMS:
        for problem, size in SIZES.items():
            maker.run(f"lode gen {problem} --size {size} -o {problem}.{form}")
        for problem, cells in ("gold", "i16"), ("gold", "i32"), ("fishing", "i32"):
            maker.run(f"lode gen {problem} --size {'5x7' if problem == 'gold' else 30} --cells"
                      f" {cells} --pattern full-range -o {problem}-{cells}.{form}")
    for cells in "f32", "f64":
        maker.run(f"lode gen gold --size 5x7 --cells {cells} -o gold-{cells}.npy")
    (files / "cases.ini").write_text(CASES)
    (files / "decimals.txt").write_text("1,52;2,25\n3,01;0,5\n")
    (files / "broken.txt").write_text("1 2 3\n4 x\n")
    shutil.copy(source / "examples/autograder/rubric.txt", files / "rubrics/gold.txt")
    shutil.copytree(source / "examples/cylinder", files / "course")
    for problem, text in RUBRICS.items():
        (files / f"rubrics/{problem}.txt").write_bytes(text.encode())
    for problem, starter in ("gold", "gold_down"), ("fishing", "fishing"), ("starry", "starry"):
        folder = files / "submissions" / problem
        folder.mkdir(parents=True)
        shutil.copy(source / f"examples/starters/{starter}.c", folder / "starter.c")
        (folder / "broken.c").write_text("#error unfinished\n")
    (files / "submissions/gold/=Doe,Jo.c").write_text("int unrelated;\n")


def record_options(build):
    options = {}
    for program in "lode", "lode-mpi":
        listing = build.run(f"{program} --help").stdout.split("Commands:\n")[1].split("\n\n")[0]
        for command in (f"{program} {line.split()[0]}" for line in listing.splitlines()):
            options[command] = build.options(command)
            lines = [*ANSWERS, *STATUSES, *DOCUMENTS.values(), *RESULTS.values(), *USED_ELSEWHERE]
            used = {word.split("=")[0] for line in lines if f"{command} " in line
                    for word in shlex.split(line)}
            unused = set(options[command]) - used - SHARED_FLAGS
            assert not unused, f"no recorded line gives {command} {sorted(unused)}"
    return options


def record_runs(build):
    runs = {}
    for line in ANSWERS + STATUSES:
        before = set(build.work.iterdir())
        done = build.run(line, 0 if line in ANSWERS else None)
        runs[line] = {"status": done.returncode}
        if line in ANSWERS:
            runs[line]["stdout"] = done.stdout
        made = sorted(path.name for path in set(build.work.iterdir()) - before if path.is_file())
        if made:
            runs[line]["makes"] = made
    return runs


def record_names(build):
    """For each listing, the kernels and thread counts of each input."""
    assert build.info(SMALL_MACHINE)["placement"]["all_threads"] == 2, "needs two CPUs"
    listings = {}
    lines = [f"lode bench --suite {suite} --list" for suite in SUITES]
    for line in lines + [f"{line} --kernel scalar --threads 1" for line in lines[-3:-1]]:
        done = build.run(line, env=SMALL_MACHINE)
        assert not done.stderr, f"this machine cannot run every case: {done.stderr}"
        rows = {}
        for name in done.stdout.split():
            workload, kernel, threads = name.rsplit("/", 2)
            rows.setdefault(workload, []).append(f"{kernel}/{threads}")
        groups = listings[line] = {}
        for workload, endings in rows.items():
            groups.setdefault(" ".join(endings), []).append(workload)
    return listings


def record_hashes(build):
    names = build.run("lode bench --suite patterns --list").stdout.split()
    hashes = {}
    for problem, size in {"gold": "67x131", "fishing": "25000", "starry": "67x131"}.items():
        patterns = {name.split("/")[-4] for name in names if name.startswith(problem)}
        choices = ["", *(f" --cells {cells} --seed 12345678901234567890"
                         for cells in ("u8", "i16", "i32")), " --cells i16", " --cells i32"]
        for pattern, choice in itertools.product(sorted(patterns), choices):
            if "--cells" in choice and ("--seed" in choice) == (pattern == "rodinia"):
                continue  # it alone takes no seed
            line = f"lode gen {problem} --size {size} --pattern {pattern}{choice}"
            for form in FORMS:
                if build.run(f"{line} -o made.{form}", None).returncode == 0:
                    made = (build.work / f"made.{form}").read_bytes()
                    hashes.setdefault(line, {})[form] = digest(made)
    return hashes


def record_documents(build, folder):
    (folder / "results").mkdir()
    documents = {}
    for name, line in {**DOCUMENTS, **RESULTS}.items():
        done = build.run(line, None)
        text = re.sub(r'("host_name": )".*"', r'\1"host"', build.json_text(done))
        assert text.startswith("{") and is_anonymous(build, text.encode()), (line, done)
        (folder / f"results/{name}.gz").write_bytes(gzip.compress(text.encode(), mtime=0))
        documents[name] = {"line": line, "status": done.returncode, "is_result": name in RESULTS}
    return documents


def record_classes(build, folder):
    (folder / "classes").mkdir()
    classes = {}
    for problem in SIZES:
        line = (f"lode grade {problem} submissions/{problem} --rubric rubrics/{problem}.txt"
                f" --no-sandbox --out {problem}-grades.csv")
        build.run(line, 1)
        shutil.copy(build.work / f"{problem}-grades.csv", folder / "classes")
        meaning = meaning_of_rubric(build, problem, f"rubrics/{problem}.txt")
        classes[problem] = {"line": line, "meaning": meaning,
                            "settings": {"problem": problem, "isa": meaning["isa"]}}
    return classes


def record_worker(build):
    """What the release's worker answers to its own gate, for trying a later gate on."""
    log = build.work / "exchanges"
    stand_in.install(build.work / "relay", "record", build.folder / "lode", log)
    build.run(f"lode compare relay {shlex.quote(str(build.folder / 'lode'))} --budget 3", None)
    cases, loaded = {}, None
    for request, case, reply in map(json.loads, log.read_text().splitlines()):
        if request.startswith("run ") and loaded and loaded not in cases:
            assert request.endswith(" 1") and reply.startswith("ok "), (request, reply)
            cases[loaded] = reply
        elif not request.startswith("run "):
            loaded = case
    refusal = build.run("lode --benchmark_list_tests=true", None)
    return {"greeting": build.run("lode worker").stdout.strip(), "cases": cases,
            "refusal": {"status": refusal.returncode, "stderr": refusal.stderr}}


def is_anonymous(build, data):
    paths = [build.folder, build.work, build.setting("CMAKE_HOME_DIRECTORY"), HERE]
    return not (any(str(path).encode() in data for path in paths) or
                f'"{socket.gethostname()}"'.encode() in data.replace(b'"host"', b""))


def record(build, folder):
    def save(name, content):
        rows = (f" {json.dumps(key)}: {json.dumps(value)}" for key, value in content.items())
        (folder / name).write_text("{\n" + ",\n".join(rows) + "\n}\n")

    source = Path(build.setting("CMAKE_HOME_DIRECTORY"))
    write_files(build, source, folder / "files")
    shutil.copytree(folder / "files", build.work, dirs_exist_ok=True)
    write_timings(build.work)
    shutil.copy(source / "src/include/lode.h", folder)
    unused = set(build.exports()) - set(build.run_client(folder))
    assert not unused, f"client.c does not call {sorted(unused)}"
    save("library.json", {"soname": build.soname(), "symbols": build.exports()})
    save("options.json", record_options(build))
    save("runs.json", record_runs(build))
    save("names.json", record_names(build))
    save("hashes.json", record_hashes(build))
    save("documents.json", record_documents(build, folder))
    save("classes.json", record_classes(build, folder))
    save("worker.json", record_worker(build))
    for path in folder.rglob("*"):
        assert path.is_dir() or is_anonymous(build, path.read_bytes()), f"{path} names this machine"


def main(build_folder, target=None):
    with tempfile.TemporaryDirectory() as work, tempfile.TemporaryDirectory() as draft:
        build = Build(Path(build_folder).resolve(), Path(work))
        if not (build.folder / "lode").is_file() or not build.has_mpi():
            sys.exit(f"{build_folder} is not a build with lode and lode-mpi")
        version = build.run("lode --version").stdout.split()[1]
        target = Path(target or HERE / version.rpartition(".")[0])
        if target.exists():
            sys.exit(f"{target} exists, and a release is recorded only once")
        record(build, Path(draft) / "release")
        shutil.copytree(Path(draft) / "release", target)
    print(f"Recorded lode {version} in {target}")


if __name__ == "__main__":
    main(*sys.argv[1:])
