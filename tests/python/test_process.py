"""The package among a program's threads, signals and children."""
import ctypes
import os
import platform
import signal
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import lode
import numpy as np
import pytest


def endless_batch():
    """Days of work in little memory, as the same grid many times over."""
    return np.broadcast_to(np.ones((2000, 2000), np.float32), (10**7, 2000, 2000))


def endless_board():
    squares = np.random.default_rng(1).integers(0, 11, (8_000_000, 16), np.uint8)
    return np.where(squares == 10, np.uint8(lode.STAR), squares)


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("solve, make", [(lode.gold, endless_batch), (lode.starry, endless_board)])
def test_another_thread_runs_and_its_ctrl_c_stops_the_solve(solve, make, threads):
    cells = make()
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
    start = time.monotonic()
    with pytest.raises(KeyboardInterrupt):
        solve(cells, threads=threads)
    assert time.monotonic() - start < 30
    assert lode.gold([[1, 2]]) == 3


def test_threads_solve_at_once_with_options_of_their_own():
    cells = np.random.default_rng(1).random((300, 400))
    questions = [{"sweep": sweep, "goal": goal} for sweep in ("down", "right")
                 for goal in ("min", "max")]
    expected = [lode.gold(cells, **question) for question in questions]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda q: lode.gold(cells, **q), questions * 200)) == expected * 200


@pytest.mark.parametrize("threads", [0, 2])
def test_a_child_solves_after_its_parent_has_used_threads(threads):
    cells = np.random.default_rng(2).random((3000, 3000), np.float32)
    expected = lode.gold(cells, sweep="down", threads=2)
    child = os.fork()
    if child == 0:
        signal.alarm(60)
        os._exit(lode.gold(cells, sweep="down", threads=threads) != expected)
    assert os.waitpid(child, 0)[1] == 0


def test_a_call_keeps_no_reference_to_its_array():
    cells = np.array([[1, np.nan]])
    before = sys.getrefcount(cells)
    for solve in lode.gold, lode.starry:
        try:
            solve(cells, path=True)
        except ValueError:
            solve(cells[:, :1])
    assert sys.getrefcount(cells) == before


@pytest.mark.skipif(platform.machine() != "x86_64", reason="it sets MXCSR")
def test_a_caller_that_flushes_tiny_floats_gets_the_same_batch():
    cells = np.full((2, 8, 8), 1e-41, np.float32)
    expected = lode.gold(cells).tobytes()
    libm, mode = ctypes.CDLL("libm.so.6"), (ctypes.c_uint32 * 8)()
    libm.fegetenv(mode)
    libm.fesetenv((ctypes.c_uint32 * 8)(*mode[:7], mode[7] | 0x8040))
    try:
        scores = lode.gold(cells)
    finally:
        libm.fesetenv(mode)
    assert scores.tobytes() == expected != bytes(8)
