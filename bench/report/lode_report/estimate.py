"""Positive figures with 95% intervals, worked in logarithms, where a ratio is a difference."""
from __future__ import annotations

import math
from dataclasses import dataclass
from statistics import fmean
from typing import Sequence


@dataclass(frozen=True)
class Estimate:
    """The interval reaches `down` and `up` from the value's logarithm: infinitely, if unknown."""
    value: float
    down: float = math.inf
    up: float = math.inf

    @staticmethod
    def between(value: float, low: float, high: float) -> Estimate:
        if not 0 < low <= value <= high:
            return Estimate(value)
        return Estimate(value, math.log(value / low), math.log(high / value))

    @property
    def has_interval(self) -> bool:
        return math.isfinite(self.up)

    @property
    def low(self) -> float:
        return self.value * math.exp(-self.down)

    @property
    def high(self) -> float:
        return self.value * math.exp(self.up)

    def times(self, factor: float) -> Estimate:
        return Estimate(self.value * factor, self.down, self.up)

    def widened(self, reach: float) -> Estimate:
        """With a further, independent error."""
        return Estimate(self.value, math.hypot(self.down, reach), math.hypot(self.up, reach))

    def over(self, other: Estimate) -> Estimate:
        """The ratio of two independent figures."""
        return Estimate(self.value / other.value, math.hypot(self.down, other.up),
                        math.hypot(self.up, other.down))


def geometric_mean(estimates: Sequence[Estimate]) -> Estimate:
    """Of figures from one run. A slow period moves them together, so errors do not average out."""
    value = math.exp(fmean(math.log(each.value) for each in estimates))
    known = [each for each in estimates if each.has_interval]
    if 2 * len(known) < len(estimates):
        return Estimate(value)
    return Estimate(value, fmean(each.down for each in known), fmean(each.up for each in known))
