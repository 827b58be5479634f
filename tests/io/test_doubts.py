"""Files that may not be what they seem are refused, and --columns settles them."""
import numpy as np
import pytest

DOUBTFUL = [
    ("gold", "1 9\n2 7\n3 9\n4 9\n", "1:.*counts the rows.*--columns 2-"),
    ("gold", "season;a;b\n1998;4;1\n1999;8;8\n2000;2;5\n", "1:.*counts the rows"),
    ("gold", "time,a,b\n0,4,1\n0.5,8,8\n1,2,5\n1.5,7,7\n2,0,3\n", "1:.*counts the rows"),
    ("gold", "12 30 7\n25 4 19\n8 16 40\n45 50 66\n", "4:.*sum of the others"),
    ("gold", "12 25 8 45\n30 4 16 50\n7 19 40 66\n", "1:.*--columns 1-3"),
    ("gold", ",year,a\n0,2011,5\n1,2013,7\n", "1:.*column 2 counts the rows.*--columns 3-"),
    ("gold", "a,year\n5,2011\n7,2013\n", "1:.*years"),
    ("gold", "Day,Mon,Tue\n1,31,92\n2,85,17\n3,44,46\n", "1:.*counts the rows"),
    ("gold", "a,Total,Rank\n10,30,3\n", "1:3:.*total"),
    ("gold", '{"columns": ["id", "a"], "data": [[101, 3], [205, 8]]}', "1:.*an index"),
    ("fishing", "# mass,hue\n5,1\n7,1\n", "2:.*call them"),
    ("gold", "a,b,Avg\n4,8,6\n", "1:.*total"),
    ("gold", "NODATA_value -1\n4 -1 2\n3 8 1\n", "1:.*-1 marks a missing value"),
    ("gold", "# fill value: 99\n4 99 2\n3 8 1\n", "1:.*99 marks"),
    ("gold", '{"grid": [[4, 0.5], [3, 8]], "noData": 0.5}', "1:.*0.5 marks"),
    ("gold", "[[[1], [2], [3]], [[4], [5], [9]]]", "1:.*image"),
    ("gold", '{"columns": ["year", "a"], "data": [[2001, 7], [2002, 1], [2003, 9]]}', "1:.*counts"),
    ("fishing", "gewicht,sorte\n4,1\n6,1\n", "1:.*call them"),
    ("fishing", '[{"gewicht": 4, "sorte": 1}]', "1:.*call them"),
    ("fishing", '{"data": [[4, 1], [6, 1]], "columns": ["value", "colour"]}', "1:.*call them"),
]


@pytest.mark.parametrize("problem, text, message", DOUBTFUL, ids=[c[1][:24] for c in DOUBTFUL])
def test_a_doubt_is_refused_until_it_is_settled(read, refusal, problem, text, message):
    with pytest.raises(AssertionError, match="FILE:" + message):
        read(problem, text)
    assert "--columns" in refusal(problem, text)
    assert read(problem, text, "--columns", "2-" if text[0] == "," else "1-").cases


@pytest.mark.parametrize("text, options", [
    ("2021,2022\n1,2\n30,4\n", []), *((f"{head}\n5,1,2\n9,30,4\n", ["--columns", "2-"])
                                      for head in ["site,7,9", ",7,9", "4,2021,2022"])])
def test_numbers_that_may_be_names(read, refusal, text, options):
    assert "--header" in refusal("gold", text, *options)
    assert read("gold", text, *options, "--header", "yes").cases == [[[1, 2], [30, 4]]]


@pytest.mark.parametrize("rows", [
    "1 2 3/4 5 6/7 8 9", "1 1 1/2 2 2/3 3 3", "1 2 3 4/2 4 6 8/3 6 9 12/4 8 12 16",
    "1 2 3 4/2 3 4 1/3 4 1 2/4 1 2 3", "1 1 1 1/2 4 8 16/3 9 27 81/4 16 64 256",
    "10 20 30/20 40 60/30 60 90", "99 99 99/0 0 0/99 99 99", "0 0/0 0/0 0/0 0", "7 2/9 5/16 7"])
def test_plain_grids_raise_none(read, rows):
    found = read("gold", rows.replace("/", "\n"))
    assert found.cases == [[list(map(int, row.split())) for row in rows.split("/")]]
    assert not found.notes


GRID = [[[7, 2], [9, 5]]]


@pytest.mark.parametrize("problem, text, columns, cases", [
    ("gold", "day,a,b\n2020-01-01,7,2\n2020-01-02,9,5\n", "2-", GRID),
    ("gold", 'Survey 3\nsite;a;x;b;note\n"A;1";7;?;2;\nB;9;;5;wet\n', "2,4", GRID),
    ("gold", "Level 3\nnorth 7 2 1\nsouth 9 5 1\n", "2-3", GRID),
    ("gold", ",a,b\n0,7,2\n1,9,5\n", "2-", GRID),
    ("gold", "7 2 9\n9 5 14\n", "-2", GRID),
    ("gold", "2 3\n7 0 2\n9 0 5\n", "1,3", GRID),
    ("gold", "[[0, 7, 2], [1, 9, 5]]", "2-", GRID),
    ("gold", "# NODATA_value -1\n7 2\n9 5\n", None, GRID),
    ("starry", "x,7,*\ny,9,5\n", "2-", [[[7, 255], [9, 5]]]),
    ("fishing", "7,red,5\n8,blue,60\n", "2,3", [[[0, 5], [1, 60]]]),
    ("fishing", "value,weight,colour\n5,1,0\n60,2,1\n", "1,3", [[[0, 5], [1, 60]]]),
    ("fishing", "fishValue,fishColour\n5,0\n60,1\n", None, [[[0, 5], [1, 60]]]),
    ("fishing", '{"columns": ["colour", "value"], "data": [[0, 5]]}', None, [[[0, 5]]])])
def test_the_chosen_columns_are_the_data(read, problem, text, columns, cases):
    assert read(problem, text, *["--columns", columns] * bool(columns)).cases == cases


@pytest.mark.parametrize("text, columns, message", [
    ("1 2 3 4\n1 2 3\n", "1-2", "has 3 fields, and the first has 4"),
    ("New York 1 2\nRome 3 4\nOslo 5 6\n", "2-", "FILE:1:"),
    ("a,1,2\nTotal,1,2\n", "2-", "is a total"), ("a,40,25\nb,31,70\nc,71,95\n", "2-", "the sum"),
    ("1,2\n3,4\n", "2-3", "column 3"), ("1,2\n3,4\n", "5-", "none of the columns"),
    ("[[1, 2]]", "3", "column 3"), *(("1", bad, "rising") for bad in ["0", "2,1", "", "-", "a"])])
def test_columns_that_do_not_fit(refusal, text, columns, message):
    assert message in refusal("gold", text, "--columns", columns)


@pytest.mark.parametrize("shape, doubt", [
    ((4, 5, 3), True), ((30, 40, 4), True), ((2, 3, 1), True),
    ((3, 4, 5), False), ((9, 4, 4), False), ((500, 5, 3), False)])
def test_an_image_is_no_batch(lode, tmp_path, shape, doubt):
    np.save(tmp_path / "a.npy", np.ones(shape, np.uint8))
    assert ("image" in lode("solve", "gold", "a.npy", status=2 * doubt).stderr) == doubt
    scores = lode("solve", "gold", "a.npy", "--columns", "1-").stdout.split()
    assert scores == [str(shape[2])] * shape[0]
    assert lode("solve", "gold", "a.npy", "--columns", "1").stdout.split() == ["1"] * shape[0]


@pytest.mark.parametrize("content, message", [
    (b"II*\0\x08\0\0\0", "TIFF"), (b"MM\0*\0\0\0\x08", "binary"), (b"\x01\x02\x03\x04", "binary"),
    (b"MATLAB 5.0 MAT-file, Platform: x" + bytes(100), ".mat"),
    (b"%%MatrixMarket matrix array real general\n2 2\n1 2 3 4\n", "Matrix Market")])
def test_another_format_is_called_that(refusal, content, message):
    said = refusal("gold", content)
    assert message in said and ".npy" in said and "UTF-16" not in said


def test_eight_bit_colours_that_may_be_one(refusal):
    assert "UTF-8" in refusal("fishing", b"\x9aber,4\n\x81ber,5\n")


@pytest.mark.parametrize("separator", ",; \t")
@pytest.mark.parametrize("columns, kept", [("2-", slice(1, None)), ("1-3", slice(3)),
                                           ("2,4", slice(1, 4, 2)), ("1,3,5-", slice(0, None, 2))])
def test_chosen_columns_of_many_rows(read, refusal, separator, columns, kept):
    rows = np.random.default_rng(1).integers(-50, 900, (300, 5)).tolist()
    lines = [separator.join(map(str, row)) + "\n" for row in rows]
    assert read("gold", "".join(lines), "--columns", columns).cases == [[r[kept] for r in rows]]
    for width in 4, 6:
        lines[200] = separator.join("1" * width) + "\n"
        assert "FILE:201:" in refusal("gold", "".join(lines), "--columns", columns)
