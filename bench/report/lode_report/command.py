"""The outermost layer: arguments in, and a page or one message out."""
from __future__ import annotations

import logging
import os
import sys
import warnings
from typing import Sequence

from .results import ReportError, Run, printable, unpack_runs
from .standings import standings_of
from .verdict import verdict_of
from .words import figure, span, times

EXIT_CANNOT = 2
RUNS_DESCRIPTOR = 3


def summary(runs: Sequence[Run]) -> str:
    """The top of the page, for a terminal."""
    standings = standings_of(runs)
    verdict = verdict_of(standings, runs)
    lines = [verdict.sentence, *verdict.reasons, verdict.basis]
    for scope, speeds in standings.speeds.items() if len(standings.runs) > 1 else ():
        lines.append(f"\nOn {scope}:")
        for run in standings.ranking(scope):
            ratio = standings.ratio(scope, run)
            score = f"{figure(speeds[run].value):>7}" * standings.by_score
            ends = span(ratio) if run else "baseline"
            lines.append(f"{score}{times(ratio.value):>9}  {ends:<14} {standings.runs[run].title}")
    lines += [f"{'' if place else os.linesep}Doubt: {doubt}"
              for place, doubt in enumerate(verdict.doubts)]
    return "".join(f"{line}\n" for line in lines if line)


def drawn(runs: Sequence[Run], figures: str) -> str:
    # matplotlib remarks on glyphs that its font lacks and on labels that do not fit.
    warnings.simplefilter("ignore", UserWarning)
    logging.getLogger("matplotlib").setLevel(logging.ERROR)
    from .figures import report  # only now, as matplotlib also remarks while it loads
    return report(runs, figures)


def main(arguments: Sequence[str]) -> int:
    """Prints the report, or else one line on standard error, which lode passes on."""
    with open(RUNS_DESCRIPTOR, "rb") as lines:
        lines.seek(0)
        runs = unpack_runs(lines)
    try:
        text = drawn(runs, arguments[0]) if arguments else summary(runs)
        sys.stdout.buffer.write(text.encode("utf-8"))
    except ReportError as fault:
        print(printable(str(fault)), file=sys.stderr)
        return EXIT_CANNOT
    return 0
