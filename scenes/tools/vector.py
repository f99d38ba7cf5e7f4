"""Points and directions, in metres and degrees."""

import math
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Vec:
    """A point or direction in glTF's axes."""

    x: float = 0
    y: float = 0
    z: float = 0

    def __add__(self, other: "Vec") -> "Vec":
        return Vec(self.x + other.x, self.y + other.y, self.z + other.z)

    def __sub__(self, other: "Vec") -> "Vec":
        return Vec(self.x - other.x, self.y - other.y, self.z - other.z)

    def __mul__(self, scale: float) -> "Vec":
        return Vec(self.x * scale, self.y * scale, self.z * scale)

    def __neg__(self) -> "Vec":
        return self * -1

    def xyz(self) -> tuple[float, float, float]:
        """Return the components."""
        return (self.x, self.y, self.z)

    def dot(self, other: "Vec") -> float:
        """Return the scalar product."""
        return self.x * other.x + self.y * other.y + self.z * other.z

    def cross(self, other: "Vec") -> "Vec":
        """Return the right-handed vector product."""
        return Vec(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )

    def length(self) -> float:
        """Return the distance from the origin."""
        return math.sqrt(self.dot(self))

    def unit(self) -> "Vec":
        """Return the direction, or zero if there is none."""
        return self * (1 / (self.length() or 1))

    def turned(self, axis: "Vec", degrees: float) -> "Vec":
        """Turn about a unit axis."""
        along = axis * self.dot(axis)
        return along + (self - along) * cos(degrees) + axis.cross(self) * sin(degrees)

    def mirrored(self) -> "Vec":
        """Swap left and right."""
        return Vec(-self.x, self.y, self.z)


ORIGIN, X, Y, Z = Vec(), Vec(1, 0, 0), Vec(0, 1, 0), Vec(0, 0, 1)


def sin(degrees: float) -> float:
    """Return the sine of an angle in degrees."""
    return math.sin(math.radians(degrees))


def cos(degrees: float) -> float:
    """Return the cosine of an angle in degrees."""
    return math.cos(math.radians(degrees))


def lerp(a: float, b: float, share: float) -> float:
    """Move `share` of the way from `a` to `b`."""
    return a + (b - a) * share


def smoothstep(low: float, high: float, value: float) -> float:
    """Ease from 0 at `low` to 1 at `high`."""
    t = min(1, max(0, (value - low) / (high - low)))
    return t * t * (3 - 2 * t)


def ring(radius: float, sides: int, y: float = 0) -> list[Vec]:
    """Return a level regular polygon that faces up, with a side toward +Z."""
    return [Vec(0, y, radius).turned(Y, 360 * (i + 0.5) / sides) for i in range(sides)]
