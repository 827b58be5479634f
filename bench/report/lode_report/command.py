"""The outermost layer: arguments in, and a page or one message out."""
from __future__ import annotations

import logging
import sys
import warnings

from .results import ReportError, printable, unpack_runs

EXIT_CANNOT = 2
RUNS_DESCRIPTOR = 3


def main(figures: str) -> int:
    """Prints the page, or else one line on standard error, which lode passes on."""
    # matplotlib remarks on glyphs that its font lacks and on labels that do not fit.
    warnings.simplefilter("ignore", UserWarning)
    logging.getLogger("matplotlib").setLevel(logging.ERROR)
    from .figures import report  # only now, as matplotlib also remarks while it loads
    with open(RUNS_DESCRIPTOR, "rb") as lines:
        lines.seek(0)
        runs = unpack_runs(lines)
    try:
        sys.stdout.buffer.write(report(runs, figures).encode("utf-8"))
    except ReportError as fault:
        print(printable(str(fault)), file=sys.stderr)
        return EXIT_CANNOT
    return 0
