"""Usage: seeds.py FOLDER. Writes each fuzz target's first inputs to FOLDER/TARGET/."""
import io
import json
import sys
from pathlib import Path

import numpy as np

ROOT = Path(__file__).resolve().parents[2]

TEXT = [
    "1 3 1 5 9 2 7 7 0 4 1 2 3 4 5 6 7 8\n" * 5,
    "Mine (2 x 3)\n\n# note\n2 3\n1 -20 300\n+4 05 6e4\n",
    "2\n2 2\n1 2 3 4\n1\n3\n7 8 9\n",
    "2\n3\n12*\n456\n",
    "\ufeffa;b;c\r\n0,25;1.234,5;3\r\n4;5;6\r\n;;\r\n",
    ',0,1\n0,"1,234",2.5\n1,3,1.000000000000000056e-01\n',
    '"V1"\t"V2"\n"1"\t4\t5\n"2"\t6\t7\n',
    "int a[2][2] = {{1, 2}, /* row */ {3, 4},};\n",
    '{"grid": [[[1, 2], [3, 4]], [[5, 6], [7, 8]]], "n": 2}\n',
    "[1 2; 3 4\n5 6]\n",
    "board = [\n  \"12*\",\n  '456',\n]\n",
    "1,*,254\n4,5,6\n",
    "id,Value,Colour\n1,3,Grün\n2,-8,GRÜN\n3,2.5,#ff0000\n",
    "2\n2\nred 9\nblue -1\n2\nred 1 blue 2\n",
    "# value colour\n3 0\n5 1000\n",
    '[("red", 3), {"value": 5, "colour": "blue"}]\n',
    '{"id": 1, "kind": "a", "color": "gr\\u00fcn", "value": 2, "at": {"x": [1]}}\n' * 2,
    '{"shape": [1, 2], "in": {"m": [[0.1234567891, 2e-12]]}, "s": "]\\""}\n',
    "n = 2\na = np.array([[1, 2], [3, 4]], dtype=int).tolist()\nOutput: a.T\n",
    "     a  b\nid\n0    1  2\n1    3  4\n#WERT! 5 6\n",
    "#,colour,weight,value\n1,Red #1,2,100\u202f200\n#2,null,3,4\nTotal,,5,9\n",
]

PGM = [b"P5\n# mine\n3 2\n255\n\1\2\3\n\5\6", b"P5 2 1 65535\n\1\2\3\4P5 1 1 9 \7",
       b"P2\n3 2\n300\n1 2 3\n4 # note\n5 300\n"]

CASES = b"""version = 1
[compress]  # a comment
args = -3 'a b' "$HOME" ${HOME}x '$1' ~ *.txt
Same_Output = no
[decompress]
prepare = "$LODE_PROGRAM" -q
input = corpus.lz4
status = 1
"""


def arrays():
    for number, kind in enumerate("? u1 i1 <i2 >u2 <i4 >i4 <u4 <i8 >u8 <f2 <f4 >f8 g".split()):
        for shape in (3, 2), (2, 2, 3):
            array = (np.arange(np.prod(shape)).reshape(shape) * 1.5).astype(kind)
            stream = io.BytesIO()
            np.lib.format.write_array(stream, array.T if number % 4 == 2 else array,
                                      (1 + number % 3, 0))
            yield stream.getvalue()


def result_files():
    row = {"name": "gold/avx2", "run_name": "gold/avx2", "run_type": "iteration", "iterations": 9,
           "real_time": 1.5, "cpu_time": 1.5, "time_unit": "ms"}
    rows = [row, {**row, "real_time": 1.6, "items": float("nan")},
            {**row, "name": "gold/avx2_median", "run_type": "aggregate",
             "aggregate_name": "median"},
            {**row, "name": "x", "run_name": "x", "error_occurred": True, "error_message": "no"}]
    for context in {"host_name": "a"}, {"lode": {"format": 1, "warnings": ["noisy"]}}:
        yield json.dumps({"context": context, "benchmarks": rows}).encode()
    run = {"time_wall_clock": {"value": 0.1}, "memory_peak_resident": {"value": 9}, "exit_code": 0}
    entries = [
        {"command": "a", "times": [0.1, 0], "exit_codes": [0, None], "memory_usage_byte": [1, 2]},
        {"command": "a", "name": "b", "measurements": [run]},
        {"title": "t", "name": "n", "batch": 2, "complexityN": 8, "median(elapsed)": 1,
         "measurements": [{"elapsed": 1, "instructions": 5}]},
        {"name": "c", "unit": "ns/op", "value": 1},
        {"name": "d", "unit": "B/s", "value": 0, "better": "less"}]
    yield json.dumps(entries).encode()
    yield b"banner\n".join([json.dumps({"results": entries}, indent=1).encode() + b"\n"] * 2)


def main(folder):
    seeds = {
        "text": [text.encode() for text in TEXT] + [TEXT[1].encode("utf-16")],
        "npy": arrays(),
        "pgm": PGM,
        "results": result_files(),
        "rubric": [(ROOT / "examples/autograder/rubric.txt").read_bytes()],
        "cases": [CASES],
    }
    for target, samples in seeds.items():
        (folder / target).mkdir(parents=True, exist_ok=True)
        for number, sample in enumerate(samples):
            (folder / target / f"seed-{number}").write_bytes(sample)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
