"""The outermost layer: arguments in, and a page or one message out."""
from __future__ import annotations

import logging
import sys
import warnings

from .results import ReportError, load_all, printable

EXIT_CANNOT = 2


def main(figures: str, paths: list[str]) -> int:
    """Prints the page, or else one line on standard error, which lode passes on."""
    # matplotlib remarks on glyphs that its font lacks and on labels that do not fit.
    warnings.simplefilter("ignore", UserWarning)
    logging.getLogger("matplotlib").setLevel(logging.ERROR)
    try:
        runs = load_all(paths)
        from .figures import report  # matplotlib is slow to load, and a bad file need not wait
        sys.stdout.buffer.write(report(runs, figures).encode("utf-8"))
    except ReportError as fault:
        print(printable(str(fault)), file=sys.stderr)
        return EXIT_CANNOT
    return 0
