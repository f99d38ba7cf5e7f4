"""Repeatable noise."""

import math
from functools import cache

from vector import lerp, smoothstep


def chance(x: int, y: int, seed: int = 0) -> float:
    """Hash a grid point to [0, 1)."""
    bits = (x * 374761393 + y * 668265263 + seed * 2246822519) & 0xFFFFFFFF
    bits = ((bits ^ bits >> 13) * 1274126177) & 0xFFFFFFFF
    return (bits ^ bits >> 16) / 2**32


@cache
def _corners(x: int, y: int, seed: int, period: int) -> tuple[float, ...]:
    return tuple(
        chance((x + i) % period, (y + j) % period, seed) for j in (0, 1) for i in (0, 1)
    )


def smooth(x: float, y: float, seed: int = 0, period: int = 4096) -> float:
    """Value noise in [0, 1) that repeats every `period`."""
    i, j = math.floor(x), math.floor(y)
    a, b, c, d = _corners(i, j, seed, period)
    across = smoothstep(0, 1, x - i)
    return lerp(lerp(a, b, across), lerp(c, d, across), smoothstep(0, 1, y - j))


def fractal(x: float, y: float, seed: int, octaves: int, period: int = 4096) -> float:
    """Sum octaves of `smooth`, each twice as fine and half as strong."""
    total = sum(
        smooth(x * 2**n, y * 2**n, seed + n, period << n) / (1 << n)
        for n in range(octaves)
    )
    return total / (2 - 2 / (1 << octaves))
