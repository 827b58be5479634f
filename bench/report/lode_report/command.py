"""The outermost layer: lode's document in, and a page or one message out."""
from __future__ import annotations

import json
import logging
import sys
import warnings

from .results import ReportError, made_printable, printable, unpack_run
from .standings import unpack_standings

EXIT_CANNOT = 2
DOCUMENT_DESCRIPTOR = 4


def main(figures: str) -> int:
    """Prints the page, or else one line on standard error, which lode passes on."""
    # matplotlib remarks on glyphs that its font lacks and on labels that do not fit.
    warnings.simplefilter("ignore", UserWarning)
    logging.getLogger("matplotlib").setLevel(logging.ERROR)
    from .figures import report  # only now, as matplotlib also remarks while it loads

    with open(DOCUMENT_DESCRIPTOR, "rb") as file:
        file.seek(0)
        document = made_printable(json.load(file))
    runs = [unpack_run(run, place) for place, run in enumerate(document["runs"])]
    try:
        page = report(unpack_standings(document, runs), runs, figures)
        with open(sys.stdout.fileno(), "wb", closefd=False) as output:
            output.write(page.encode("utf-8"))
    except (ReportError, OSError) as fault:
        cause = f"cannot write the page: {fault.strerror}" if isinstance(fault, OSError) else fault
        print(printable(str(cause)), file=sys.stderr)
        return EXIT_CANNOT
    return 0
