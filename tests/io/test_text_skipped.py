"""Every line and cell is data, or is recognised and named as skipped, or is an error."""
import json
import re

import pytest

GRID = [[[7, 2, 3], [9, 5, 6]]]
FISH = [[[0, 5], [1, 60]]]

SKIPPED = [
    ("gold", "7 2 3\n9 5 6\n", GRID, []),
    ("gold", "2 3\n\n7 2 3\n9 5 6\n", GRID, []),
    ("gold", "Level 3\n# a\n7 2 3 // b\n#c\n9 5 6\n", GRID,
     ["1: .*a title", "2: .*a comment, here and on 2 more lines"]),
    ("gold", "#TODO\n#seed 42\n7 2 3\n#-----\n9 5 6\n", GRID, ["1: .*a comment"]),
    ("gold", "7 2 3\n# 1 1 1\n9 5 6\n", GRID, ["2: .*a comment"]),
    ("gold", "#,a,b,c\n1,7,2,3\n2,9,5,6\n", GRID, ["1: .*names", "2: .*an index"]),
    ("gold", ";Nr.;a;b;c\n;1;7;2;3\n;2;9;5;6\n", GRID, ["1: .*names", "2: .*an index"]),
    ("gold", "# id,a,b,c\n4,7,2,3\n8,9,5,6\n", GRID, ["1: .*a comment", "2: .*an index"]),
    ("gold", "   a  b  c\n0  7  2  3\n1  9  5  6\n", GRID, ["1: .*names", "2: .*an index"]),
    ("gold", "    0  1  2\n14  7  2  3\n3   9  5  6\n", GRID, ["1: .*names", "2: .*an index"]),
    ("gold", "      a  b  c\nsite\nx     7  2  3\ny     9  5  6\n", GRID,
     ["1: .*names", "3: .*an index"]),
    ("gold", "n = 2\ngrid = np.array([[7, 2, 3], [9, 5, 6]], dtype=int).tolist()\nOutput: 18\n",
     GRID, ["1: .*before the lists", "3: .*after the lists"]),
    ("gold", '{"shape": [2, 3], "grid": [[7, 2, 3], [9, 5, 6]], "path": [[0, 0], [1, 1]]}', GRID,
     ["1: .*key 'shape'", "1: .*key 'path'"]),
    ("gold", '{"tags": ["[", "\\""], "in": {"m": [[7, 2, 3], [9, 5, 6]]}}', GRID, ["1: .*'tags'"]),
    ("gold", '{"id": 1, "grid": [[7, 2, 3], [9, 5, 6]]}\n' * 2, GRID * 2, ["1: .*'id', here and"]),
    ("gold", "{'grid': array([[7, 2, 3],\n       [9, 5, 6]], dtype=uint8), 'n': 2}", GRID,
     ["2: .*key 'n'"]),
    ("gold", "{'grid': np.array([[7, 2, 3], [9, 5, 6]])}", GRID, []),
    ("gold", '{"row": [7, 2, 3]}\n{"row": [9, 5, 6]}\n', GRID, []),
    ("starry", '{"path": [[0, 1]], "board": ["1*", "23"]}', [[[1, 255], [2, 3]]], ["1: .*'path'"]),
    ("fishing", "value,colour\n5,Red #1\n60,Red #2\n", FISH, ["1: .*names"]),
    ("fishing", "colour,weight,value\nred,1,5\nblue,2,60\n", FISH, ["1: .*names", "1: .*'value'"]),
    ("fishing", "Type;Price;Colour;Value ($)\ncod;1;red;5\ncod;2;blue;60\n", FISH,
     ["1: .*names", r"1: .*'Value \(\$\)'"]),
    ("fishing", "colour,value,note\nred,5,\nblue,60,big\n", FISH, ["1: .*names", "1: .*columns"]),
    ("fishing", "  colour  value\n0    red      5\n1   blue     60\n", FISH,
     ["1: .*names", "2: .*an index"]),
    ("fishing", "Level 3\nred 5\nblue 60\n", FISH, ["1: .*names"]),
    ("fishing", "sep=;\nFarbe;Wert\nrot;5\nblau;60\n", FISH, ["1: .*a title", "2: .*names"]),
    ("fishing", "x,y\nred,5\nblue,60\n", FISH, ["1: .*names"]),
    ("fishing", '"#1",5\n"none",60\n', FISH, []),
    ("fishing", '{"colour": "red", "value": 5}\n{"value": 60, "colour": "blue"}\n', FISH, []),
    ("fishing", '[{"id": 1, "weight": 2, "color": "red", "value": 5, "at": {"x": [1, null]}},\n'
                ' {"id": 2, "name": "blue", "value": 60}]', FISH,
     ["1: .*'id', here and", "1: .*'weight'", "1: .*'at'"]),
    ("fishing", '{"type": "catch", "value": 1, "fish": [["red", 5], ["blue", 60]]}', FISH,
     ["1: .*'type'", "1: .*'value'"]),
]


@pytest.mark.parametrize("problem, text, cases, notes", SKIPPED, ids=[c[1][:30] for c in SKIPPED])
def test_what_is_skipped_is_reported(read, problem, text, cases, notes):
    found = read(problem, text)
    assert found.cases == cases
    assert len(found.notes) == len(notes), found.notes
    for note, pattern in zip(sorted(found.notes, key=lambda note: note.split()[0]), notes):
        assert re.match("FILE:" + pattern, note), found.notes


ONCE_MISREAD = [
    *(("gold", f"1;2;3\n{cell};50;6\n7;8;9\n", "2:")
      for cell in ["#WERT!", "#¡VALOR!", "#ЗНАЧ!", "#NV", "#N/D", "#SPILL!", "#####", "#4"]),
    ("gold", "1\n#BEZUG!\n3\n", "2:1: '#BEZUG!'"),
    ("gold", "1 2 #NOM?\n4 5 #NOM?\n", "1:5: '#NOM"),
    ("gold", "#1,2,3\n4,5,6\n", "1:2: .*starts with #"),
    ("gold", "#\ta\tb\n1\t2\t3\n", "1:2: .*starts with #"),
    ("gold", "a b c\n0 7 2 3\n1 9 5 6\n", "1:1: .*an index.*--header"),
    ("gold", ",a,b\nx,1,2\ny,3,4\nTotal,4,6\n", "4:1: 'Total' is a total"),
    ("gold", "a,b,Row sum\n1,2,3\n", "1:5: .*a total"),
    ("gold", '"2 9 1\n7 8 4\n', "1:1: this quote is not closed"),
    ("fishing", '", 2\n3, 4\n', "1:1: this quote is not closed"),
    ("gold", "[1,100 200,3]", "1:8: both commas and spaces"),
    ("gold", "1\n#Error\n3\n", "2:2: .*starts with #"),
    ("gold", "Err:502,Err:502\n1,2\n", "1:1: 'Err:502'"),
    ("gold", '{"a": f([1, 2])}', "1:7: expected a list"),
    ("fishing", '[{"colour": ["a"], "value": 1, "note": "b"}]', "1:13: "),
    ("fishing", "pink ?\n\nblue 4\n", "1:6: "),
    ("gold", "1,100 200,3\n", "1:3: .*one number or two"),
    ("gold", "1\t2\n3\t100 200\n", "2:3: .*one number or two"),
    *(("gold", text, r"\d:\d+: .*runs no code") for text in [
        "np.array([1, 2, 3, 4]).reshape(2, 2)", "np.array([[1, 2]], dtype=int).T", "[1 2; 3 4]'",
        "np.array([[1, 2]])\n  .transpose()", "a = np.array([[1, 2]])\na = a.T\n", "[[1, 2]] * 3",
        "np.flipud(np.array([[1], [2]]))", "a = -np.array([[1, 2]])", "np.rot90(\n[[1, 2]])"]),
    ("gold", "np.array([[1], [2]])[::-1]", "1:21: .*after the last list"),
    ("gold", '{"rows": 2, "cols": 2, "data": [1, 2, 3, 4]}', "1:1: .*gives a size"),
    ("gold", '{"a": [[1]], "b": [[2]]}', "1:1: several keys"),
    ("gold", "{'grid': array([[1, 2]]).T}", "1:25: expected '}'"),
    ("gold", "{'grid': flipud([[1], [2]])}", "1:10: expected a list"),
    ("gold", "{'grid': array([1, 2], ndmin=3)}", "1:24: another argument"),
    ("gold", '{"a": 1}', "1:1: no data"),
    ("fishing", "red,5\n#f00,3\n", "2:2: .*starts with #"),
    ("fishing", "value,colour\n5,red #big\n", "2:3: .*may end in a comment"),
    ("fishing", "colour,weight,price\nred,1,5\n", "1:1: several names could be the value"),
    ("fishing", "type,species,value\na,cod,5\n", "1:1: several names could be the colour"),
    ("fishing", '[{"kind": "a", "type": "b", "value": 5}]', "1:2: several names"),
    ("fishing", '{"colour": ["a", "b"], "value": [1, 2]}', "1:"),
    ("fishing", '{"id": 1 "value": 9, "weight": 2, "colour": "red"}', "1:"),
    *(("fishing", f"colour;value\nred;5\n{name};5\n", "3:1: .*a total")
      for name in ["Grand Total", "SUM", "Total:", "red subtotal", "Gesamt", "All", "合計"]),
    *(("fishing", f"[('red', 9), ({word}, 1)]", "1:15: .*missing colour")
      for word in ["null", "None", "nan", "NA"]),
    *(("fishing", f"{line}\nblue 4\n", "1:")
      for line in ["pink ?", "pink x", "pink five", "pink", "pink 4 kg", "Pink -", "pink n/a"]),
    ("fishing", "pink,not known\nblue,4\n", "1:6: .*--header yes"),
    ("fishing", "gr\xfcn 3\n".encode() + "gr\xfcn 4\n".encode("latin-1"), "2:1: .*encoding"),
    ("gold", "1 2\n".encode("utf-16-le"), "1:2: .*byte order mark"),
    ("gold", "1 2\n3 45".encode("utf-16")[:-1], "2:4: .*cut short"),
]


@pytest.mark.parametrize("problem, text, message", ONCE_MISREAD,
                         ids=[repr(case[1][:36]) for case in ONCE_MISREAD])
def test_what_could_be_misread_is_refused(refusal, problem, text, message):
    assert re.match("FILE:" + message, refusal(problem, text))


def test_header_settles_row_numbers_and_unknown_names(read):
    text = "a b c\n0 7 2 3\n1 9 5 6\n"
    assert read("gold", text, "--header", "yes").cases == GRID
    assert read("gold", text, "--header", "no").cases == [[[0, 7, 2, 3], [1, 9, 5, 6]]]
    assert read("fishing", "barva cena\nred 5\nblue 60\n", "--header", "yes").cases == FISH


@pytest.mark.parametrize("content, options", [
    ("1;100\u202f200\n", []), ("1;100\xa0200\n".encode("latin-1"), []), ("1,0;100 200\n", []),
    ('1,"100 200"\n', []), ("1;100 200\n", ["--decimal", "comma"])])
def test_a_space_groups_thousands_where_the_file_shows_it(read, content, options):
    assert read("gold", content, *options).cases == [[[1, 100200]]]


@pytest.mark.parametrize("content", [
    "gr\xfcn 5\nGRU\u0308N 6\n", "gr\xfcn 5\nGR\xdcN 6\n".encode("latin-1"),
    "Straße 5\nSTRASSE 6\n", "red. 5\nred 6\n",
    json.dumps([["gr\xfcn", 5], ["GR\xdcN", 6]])])
def test_one_colour_however_it_is_spelt(read, content):
    assert read("fishing", content).cases == [[[0, 5], [0, 6]]]


def test_objects_longer_than_any_buffer(read):
    grid = [[(row * col) % 1000 for col in range(400)] for row in range(400)]
    assert read("gold", json.dumps({"n": [1], "m": grid, "z": "x" * 9999})).cases == [grid]
    fish = [[i % 7, i] for i in range(20000)]
    lines = "".join(json.dumps({"id": v, "value": v, "colour": c}) + "\n" for c, v in fish)
    assert read("fishing", lines, pipe=True).cases == [fish]
