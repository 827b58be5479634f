"""Draws every plot of the runs, and writes the figures and the page."""
from __future__ import annotations

import os
from pathlib import Path
from typing import Sequence

from .drawing import Plot, lay_out, render, share_limits, slug, use_style
from .page import CHAPTERS, Chapter, page
from .results import ReportError, Run
from .standings import Standings
from .words import grouped


def draw(chapter: Chapter, standings: Standings, runs: Sequence[Run],
         for_files: bool) -> tuple[list[Plot], list[Plot]]:
    """The plots for the page, and those that an overlay replaces there, if files are wanted."""
    overlaid = list(chapter.of_all(standings, runs))
    covered = {(plot.topic, run.place) for plot in overlaid for run in plot.runs}
    own = grouped((plot for run in runs for plot in chapter.of_run(run)),
                  lambda plot: (plot.topic, plot.runs[0].place) in covered)
    shown, replaced = own.get(False, []), own.get(True, []) if for_files else []
    for plots in shown, replaced:
        for same in grouped(plots, lambda plot: plot.topic).values():
            share_limits(same)
    for plot in overlaid + shown + replaced:
        lay_out(plot)
    return overlaid + shown, replaced


def write_whole(path: Path, content: bytes) -> None:
    temporary = path.with_name(f"{path.name}.{os.getpid()}.part")
    try:
        temporary.write_bytes(content)
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


def write_figures(folder: Path, plots: Sequence[Plot], several_runs: bool) -> None:
    taken: set[str] = set()
    for plot in plots:
        is_one_of_several = several_runs and len(plot.runs) == 1
        stem = name = slug(plot.topic) + f"-{slug(plot.runs[0].label)}" * is_one_of_several
        copy = 1
        while name in taken:
            copy += 1
            name = f"{stem}-{copy}"
        taken.add(name)
        for kind in ("svg", "png"):
            path = folder / f"{name}.{kind}"
            try:
                write_whole(path, render(plot, kind))
            except OSError as fault:
                raise ReportError(f"cannot write {path}: {fault.strerror}") from None


def report(standings: Standings, runs: Sequence[Run], figures: str) -> str:
    """The page. `figures` is the folder for the plots, or empty."""
    use_style()
    drawn = [(chapter, *draw(chapter, standings, runs, bool(figures))) for chapter in CHAPTERS]
    if figures:
        plots = [plot for _, shown, replaced in drawn for plot in shown + replaced]
        if not plots:
            raise ReportError("--figures has nothing to draw: a plot needs several kernels, sizes "
                              "or thread counts, as in 'lode bench --suite quick'")
        try:
            Path(figures).mkdir(parents=True, exist_ok=True)
        except OSError as fault:
            raise ReportError(f"cannot make the folder {figures}: {fault.strerror}") from None
        write_figures(Path(figures), plots, len(runs) > 1)
    return page(standings, runs, [(chapter, shown) for chapter, shown, _ in drawn])
