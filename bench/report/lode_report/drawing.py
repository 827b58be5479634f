"""What all plots share: their look, their axes, and their way to a file."""
from __future__ import annotations

import io
import math
import re
from dataclasses import dataclass
from typing import Any, Callable, Optional, Sequence

import matplotlib
from matplotlib import ticker, transforms
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from .estimate import Estimate
from .results import Run

# matplotlib's own classes carry no annotations in the versions that distributions ship.
Axes = Any

INK, FAINT, GRID, WASH = "#1c2430", "#5b6675", "#e3e7ec", "#f4f6f8"

# Okabe and Ito's colours, which stay distinct under colour blindness.
BLUE, ORANGE, GREEN, RED, PURPLE, SKY = (
    "#0072b2", "#e69f00", "#009e73", "#d55e00", "#cc79a7", "#56b4e9")
KERNEL_COLOURS = {"reference": "#4d4d4d", "scalar": "#9aa3ad", "autovec": ORANGE, "avx2": BLUE,
                  "avx512": GREEN, "auto": PURPLE, "submission": RED}
CURVE_COLOURS = (BLUE, ORANGE, GREEN, RED, PURPLE, SKY)
MARKERS = "osD^vP"
GUIDE = {"color": INK, "linestyle": (0, (4, 3)), "linewidth": 1}

# The eye tells no more runs apart in one plot.
RUN_COLOURS, RUN_MARKERS = (*CURVE_COLOURS, "#4d4d4d", "#9a6a00"), MARKERS + "X*"
MOST_RUNS = len(RUN_COLOURS)

WIDTH_INCHES, WIDE_INCHES = 6.0, 11.6
FOOT_INCHES = 0.17


@dataclass(frozen=True)
class Plot:
    """One figure. Those of one topic and a run each stand side by side, on the same axes."""
    topic: str
    runs: Sequence[Run]
    figure: Any
    description: str
    foot: float = FOOT_INCHES  # below the axes


def use_style() -> None:
    """Sets the look, whatever the user's matplotlibrc says."""
    matplotlib.rcdefaults()
    matplotlib.rcParams.update({
        "font.size": 9.5, "text.color": INK, "axes.labelcolor": INK, "axes.edgecolor": FAINT,
        "xtick.color": FAINT, "ytick.color": FAINT, "axes.spines.top": False,
        "axes.spines.right": False, "axes.axisbelow": True, "grid.color": GRID,
        "legend.frameon": False, "legend.fontsize": 8.5, "lines.markersize": 4.5,
        "svg.hashsalt": "lode",  # the same results give the same bytes
    })


def plain(text: str, most: int = 78) -> str:
    """Text from a result file, made to fit and kept from being read as a formula."""
    if len(text) > most:
        text = text[:most - 1] + "…"
    return text.replace("$", r"\$")


def kernel_colour(kernel: str) -> str:
    if kernel == "autovec-avx512":  # it shares plots with autovec-avx2
        return "#9a6a00"
    return KERNEL_COLOURS.get(kernel.split("-")[0], SKY)


def run_colour(run: Run) -> str:
    return RUN_COLOURS[run.place % MOST_RUNS]


def run_marker(run: Run) -> str:
    return RUN_MARKERS[run.place % MOST_RUNS]


def errors(estimates: Sequence[Estimate]) -> list[list[float]]:
    """As matplotlib takes them. An unknown interval draws nothing."""
    return [[each.value - each.low if each.has_interval else 0 for each in estimates],
            [each.high - each.value if each.has_interval else 0 for each in estimates]]


def draw_curve(axes: Axes, places: Sequence[float], heights: Sequence[Estimate],
               **look: Any) -> None:
    axes.plot(places, [height.value for height in heights], **look)
    known = [(place, height.low, height.high) for place, height in zip(places, heights)
             if height.has_interval]
    if known:
        axes.vlines(*zip(*known), color=look["color"], linewidth=1, alpha=0.6)


def kernel_order(kernel: str) -> int:
    """From the textbook's to the widest vectors; unknown ones come last."""
    families = [*KERNEL_COLOURS, kernel.split("-")[0]]
    return families.index(families[-1])


def new_figure(run: Optional[Run], title: str, detail: str, height: float = 4.0,
               width: float = WIDTH_INCHES) -> Any:
    """A figure that names its machine, so that it makes sense away from the page."""
    figure = Figure(figsize=(width, height))
    lines = [(title, 11.5, "bold", INK), (detail, 9, "normal", FAINT)]
    for line, (text, size, weight, colour) in enumerate(lines):
        figure.text(0.1 / width, 1 - (0.22 + 0.2 * line) / height,
                    plain(text, int(width * 125 / size)), size=size, weight=weight, color=colour)
    if run:
        footer = " · ".join(filter(None, [run.title, run.cpu * (run.cpu != run.design), run.day]))
        figure.text(0.1 / width, 0.08 / height, plain(footer, 92), size=8, color=FAINT)
    return figure


def overlay(runs: Sequence[Run], title: str, detail: str, height: float,
            width: float = WIDTH_INCHES, notes: Sequence[str] = ()) -> tuple[Any, float]:
    """A figure with a legend of its runs, and the inches that this adds at its foot."""
    names = [plain(f"{run.title}: {notes[place]}" if notes else run.title, 80)
             for place, run in enumerate(runs)]
    columns = max(1, min(len(runs), int(width / (0.6 + 0.065 * max(map(len, names))))))
    foot = 0.1 + 0.18 * math.ceil(len(runs) / columns)
    figure = new_figure(None, title, detail, height + foot, width)
    figure.legend([Line2D([], [], color=run_colour(run), marker=run_marker(run), markersize=6)
                   for run in runs], names, loc="lower center", ncol=columns, borderaxespad=0.2)
    return figure, foot


def lay_out(plot: Plot) -> None:
    """Fits the axes between the heading and the foot, once their limits are final."""
    height = plot.figure.get_figheight()
    plot.figure.tight_layout(rect=(0, plot.foot / height, 1, 1 - 0.45 / height), pad=0.8,
                             h_pad=1.6, w_pad=2)


def legend_below(axes: Axes, columns: int = 3) -> None:
    """Under the axes, where it hides no point."""
    below = transforms.offset_copy(axes.transAxes, axes.figure, y=-32, units="points")
    axes.legend(loc="upper center", bbox_to_anchor=(0.5, 0), bbox_transform=below, ncol=columns,
                columnspacing=1.4, borderaxespad=0)


def label_ticks(axis: Any, locator: Any, words: Callable[[float], str]) -> None:
    axis.set_major_locator(locator)
    axis.set_major_formatter(ticker.FuncFormatter(lambda value, _: words(value)))
    axis.set_minor_locator(ticker.NullLocator())


def label_decades(axis: Any) -> None:
    """Plain numbers on a logarithmic axis, with 2 and 5 between them if it ends up short."""
    def words(value: float) -> str:
        low, high = axis.get_view_interval()
        return f"{value:g}" if high < 400 * low or f"{value:e}".startswith("1") else ""

    label_ticks(axis, ticker.LogLocator(subs=(1, 2, 5), numticks=20), words)


def bars_run_down(axes: Axes) -> bool:
    return bool(axes.yaxis_inverted())


def share_limits(plots: Sequence[Plot]) -> None:
    """Gives the plots of one topic the same scale, so that the eye can compare them."""
    all_axes = [plot.figure.axes[0] for plot in plots if len(plot.figure.axes) == 1]
    x_ends = [end for axes in all_axes for end in axes.get_xlim()]
    y_ends = [end for axes in all_axes for end in axes.get_ylim()]
    for axes in all_axes:
        axes.set_xlim(min(x_ends), max(x_ends))
        if not bars_run_down(axes):
            axes.set_ylim(min(y_ends), max(y_ends))


def render(plot: Plot, kind: str) -> bytes:
    """The figure as "svg" or "png"."""
    stream = io.BytesIO()
    metadata = {"Date": None, "Creator": None} if kind == "svg" else {"Software": None}
    plot.figure.savefig(stream, format=kind, dpi=160, metadata=metadata)
    return stream.getvalue()


def slug(text: str) -> str:
    """Text that is safe as a file's name."""
    return re.sub(r"[^a-z0-9]+", "-", text.lower()).strip("-")[:80]
