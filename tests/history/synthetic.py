"""Seeded synthetic histories, and how often `lode history` reads them rightly.

    synthetic.py rates LODE [--histories N] [--seed S] [KIND...]
    synthetic.py write FOLDER RUNS CASES [REPETITIONS]
"""
import argparse
import json
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np

CONTEXT = {"host_name": "bench1", "num_cpus": 4, "mhz_per_cpu": 3000, "cpu_scaling_enabled": False,
           "caches": [{"type": "Data", "level": 1, "size": 32768, "num_sharing": 1}],
           "library_build_type": "release"}
ROW = ('{"name": %s, "family_index": %d, "per_family_instance_index": 0, "run_name": %s, '
       '"run_type": "iteration", "repetitions": %d, "repetition_index": %d, "threads": 1, '
       '"iterations": 1000, "real_time": %r, "cpu_time": %r, "time_unit": "ns"}')


def write_runs(folder, times, context=lambda run: {}, repetitions=1):
    """Takes each case's nanoseconds by run, with NaN where it is absent. Returns the files."""
    files, names = [], [json.dumps(name) for name in times]
    for run, values in enumerate(np.array(list(times.values()), float).T.tolist()):
        rows = [ROW % (name, case, name, repetitions, repetition, time, time)
                for case, (name, time) in enumerate(zip(names, values)) if time == time
                for repetition in range(repetitions)]
        files.append(str(Path(folder, f"{run:04}.json")))
        Path(files[-1]).write_text('{"context": %s, "benchmarks": [%s]}' % (
            json.dumps({**CONTEXT, **context(run)}), ",\n".join(rows)))
    return files


# ---- Noise: factors near 1, by case and run ----

def normal(random, shape):
    return np.exp(random.normal(0, 0.02, shape))


def outliers(random, shape, share=0.02, least=1.1, most=1.5):
    """One outlier in five is a lucky run."""
    sizes = random.uniform(least, most, shape) ** random.choice([1, 1, 1, 1, -1], shape)
    return normal(random, shape) * np.where(random.random(shape) < share, sizes, 1)


def equal_outliers(random, shape):
    return normal(random, shape) * np.where(random.random(shape) < 0.05, 1.3, 1)


def heavy_tails(random, shape):
    return np.exp(0.02 * random.standard_t(3, shape) / 1.13)


def two_speeds(random, shape):
    slow = random.random(shape) < random.uniform(0.1, 0.5, (shape[0], 1))
    return normal(random, shape) * np.where(slow, 1.2, 1)


def bad_nights(random, shape):
    nights = np.where(random.random(shape[1]) < 0.05, random.uniform(1.05, 1.5, shape[1]), 1)
    return outliers(random, shape) * nights


def correlated(random, shape):
    logs = random.normal(0, 0.02, shape)
    for run in range(1, shape[1]):
        logs[:, run] = 0.5 * logs[:, run - 1] + 0.75 ** 0.5 * logs[:, run]
    return np.exp(logs)


def growing(random, shape):
    return normal(random, shape) ** np.where(np.arange(shape[1]) < shape[1] / 2, 0.5, 1.5)


def calming(random, shape):
    return normal(random, shape) ** np.where(np.arange(shape[1]) < shape[1] * 0.6, 5, 0.15)


def plateaus(random, shape):
    """Very quiet, but the machine moves among a few speeds, and stays for three runs on average."""
    speeds = random.choice([1, 1, 1, 1.01, 1.02, 1.04], shape)
    moves = np.where(random.random(shape) < 1 / 3, np.arange(shape[1]), 0)
    return normal(random, shape) ** 0.02 * np.take_along_axis(
        speeds, np.maximum.accumulate(moves, axis=1), axis=1)


def rounded(random, shape):
    ticks = random.uniform(10, 50, (shape[0], 1))
    return np.round(ticks * normal(random, shape)) / ticks


def no_noise(random, shape):
    return np.ones(shape)


@dataclass
class Kind:
    """What happens to the first case. A step is (earliest run, latest run, factor)."""
    steps: tuple = ()
    drift: float = 1
    drift_runs: tuple = (0, 1)  # as shares of the history
    noise: object = outliers
    runs: int = 60


STEP = ((10, 50, 1.08),)
NOISES = [normal, equal_outliers, heavy_tails, two_speeds, bad_nights, correlated, growing, rounded,
          no_noise]
KINDS = {
    "steady": Kind(),
    "step": Kind(STEP),
    "step-anywhere": Kind(((3, 57, 1.08),)),
    "step-faster": Kind(((10, 50, 0.92),)),
    "step-of-4%": Kind(((10, 50, 1.04),)),
    "step-after-3-runs": Kind(((3, 3, 1.08),)),
    "step-3-runs-ago": Kind(((57, 57, 1.08),)),
    "step-5-runs-ago": Kind(((55, 55, 1.08),)),
    "two-steps": Kind(((10, 25, 1.08), (35, 50, 1.08))),
    "revert-after-10": Kind(((25, 25, 1.08), (35, 35, 1 / 1.08))),
    "revert-after-5": Kind(((25, 25, 1.08), (30, 30, 1 / 1.08))),
    "drift": Kind(drift=1.1),
    "drift-of-30%": Kind(drift=1.3),
    "drift-in-the-middle": Kind(drift=1.2, drift_runs=(0.25, 0.75)),
    "drift-from-halfway": Kind(drift=1.15, drift_runs=(0.5, 1)),
    "drift-and-step": Kind(STEP, drift=1.1),
    "8-runs-steady": Kind(runs=8),
    "8-runs-step-of-50%": Kind(((4, 4, 1.5),), runs=8),
    "20-runs-steady": Kind(runs=20),
    "20-runs-step": Kind(((6, 14, 1.08),), runs=20),
    "300-runs-steady": Kind(runs=300),
    "calming-steady": Kind(noise=calming),
    "calming-step": Kind(((45, 55, 1.08),), noise=calming),
    "plateaus-steady": Kind(noise=plateaus),
    "plateaus-step": Kind(((5, 55, 1.5),), noise=plateaus),
    **{f"{noise.__name__.replace('_', '-')}-{name}": Kind(steps, noise=noise)
       for noise in NOISES for name, steps in [("steady", ()), ("step", STEP)]},
}


def make(kind, random, cases=50):
    """Returns the times, and the runs at which the first case steps."""
    times = 10 ** random.uniform(1, 7, (cases, 1)) * kind.noise(random, (cases, kind.runs))
    places = [int(random.integers(first, last + 1)) for first, last, _ in kind.steps]
    for place, (_, _, factor) in zip(places, kind.steps):
        times[0, place:] *= factor
    times[0] *= kind.drift ** np.interp(np.linspace(0, 1, kind.runs), kind.drift_runs, [0, 1])
    return {f"BM_case/{case}": row for case, row in enumerate(times)}, places


def rates(lode, kind, histories, seed):
    """Counts the histories that are read rightly, with a false step, and with a false drift.

    Right means the first case's steps and no others, each within one run, and its drift within a
    third of the truth. A step is false in another case, or in the first if that has none.
    """
    counts = np.zeros(3, int)
    with tempfile.TemporaryDirectory() as folder:
        for number in range(histories):
            times, places = make(kind, np.random.default_rng([seed, number]))
            files = write_runs(folder, times)
            found = json.loads(subprocess.check_output([lode, "history", "--json", *files]))
            steps = [files.index(s["file"]) for s in found["steps"] if s["name"] == "BM_case/0"]
            drifts = [d["change_percent"] for d in found["drifts"] if d["name"] == "BM_case/0"]
            right = len(steps) == len(places) and np.allclose(steps, places, rtol=0, atol=1)
            if kind.drift != 1:
                right = right and abs(sum(drifts) / (100 * (kind.drift - 1)) - 1) < 1 / 3
            counts += [right, len(found["steps"]) > (len(steps) if places else 0),
                       len(found["drifts"]) > (len(drifts) if kind.drift != 1 else 0)]
    return counts


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    commands = parser.add_subparsers(dest="command", required=True)
    measure = commands.add_parser("rates", help="print the rates of each kind of history")
    measure.add_argument("lode")
    measure.add_argument("kinds", nargs="*", help=", ".join(KINDS).replace("%", "%%"))
    measure.add_argument("--histories", type=int, default=100)
    measure.add_argument("--seed", type=int, default=1)
    write = commands.add_parser("write", help="write one history, with a drift and a step")
    write.add_argument("folder", type=Path)
    write.add_argument("runs", type=int)
    write.add_argument("cases", type=int)
    write.add_argument("repetitions", type=int, nargs="?", default=1)
    asked = parser.parse_args()

    if asked.command == "write":
        asked.folder.mkdir(parents=True, exist_ok=True)
        kind = Kind(((asked.runs // 4, asked.runs // 2, 1.08),), drift=1.1, runs=asked.runs)
        times, _ = make(kind, np.random.default_rng(1), asked.cases)
        write_runs(asked.folder, times, repetitions=asked.repetitions)
        return
    print(f"{f'of {asked.histories} histories':24} right  false step  false drift")
    for name in asked.kinds or KINDS:
        right, step, drift = rates(asked.lode, KINDS[name], asked.histories, asked.seed)
        changes = KINDS[name].steps or KINDS[name].drift != 1
        print(f"{name:24} {right if changes else '-':>5} {step:11} {drift:12}", flush=True)


if __name__ == "__main__":
    main()
