"""What `lode report` runs: python3 lode_report [FIGURES_DIR] 3< RUNS > REPORT

RUNS has a line of JSON for each result file, from bench/cli/report.c.
With FIGURES_DIR the report is the page, and an empty one writes no figures. Without it the report
is the verdict as text. This file must run on any Python, to say that it is unfit.
"""
import importlib.util
import os
import sys

# Tells lode to try another Python.
EXIT_UNFIT = 3

if __name__ == "__main__":
    sys.path[0] = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
    if sys.hexversion < 0x03090000 or (sys.argv[1:] and not importlib.util.find_spec("matplotlib")):
        sys.exit(EXIT_UNFIT)
    from lode_report.command import main
    sys.exit(main(sys.argv[1:]))
