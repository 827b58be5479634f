"""Draws every plot of the runs, and writes the figures and the page."""
from __future__ import annotations

import os
from pathlib import Path
from typing import Sequence

from .drawing import Plot, lay_out, render, share_limits, slug, use_style
from .page import CHAPTERS, Chapter, page
from .results import ReportError, Run
from .words import grouped


def draw(chapter: Chapter, runs: Sequence[Run]) -> list[Plot]:
    plots = [plot for make in chapter.makers for run in runs for plot in make(run)]
    for same in grouped(plots, lambda plot: plot.topic).values():
        share_limits(same)
    for plot in plots:
        lay_out(plot.figure)
    return plots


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
        stem = name = slug(plot.topic) + (f"-{slug(plot.run.label)}" if several_runs else "")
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


def report(runs: Sequence[Run], figures: str) -> str:
    """The page. `figures` is the folder for the plots, or empty."""
    use_style()
    drawn = [(chapter, draw(chapter, runs)) for chapter in CHAPTERS]
    if figures:
        plots = [plot for _, chapter_plots in drawn for plot in chapter_plots]
        if not plots:
            raise ReportError("--figures has nothing to draw: a plot needs several kernels, sizes "
                              "or thread counts, as in 'lode bench --suite quick'")
        try:
            Path(figures).mkdir(parents=True, exist_ok=True)
        except OSError as fault:
            raise ReportError(f"cannot make the folder {figures}: {fault.strerror}") from None
        write_figures(Path(figures), plots, len(runs) > 1)
    return page(runs, drawn)
