"""Splits the ratio of two runs' speeds into causes, which multiply to it.

On one thread,  speed = clock x vector width x work a cycle  while the core binds, and follows the
read roof while L3 or memory does. The first two caches run at the core's clock and count as part of
it. Each cause that was measured takes its share, and work a cycle is what remains. On all threads
the further gain goes to the cores, or to bandwidth if both runs have all the memory can give.

Everything here is a logarithm, so causes add. Each pair is the baseline's, then the other run's.
"""
from __future__ import annotations

import math
from collections import defaultdict
from statistics import fmean
from typing import Sequence

from .bounds import ARITHMETIC, MEMORY, bound, read_roof
from .matching import in_scope
from .results import ONE_THREAD, Case, Run
from .standings import Standings
from .words import grouped

CLOCK, WORK, WIDTH, BANDWIDTH, CORES = CAUSES = (
    "clock", "work a cycle", "vector width", "bandwidth", "cores")
VECTOR_BITS = {"scalar": 0, "avx2": 256, "avx512": 512}

Pair = tuple[Case, Case]
Shares = dict[str, float]


def gain(pair: Pair) -> float:
    return math.log(pair[0].seconds / pair[1].seconds)


class Splitter:
    def __init__(self, base: Run, other: Run) -> None:
        self.runs = base, other
        self.merged: set[str] = set()  # causes that cannot be told from work a cycle
        self.clock = self.measured(CLOCK, base.clock, other.clock)
        self.alone = [{(case.input, case.kernel_run): case for case in run.cases
                       if in_scope(run, case, ONE_THREAD)} for run in self.runs]
        twins = [(case, self.alone[1][key]) for key, case in self.alone[0].items()
                 if key in self.alone[1]]
        by_kernel = grouped((pair for pair in twins if self.binds(pair, ARITHMETIC) == 1),
                            lambda pair: pair[0].kernel_run)
        self.work = {kernel: fmean(map(gain, pairs)) - self.clock
                     for kernel, pairs in by_kernel.items()}

    def measured(self, cause: str, base: float, other: float) -> float:
        if base and other:
            return math.log(other / base)
        self.merged.add(cause)
        return 0

    def binds(self, pair: Pair, *limits: str) -> float:
        """In what part of the two runs one of these limits binds: 0, a half or 1."""
        return fmean(bound(run, case) in limits for run, case in zip(self.runs, pair))

    def width(self, pair: Pair, unexplained: float) -> float:
        """What the wider kernel gains over the narrower, by the best evidence at hand."""
        kernels = [case.kernel_run for case in pair]
        if kernels[0] == kernels[1] or not all(kernel in VECTOR_BITS for kernel in kernels):
            return 0
        wide = int(VECTOR_BITS[kernels[1]] > VECTOR_BITS[kernels[0]])
        narrow = kernels[1 - wide]
        timed = self.alone[wide].get((pair[wide].input, narrow))
        if timed and pair[wide].workers == 1:
            return gain((timed, pair[1]) if wide else (pair[0], timed))
        if narrow in self.work:
            return unexplained - self.work[narrow]
        cpu_id = self.runs[0].facts.get("cpu_id")
        if cpu_id and cpu_id == self.runs[1].facts.get("cpu_id"):
            return unexplained
        self.merged.add(WIDTH)
        return 0

    def one_thread(self, pair: Pair, total: float) -> Shares:
        reading = self.binds(pair, "L3", MEMORY)
        roofs = [read_roof(run, case) / case.workers for run, case in zip(self.runs, pair)]
        shares = {CLOCK: (1 - reading) * self.clock,
                  BANDWIDTH: reading * self.measured(BANDWIDTH, *roofs)}
        shares[WIDTH] = self.width(pair, total - sum(shares.values()))
        return {**shares, WORK: total - sum(shares.values())}

    def shares(self, pair: Pair) -> Shares:
        if pair[0].workers == pair[1].workers == 1:
            return self.one_thread(pair, gain(pair))
        base, other = (alone.get((case.input, case.kernel_run))
                       for alone, case in zip(self.alone, pair))
        saturated = self.binds(pair, MEMORY) == 1 and min(case.workers for case in pair) > 1
        if base and other:
            shares = self.one_thread((base, other), gain((base, other)))
        elif saturated:
            shares = {}
        else:
            shares = self.one_thread(pair, gain(pair) - math.log(pair[1].workers / pair[0].workers))
        cause = BANDWIDTH if saturated else CORES
        return {**shares, cause: shares.get(cause, 0) + gain(pair) - sum(shares.values())}

    def factors(self, pairs: Sequence[Pair]) -> Shares:
        """As plain ratios. A cause that cannot be told from work a cycle is left out."""
        sums: Shares = defaultdict(float)
        for shares in [self.shares(pair) for pair in pairs]:
            for cause, share in shares.items():
                sums[WORK if cause in self.merged else cause] += share
        return {cause: math.exp(sums[cause] / len(pairs)) for cause in CAUSES
                if cause not in self.merged}


def split(standings: Standings, scope: str, run: int, over: int = 0) -> Shares:
    """Empty if the scope has no cases in common."""
    pairs = [(match[over], match[run]) for match in standings.matches.get(scope, [])]
    return Splitter(standings.runs[over], standings.runs[run]).factors(pairs) if pairs else {}
