"""What `lode report` runs: python3 lode_report [FIGURES_DIR] 4< DOCUMENT > PAGE

DOCUMENT is the JSON of bench/report/page.c. This file must run on any Python, to say that it is
unfit.
"""
import importlib.util
import os
import sys

# Tells lode to try another Python.
EXIT_UNFIT = 3

if __name__ == "__main__":
    sys.path[0] = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
    if sys.hexversion < 0x03090000 or not importlib.util.find_spec("matplotlib"):
        sys.exit(EXIT_UNFIT)
    from lode_report.command import main
    sys.exit(main("".join(sys.argv[1:])))
