"""Stands in for a lode program before the gate.

    stand_in.py record LODE LOG ARGUMENTS...    relays to a real worker, and logs each exchange
    stand_in.py replay worker.json ARGUMENTS...    answers as that worker did, and nothing else
"""
import json
import mmap
import os
import re
import sys
import zlib

LOAD = re.compile(r"load (\S+ (\S+) \S+ (u8|i16|i32) (\d+) (\d+)) (\d+) (\S+)( \d+)+")


def case_of(request):
    """A well-formed load, with a checksum of its cells in place of their offset, and no CPUs."""
    found = LOAD.fullmatch(request)
    if not found or int(found[6]) % mmap.PAGESIZE:
        return None
    case, problem, cells, rows, cols, offset, kernel, _ = found.groups()
    size = int(rows) * (int(cols) * int(cells[1:]) // 8 + (problem == "fishing"))
    return f"{case} {kernel} crc:{zlib.crc32(os.pread(3, size, int(offset))):08x}"


def record(lode, log, *arguments):
    import subprocess  # slow to import, and the gate starts dozens of replays
    if arguments != ("worker",):
        os.execv(lode, [lode, *arguments])
    with subprocess.Popen([lode, "worker"], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                          text=True, bufsize=1, pass_fds=[3] * os.path.exists("/dev/fd/3")) as real:
        print(real.stdout.readline(), end="", flush=True)
        for request in map(str.strip, sys.stdin):
            print(request, file=real.stdin)
            reply = real.stdout.readline().strip()
            with open(log, "a") as file:
                print(json.dumps([request, case_of(request), reply]), file=file)
            print(reply, flush=True)


def replay(path, *arguments):
    with open(path) as file:
        worker = json.load(file)
    if arguments != ("worker",):
        print(worker["refusal"]["stderr"], end="", file=sys.stderr)
        sys.exit(worker["refusal"]["status"])
    print(worker["greeting"], flush=True)
    timing = None
    for request in (line.rstrip("\n") for line in sys.stdin):
        run = re.fullmatch(r"run \d+ ([1-9]\d*)", request)
        if request.startswith("load "):
            timing = worker["cases"].get(case_of(request))
            reply = "ok" if timing else f"error never recorded: {request}"
        elif run and timing:
            word, nanoseconds, *scores = timing.split()
            reply = " ".join([word, str(int(nanoseconds) * int(run[1])), *scores])
        else:
            reply = f"unsupported unknown request '{request}'"
        print(reply, flush=True)


def install(path, *arguments):
    """Writes a program that the gate can start."""
    import shlex
    words = shlex.join(map(str, [sys.executable, "-IS", __file__, *arguments]))
    path.write_text(f'#!/bin/sh\nexec {words} "$@"\n')
    path.chmod(0o755)


if __name__ == "__main__":
    {"record": record, "replay": replay}[sys.argv[1]](*sys.argv[2:])
