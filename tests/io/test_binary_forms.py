"""Files that NumPy itself wrote, and PGM images."""
import io
import re
from fractions import Fraction

import numpy as np
import pytest

INTEGERS = ["u1", "i1", "u2", "i2", "u4", "i4", "u8", "i8"]


def npy(array, version=None):
    stream = io.BytesIO()
    np.lib.format.write_array(stream, np.asanyarray(array), version)
    return stream.getvalue()


def with_header(dictionary, data=b""):
    return b"\x93NUMPY\1\0" + len(dictionary).to_bytes(2, "little") + dictionary.encode() + data


def with_shape(shape, data=b""):
    return with_header(f"{{'descr': '|u1', 'fortran_order': False, 'shape': {shape}}}", data)


@pytest.mark.parametrize("kind", [*INTEGERS, "?", "f2", "f4", "f8", "g"])
def test_every_type_order_and_version(read, kind):
    rng = np.random.default_rng(list(kind.encode()))
    least, most = -2000, 2000
    if kind in INTEGERS:
        least, most = max(np.iinfo(kind).min, -2 ** 31), min(np.iinfo(kind).max, 2 ** 31 - 1)
    layouts = [(end, order, shape) for end in "<>" for order in "CF"
               for shape in [(131, 70), (3, 4, 5)]]
    for number, (end, order, shape) in enumerate(layouts):
        array = rng.integers(least, most, shape, endpoint=True)
        array.flat[:3] = least, most, 0
        array = np.asarray(array, np.dtype(kind).newbyteorder(end), order)
        found = read("gold", npy(array, (1 + number % 3, 0)), pipe=rng.random() < 0.5)
        assert found.cases == array.astype(int).reshape(-1, *shape[-2:]).tolist()


@pytest.mark.parametrize("kind, extreme, stored", [
    ("i8", 255, "u8"), ("i8", 256, "i16"), ("i8", -1, "i16"), ("f8", -32768, "i16"),
    ("u2", 32768, "i32"), (">i4", 9, "u8"), ("<i4", 9, "i32"), ("<i2", 9, "i16")])
def test_cells_are_mapped_or_else_narrowest(read, kind, extreme, stored):
    array = np.ones((50, 50), kind)
    array[-1, -1] = extreme
    found = read("gold", npy(array))
    assert (found.type, found.cases) == (stored, [array.tolist()])


@pytest.mark.parametrize("kind, most, unit", [
    ("f2", 999, 10), ("f4", 999999, 1000), ("f8", 2 * 10 ** 9, 10 ** 6)])
def test_short_decimals_in_floats(read, kind, most, unit):
    scaled = np.random.default_rng(1).integers(-most, most, (30, 40))
    expected = [[Fraction(int(cell), unit) for cell in row] for row in scaled]
    assert read("gold", npy((scaled / unit).astype(kind))).cases == [expected]


@pytest.mark.parametrize("kind", ["f4", "f8"])
def test_other_floats_stay_floats_or_take_a_scale(read, refusal, kind):
    array = np.random.default_rng(2).random((9, 9)).astype(kind)
    assert read("gold", npy(array)).cases == [array.tolist()]
    assert re.match(r"FILE: element \[0, 1\]: .*--scale",
                    refusal("fishing", npy(array[:, :2] * np.array([0, 1], kind))))
    expected = [[Fraction(round(float(cell) * 1000), 1000) for cell in row] for row in array]
    assert read("gold", npy(array), "--scale", "1000").cases == [expected]


@pytest.mark.parametrize("kind", ["u1", "<i2", ">i4", "i8", "f8"])
@pytest.mark.parametrize("order", "CF")
def test_fish_and_boards(read, kind, order):
    rng = np.random.default_rng(3)
    fish = rng.integers(0, 256, (40000, 2))
    fish[:, 1] -= 0 if kind == "u1" else 100
    assert read("fishing", npy(np.asarray(fish, kind, order))).cases == [fish.tolist()]
    boards = rng.integers(0, 256, (2, 9, 30))
    found = read("starry", npy(np.asarray(boards, kind, order)), pipe=True)
    assert (found.type, found.cases) == ("u8", boards.tolist())


def test_no_fish(read):
    assert read("fishing", npy(np.zeros((0, 2), int))).cases == [[]]


def spoilt(shape, place, value, order="C"):
    array = np.zeros(shape, type(value), order)
    array[place] = value
    return npy(array)


BAD = [
    ("gold", npy(np.zeros(5)), "shape: a grid has 2 dimensions"),
    ("gold", npy(np.zeros((1, 1, 1, 1))), "shape: a grid has 2 dimensions"),
    ("gold", npy(np.zeros((0, 4))), "shape: .*empty"),
    ("gold", npy(np.zeros((2, 2), complex)), "descr: '<c16'"),
    ("gold", npy(np.zeros((2, 2), object)), r"descr: '\|O'"),
    ("gold", npy(np.zeros((2, 2), [("a", int)])), "descr: .*records"),
    ("gold", spoilt((3, 4), (1, 2), 2 ** 31), r"element \[1, 2\]: 2147483648 is out of range"),
    ("starry", spoilt((2, 3, 4), (1, 0, 2), np.nan), r"element \[1, 0, 2\]: nan is neither"),
    ("starry", spoilt((2, 3, 4), (1, 2, 3), np.inf, "F"), r"element \[1, 2, 3\]: inf"),
    ("gold", npy(np.zeros((4, 4), "u1"))[:-1], "data: .*truncated.* 16 bytes, and 15"),
    ("gold", npy(np.zeros((4, 4), "u1")) * 2, "data: more than"),
    ("gold", npy(np.zeros((4, 4)))[:40], "header: .*truncated"),
    ("gold", b"\x93NUMPY\4\0\0\0\0\0", "version: .*not 4.0"),
    ("gold", b"\x93NUMPY\2\0\xff\xff\xff\xff", "header length: "),
    ("gold", with_header("{'descr': '|u1'}"), "header: .*missing"),
    ("gold", with_shape((-1, 2)), "shape: not a tuple"),
    ("gold", with_shape((2 ** 64 + 1, 1), b"\1"), "shape: too large"),
    ("gold", with_shape((16, 2 ** 30, 2 ** 30)), "shape: too large"),
    ("starry", spoilt((3, 4), (2, 0), 256), r"element \[2, 0\]: 256 is neither"),
    ("fishing", npy(np.zeros((2, 5), int)), r"shape: Fishing needs \(n, 2\)"),
    ("fishing", spoilt((5, 2), (3, 0), -1), r"element \[3, 0\]: -1 is not a colour"),
    ("gold", b"P5 2 2 255\n\1\2\3", "samples: .*truncated"),
    ("gold", b"P5 2 1 255\n\1\2\3", "samples: more bytes"),
    ("gold", b"P5 2 1 9\n\1\x0a", r"sample \[0, 1\]: .*maxval"),
    ("gold", b"P2 2 1 9\n1 x", r"sample \[0, 1\]"),
    ("gold", b"P5 0 1 255\n", "width: "),
    ("gold", b"P5 1 99999999999999999999 255\n", "height: "),
    ("gold", b"P5 1 1 65536\n\0\0", "maxval: "),
    ("gold", b"P6 1 1 255\n\0\0\0", "magic number: P6"),
    ("starry", b"P5 1 1 255\n\0", "an image can only be"),
]


@pytest.mark.parametrize("problem, content, message", BAD, ids=[case[2] for case in BAD])
def test_bad_files_name_the_field(refusal, problem, content, message):
    assert re.match("FILE: " + message, refusal(problem, content))
    assert re.match("<stdin>: " + message, refusal(problem, content, pipe=True))


@pytest.mark.parametrize("maxval", [1, 255, 256, 65535])
def test_pgm(read, maxval):
    image = np.random.default_rng(maxval).integers(0, maxval, (230, 170), endpoint=True)
    image[0, 0] = min(maxval, ord("\n"))
    header = f"\n# made by a test\n170 230 # size\n{maxval}\n".encode()
    raw = b"P5" + header + image.astype("u1" if maxval < 256 else ">u2").tobytes()
    plain = b"P2" + header + " ".join(map(str, image.flat)).encode()
    assert read("gold", raw).cases == [image.tolist()]
    assert read("gold", plain, pipe=True).cases == [image.tolist()]
    assert read("gold", raw + raw, pipe=True).cases == [image.tolist()] * 2
