"""Text that is spoilt, or can be read in two ways, gets a message that says where and why."""
import random
import re
from fractions import Fraction

import pytest

BAD = [
    ("gold", "", "1:1: .*empty"),
    ("gold", "# nothing\n\n", "1:1: .*empty"),
    ("gold", "a,b,c\n", "1:1: no data"),
    ("gold", "1 2 3\n4 5\n", "2:4: this row has 2 cells, but line 1 sets the width at 3"),
    ("gold", "1 2 3\n4 5 6 7\n", "2:.* 4 cells"),
    ("gold", "1 2 3\r\n\r\n4 x 6\r\n", "3:3: 'x' is not a number"),
    ("gold", "x 2 3\n4 5 6\n", "1:1: 'x' is not a number"),
    ("gold", "Gold Mine 2024\n4 5 6\n", "1:1: .*start a title with #"),
    ("gold", "1 2 3 x\n4 5 6\n", "1:7: 'x'"),
    ("gold", "row: 1 2\n4 5\n", "1:1: "),
    ("gold", "1O\n2\n3\n", "1:1: '1O'"),
    ("gold", "nan,nan\n1,2\n", "1:1: 'nan'"),
    ("gold", "#N/A,2\n3,4\n", "1:1: '#N/A'"),
    ("gold", "1,2,3\n4,5,#DIV/0!\n", "2:5: '#DIV/0!'"),
    ("gold", "1,2,3\n4,,6\n", "2:3: this cell is empty"),
    ("gold", ",2,3\n4,5,6\n7,8,9\n", "1:1: this cell is empty"),
    ("gold", "\t2\t3\n4\t5\t6\n7\t8\t9\n", "1:1: this cell is empty"),
    ("gold", "2,,3\n4,5,6\n7,8,9\n", "1:3: this cell is empty"),
    ("gold", "1,2,3\n,5,6\n", "2:1: this cell is empty"),
    ("gold", "1\t2\t3\n4\t\t6\n", "2:3: this cell is empty"),
    ("gold", "1 2 3\n4,5,6\n", "1:1: .*one separator"),
    ("gold", "1 2 3\n" * 9 + "4 5,5 6\n", "10:3: .*one separator"),
    ("gold", '1,"2\n3,4\n', "1:3: .*quote"),
    ("gold", "1 2 3\n4 5 6\nTotal 21\n", "3:1: 'Total'"),
    ("gold", "1,3;;\n4;5;6\n", "2:.*line 1 sets the width at 1"),
    ("starry", "{'1', '*'}, {'2', '3'}", "1:13: .*rows or boards"),
    ("gold", "1 2 0x10\n", "1:5: '0x10'"),
    ("gold", "1 2 2147483648\n", "1:5: .*out of range"),
    ("gold", "1 2 -2147483649\n", "1:5: .*out of range"),
    ("gold", "1 2 1e999999999999\n", "1:5: .*too large for a float64"),
    ("gold", "1 2 3000000000\n4 5 6\n", "1:5: .*out of range"),
    ("gold", "0.30000000000000004 2\n4 nan\n", "2:3: .*nan"),
    ("fishing", "1 0.30000000000000004\n", "1:3: .*--scale"),
    ("fishing", "1 1.0000000001\n", "1:3: .*--scale"),
    ("fishing", "1 2\n2 inf\n", "2:3: .*inf"),
    ("fishing", "1 2000000000\n2 0.5\n", "2:3: .*--scale"),
    ("gold", "1;2,5;3.5\n", "1:7: .*decimal mark"),
    ("gold", "1 2 " + "3" * 300, "1:5: .*limit"),
    ("gold", "1 2 \x1b[2J\n", "1:5: a control character"),
    ("gold", "3 3\n1 2 3\n4 5 6\n", "1:1: this header promises 3 rows"),
    ("gold", "1 3\n1 2 3\n4 5 6\n", "3:1: more data than the header"),
    ("gold", "3 2\n1 2 3\n4 5 6\n", "2:.*line 1 sets the width at 2"),
    ("gold", "2 3\n1 2 3 4 5\n", "2:.*5 cells"),
    ("gold", "0 3\n1 2 3\n", "1:1: .*limits"),
    ("gold", "99999999999999999999999 3\n1 2 3\n", "1:1: .*limits"),
    ("gold", "2\n1 3\n1 2 3\n", "1:1: this line counts 2 cases"),
    ("gold", "2\n1 3\n1 2 3\n4 5 6\n", "4:1: expected the size of case 2"),
    ("gold", "[[1, 2], [3]]", "1:12: this row has 1 cell"),
    ("gold", "[[1, 2,, 3]]", "1:8: nothing comes before"),
    ("gold", "[[1, 2],\n [3, 4]", "1:1: this list is not closed"),
    ("gold", "[[1, 2}]", r"1:7: expected '\]'"),
    ("gold", "[[1, 2], 3]", "1:10: expected a list"),
    ("gold", "[[1, [2]]]", "1:6: expected a cell"),
    ("gold", "[[1, 2]], [3, 4]]", "1:12: expected a list"),
    ("gold", "[[1, 2]]\n3 4\n", "2:1: "),
    ("gold", "a = [[1, 2]]\nb = [[3, 4]]\n", "2:5: .*after the last list"),
    ("gold", "[[1, 2, ..., 9]]", "1:9: '...'"),
    ("gold", "[[]]", "1:3: .*empty"),
    ("gold", "int g[2][2] = {1, 2, 3, 4};", "1:15: .*braces around each row"),
    ("gold", "[" * 33 + "1" + "]" * 33, "1:33: .*limit is 32"),
    ("gold", "title\n" * 101 + "1 2 3\n", "101:1: .*limit is 100"),
    ("starry", "12*\n4x6\n", "2:2: 'x' is neither"),
    ("starry", "4x6\n12*\n", "1:2: 'x' is neither"),
    ("starry", "123\n456\n78\n", "3:3: this row has 2 cells"),
    ("starry", "1 2 3\n456\n", "2:1: '456'"),
    ("starry", "1,255,3\n", "1:3: '255'"),
    ("starry", "1 -2 3\n", "1:3: '-2'"),
    ("starry", "1 2.5 3\n", "1:3: '2.5'"),
    ("fishing", "red 3\nblue\n", "2:5: a fish has 2 fields"),
    ("fishing", "red 3\nblue 4 5\n", "2:9: a fish has 2 fields.* this has 3"),
    ("fishing", "red x\nblue 4\n", "1:5: 'x'"),
    ("fishing", "cod x\neel 4\ncod 5\n", "1:5: 'x' is not a number"),
    ("fishing", "0 x\n1 4\n", "1:3: 'x'"),
    ("fishing", "light blue 3\nred 4\n", "1:7: 'blue'"),
    ("fishing", "O 3\n0 4\n", "2:1: .*is a number, but the first"),
    ("fishing", "-1 3\n", "1:1: '-1' is not a colour"),
    ("fishing", "3 red\n4 blue\n", "1:3: .*'value colour'"),
    ("fishing", "red 1,5\nblue 2,5\n", "1:1: .*--decimal"),
    ("fishing", "3\nred 1\nblue 2\n", "1:1: this header promises 3 fish"),
    ("fishing", "value,colour\nsome,cod\n4,eel\n", "2:1: 'some'"),
    ("fishing", "cod,about 3\neel,4\n", "1:5: 'about 3'"),
    ("fishing", "red,3\nblue,4\nTotal,7\n", "3:1: .*a total"),
    ("fishing", "{colour:}", "1:2: this key has no value"),
    ("fishing", "[(0, 1, 2)]", "1:9: a fish is a pair"),
    ("fishing", "".join(f"c{i} 1\n" for i in range(257)), "257:1: .*limit is 256"),
]


@pytest.mark.parametrize("problem, text, message", BAD, ids=[repr(case[1][:30]) for case in BAD])
def test_bad_text(refusal, problem, text, message):
    assert re.match("FILE:" + message, refusal(problem, text))


def test_a_spoilt_cell_is_found_wherever_it_is(refusal):
    rng = random.Random(1)
    for _ in range(12):
        rows, cols = rng.choice([(4, 5), (3, 30000), (3000, 30)])
        grid = [rng.choices("0123456789", k=cols) for _ in range(rows)]
        row, col = rng.choice([0, rng.randrange(rows)]), rng.randrange(cols)
        grid[row][col] = rng.choice(["x", "1x", "--1", "1..2", "?", "é", "1e"])
        separator = rng.choice(" ,;\t")
        message = refusal("gold", "\n".join(map(separator.join, grid)), pipe=True)
        assert message.startswith(f"<stdin>:{row + 1}:{2 * col + 1}: ")


@pytest.mark.parametrize("problem, text, with_header, without", [
    ("gold", "2 2\n1 2\n3 9\n", [[1, 2], [3, 9]], [[2, 2], [1, 2], [3, 9]]),
    ("gold", "2 1\n3 9\n", [[3], [9]], [[2, 1], [3, 9]]),
    ("gold", "2\n1\n3\n9\n", [[3], [9]], [[2], [1], [3], [9]]),
    ("gold", "1\n1\n1\n9\n", [[9]], [[1], [1], [1], [9]]),
    ("gold", "0,1,2\n7,8,9\n", [[7, 8, 9]], [[0, 1, 2], [7, 8, 9]]),
    ("gold", "0;1\n7;8\n", [[7, 8]], [[0, 1], [7, 8]]),
    ("starry", "0,1,2\n7,*,9\n", [[7, 255, 9]], [[0, 1, 2], [7, 255, 9]]),
    ("fishing", "0,1\n2,8\n", [[2, 8]], [[0, 1], [2, 8]]),
    ("fishing", "3 2\n0 1\n1 5\n0 4\n", [[0, 1], [1, 5], [0, 4]], [[3, 2], [0, 1], [1, 5], [0, 4]]),
])
def test_header_settles_doubt(read, refusal, problem, text, with_header, without):
    assert re.match("FILE:1:1: .*--header", refusal(problem, text))
    assert read(problem, text, "--header", "yes").cases == [with_header]
    assert read(problem, text, "--header", "no").cases == [without]


def test_header_yes_takes_any_names_but_only_a_size_that_fits(read, refusal):
    for names in "2019,2020,2021", "a,2,3", "a,b,c":
        assert read("gold", names + "\n7,8,9\n", "--header", "yes").cases == [[[7, 8, 9]]]
    assert read("gold", ",5,6\n0,8,9\n", "--header", "yes").cases == [[[8, 9]]]
    assert "promises 3 rows" in refusal("gold", "3 2\n1 2\n3 9\n", "--header", "yes")
    assert "FILE:2:" in refusal("gold", "1 3\n7 8 9\n", "--header", "no")


@pytest.mark.parametrize("text, grouped, decimal", [
    ('"1,234",5,6\n', "point", "comma"), ("1,234\t5\t6\n", "point", "comma"),
    ("1.234;5;6\n", "comma", "point")])
def test_decimal_settles_doubt(read, refusal, text, grouped, decimal):
    assert re.match("FILE:1:1: .*--decimal", refusal("gold", text))
    assert read("gold", text, "--decimal", grouped).cases == [[[1234, 5, 6]]]
    assert read("gold", text, "--decimal", decimal).cases == [[[Fraction(1234, 1000), 5, 6]]]


@pytest.mark.parametrize("content, advice", [
    (b"PK\3\4....", "CSV"), (b"\x1f\x8b\x08", "zcat"), (b"\x89PNG\r\n", "PGM"),
    (bytes(100), "not a text file")])
def test_other_kinds_of_file(refusal, content, advice):
    assert advice in refusal("gold", content)
