"""A program written against a release keeps working in every later one."""
import json
import re

import pytest

import stand_in
from releases import SMALL_MACHINE, recorded, stored


def test_the_library_keeps_its_soname_and_symbols(today, release):
    library = recorded(release, "library.json")
    assert today.soname() == library["soname"]
    assert (today.folder / library["soname"]).is_file()
    assert set(library["symbols"]) - set(today.exports()) == set()


def test_a_client_of_the_old_header_runs_right(today, release):
    assert today.run_client(release) == recorded(release, "library.json")["symbols"]


def test_help_keeps_every_command_flag_and_choice(today, release, program):
    listing = today.run(f"{program} --help").stdout
    commands = {command: options for command, options in recorded(release, "options.json").items()
                if command.split()[0] == program}
    assert commands
    for command, options in commands.items():
        assert re.search(rf"^ +{command.split()[1]} ", listing, re.M), command
        now = today.options(command)
        for flag, value in options.items():
            assert flag in now and bool(now[flag]) == bool(value), (command, flag)
            if "|" in value and "|" in now[flag]:
                assert set(value.split("|")) <= set(now[flag].split("|")), (command, flag)


def test_command_lines_keep_their_statuses_and_answers(today, release, program):
    """The lines use every flag, and solve the inputs that the release generated."""
    runs = {line: run for line, run in recorded(release, "runs.json").items()
            if ("lode-mpi" in line) == (program == "lode-mpi")}
    assert runs
    for line, run in runs.items():
        done = today.run(line, run["status"])
        if "stdout" in run:
            lines = 1 if "--path" in line else None  # any optimal path may follow the score
            assert done.stdout.splitlines()[:lines] == run["stdout"].splitlines()[:lines], line
        if run["status"] == 2:
            assert done.stderr and not done.stdout, line
        for name in run.get("makes", []):
            assert (today.work / name).stat().st_size > 0, line


def test_kernels_keep_their_names(today, release):
    def kernels(info):
        return {(kernel["problem"], kernel["name"]) for kernel in info["kernels"]}

    assert kernels(json.loads(stored(release, "info.json"))) - kernels(today.info()) == set()


def test_suites_keep_their_benchmark_names(today, release):
    lacking = today.lacking_kernels()
    one_cpu = today.info(SMALL_MACHINE)["placement"]["all_threads"] < 2

    def runs_here(workload, ending):
        kernel, threads = ending.split("/threads:")
        return kernel not in lacking and not (one_cpu and (threads != "1" or workload in doubled))

    listings = recorded(release, "names.json")
    # Weak scaling's inputs for two threads, which one CPU does not offer under any kernel.
    doubled = {workload for endings, workloads in listings["lode bench --suite scaling --list"]
               .items() if "threads:1" not in endings for workload in workloads}
    if release.name == "1.1":  # CHANGELOG.md: version 2 of the score has cases of its own
        del listings["lode bench --suite score --list"]
    for line, groups in listings.items():
        done = today.run(line, None, SMALL_MACHINE)
        too_large = {word.rstrip(":,") for text in done.stderr.splitlines() if "memory" in text
                     for word in text.split()}
        names = {f"{workload}/{ending}" for endings, workloads in groups.items()
                 for workload in workloads for ending in endings.split()
                 if runs_here(workload, ending) and workload.removesuffix("/path") not in too_large}
        assert done.returncode == 0 and done.stdout, (line, done.stderr)
        assert names - set(done.stdout.split()) == set(), line


@pytest.mark.parametrize("sides", ["old new", "new old"])
def test_the_gate_times_the_old_worker(today, release, sides):
    stand_in.install(today.work / "old", "replay", release / "worker.json")
    (today.work / "new").symlink_to(today.folder / "lode")
    replies = {case.split()[0]: reply
               for case, reply in recorded(release, "worker.json")["cases"].items()}
    done = today.run(f"lode compare {sides} --json --kernel auto --budget 0.1 --timeout 100"
                     f" --filter '^({'|'.join(replies)})$'", None)
    assert done.returncode in (0, 1, 3), done.stderr  # the old times are another machine's
    cases = {case["name"]: case for case in json.loads(done.stdout)["cases"]}
    assert set(cases) == set(replies)
    for name, case in cases.items():
        assert case["verdict"] in ("slower", "faster", "unchanged", "inconclusive"), case
        assert case["samples"] > 0
        if sides == "old new":
            assert case["base_seconds"] == pytest.approx(int(replies[name].split()[1]) / 1e9, 0.01)
