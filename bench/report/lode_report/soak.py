"""The plots of a soak: its speed and clock over time, and each CPU beside others of its kind."""
from __future__ import annotations

from typing import Iterator

from matplotlib import ticker

from .drawing import GUIDE, ORANGE, RED, WIDE_INCHES, Plot, new_figure, run_colour
from .results import Run
from .words import figure


def over_time(run: Run) -> Plot:
    points = run.soak_points
    unit, size = next(each for each in (("hours", 3600), ("minutes", 60), ("seconds", 1))
                      if points[-1].seconds >= 3 * each[1] or each[1] == 1)
    curves = [("Score", [point.score for point in points], run_colour(run)),
              ("Clock, GHz", [point.clock_hertz / 1e9 for point in points], ORANGE)]
    curves = curves if any(curves[1][1]) else curves[:1]
    canvas = new_figure(run, "Speed and clock under full load",
                        "Heat or a power limit lowers both. Other work lowers only the speed.",
                        1.2 + 1.6 * len(curves), WIDE_INCHES)
    panels = canvas.subplots(len(curves), sharex=True, squeeze=False)[:, 0]
    for axes, (title, values, colour) in zip(panels, curves):
        axes.plot([point.seconds / size for point in points], values, color=colour,
                  marker="o" if len(points) < 30 else "")
        axes.set(ylabel=title, xlim=(0, None), ylim=(0, 1.12 * max(values) or 1))
        axes.grid(axis="y")
    panels[-1].set_xlabel(f"Time, {unit}")
    return Plot("soak", [run], canvas, "The soak. " + "; ".join(
        f"{title}: from {figure(values[0])} to {figure(values[-1])}"
        for title, values, _ in curves))


def by_cpu(run: Run) -> Plot:
    cpus = [cpu for cpu in run.soak_cpus if cpu.relative]
    canvas = new_figure(run, "Each CPU beside others of its kind",
                        "On the cases in its own caches. A slow one is red.", 2.8,
                        WIDE_INCHES if len(cpus) > 16 else 6)
    axes = canvas.subplots()
    axes.bar([cpu.cpu for cpu in cpus], [100 * cpu.relative for cpu in cpus],
             color=[RED if cpu.slow else run_colour(run) for cpu in cpus])
    axes.axhline(100, **GUIDE)
    axes.set(xlabel="CPU", ylabel="Speed, % of the others")
    axes.xaxis.set_major_locator(ticker.MaxNLocator(16, integer=True))
    slowest = min(cpus, key=lambda cpu: cpu.relative)
    return Plot("soak-cpus", [run], canvas, f"The speed of {len(cpus)} CPUs. The slowest is CPU "
                f"{slowest.cpu}, at {slowest.relative:.0%} of the others.")


def soaks(run: Run) -> Iterator[Plot]:
    if run.soak_points:
        yield over_time(run)
    if any(cpu.relative for cpu in run.soak_cpus):
        yield by_cpu(run)
