"""Has the tests import the package `lode` of the build under test."""
import os
import sys
from pathlib import Path

BUILD = Path(os.environ.get("LODE_BUILD", Path(__file__).parents[2] / "build")).resolve()
sys.path.insert(0, str(BUILD / "python"))
os.environ["PYTHONPATH"] = sys.path[0]
