"""Triangles sorted by material, and solids with flat faces."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from canvas import Canvas
from palette import Color
from vector import ORIGIN, Vec, X, Y, Z, ring

PIXELS_PER_METER = 16
# Joints' names and their shares of a vertex.
Weights = tuple[tuple[str, float], ...]


@dataclass(frozen=True)
class Material:
    """A surface. Colours are sRGB, and a texture is pixel art that tiles."""

    name: str
    color: Color = (255, 255, 255)
    texture: Canvas | None = None
    emissive: Color = (0, 0, 0)
    roughness: float = 1


class Vertex(NamedTuple):
    """One corner of a triangle."""

    position: Vec
    normal: Vec
    uv: tuple[float, float] = (0, 0)
    weights: Weights = ()


def _area(points: Sequence[Vec]) -> Vec:
    """Return a vector along a polygon's normal, twice as long as its area."""
    first = points[0]
    fan = pairwise(points[1:])
    return sum(((b - first).cross(c - first) for b, c in fan), ORIGIN)


class Mesh:
    """Triangles, anticlockwise from outside."""

    def __init__(self) -> None:
        self.corners: dict[Material, list[Vertex]] = {}

    def face(self, material: Material, corners: Sequence[Vertex]) -> None:
        """Add a convex face, leaving out triangles that have no area."""
        for b, c in pairwise(corners[1:]):
            triangle = (corners[0], b, c)
            if _area([corner.position for corner in triangle]).length() > 1e-9:
                self.corners.setdefault(material, []).extend(triangle)

    def polygon(
        self, material: Material, points: Sequence[Vec], anchor: Vec = ORIGIN
    ) -> None:
        """Add a flat face. Its texture is upright, with its top left at `anchor`."""
        normal = _area(points).unit()
        right = X if abs(normal.y) > 0.999 else Y.cross(normal).unit()
        down = right.cross(normal)

        def uv(point: Vec) -> tuple[float, float]:
            if material.texture is None:
                return (0, 0)
            pixels = (point - anchor) * PIXELS_PER_METER
            return (
                pixels.dot(right) / material.texture.width,
                pixels.dot(down) / material.texture.height,
            )

        self.face(material, [Vertex(point, normal, uv(point)) for point in points])

    def solid(
        self,
        material: Material,
        start: Sequence[Vec],
        end: Sequence[Vec],
        anchor: Vec = ORIGIN,
    ) -> None:
        """Join two convex outlines, point to point, into a closed solid."""
        if (_area(start) + _area(end)).dot(sum(end, ORIGIN) - sum(start, ORIGIN)) < 0:
            start, end = start[::-1], end[::-1]
        self.polygon(material, start[::-1], anchor)
        self.polygon(material, end, anchor)
        for i in range(len(start)):
            self.polygon(material, [start[i - 1], start[i], end[i], end[i - 1]], anchor)

    def prism(self, material: Material, outline: Sequence[Vec], depth: Vec) -> None:
        """Extrude a convex outline."""
        self.solid(material, outline, [point + depth for point in outline])

    def box(self, material: Material, foot: Vec, size: Vec) -> None:
        """Add a box whose base is centred on `foot`."""
        base = [
            foot + Vec(size.x * i / 2, 0, size.z * j / 2)
            for i, j in ((-1, -1), (-1, 1), (1, 1), (1, -1))
        ]
        top = [point + Y * size.y for point in base]
        self.solid(material, base, top, top[0])

    def beam(
        self, material: Material, start: Vec, end: Vec, width: float, depth: float
    ) -> None:
        """Add a bar. `depth` is measured along Z, as nearly as it can be."""
        along = (end - start).unit()
        side = X if abs(along.z) > 0.999 else along.cross(Z).unit()
        a, b = side * (width / 2), side.cross(along) * (depth / 2)
        outline = [start - a - b, start + a - b, start + a + b, start - a + b]
        self.prism(material, outline, end - start)

    def drum(
        self,
        material: Material,
        foot: Vec,
        radii: tuple[float, float],
        height: float,
        sides: int = 8,
    ) -> None:
        """Add an upright cylinder or cone, given its lower and upper radius."""
        lower, upper = ring(radii[0], sides), ring(radii[1], sides, height)
        self.solid(material, [foot + p for p in lower], [foot + p for p in upper])

    def add(self, other: "Mesh", position: Vec = ORIGIN, yaw: float = 0) -> None:
        """Add a copy of another mesh, turned about +Y and then moved."""
        for material, corners in other.turned(Y, yaw).corners.items():
            self.corners.setdefault(material, []).extend(
                corner._replace(position=corner.position + position)
                for corner in corners
            )

    def mapped(self, change: Callable[[Vertex], Vertex]) -> "Mesh":
        """Return a copy with every vertex changed."""
        result = Mesh()
        for material, corners in self.corners.items():
            result.corners[material] = [change(corner) for corner in corners]
        return result

    def turned(self, axis: Vec, degrees: float) -> "Mesh":
        """Return a copy turned about the origin."""
        if degrees == 0:
            return self
        return self.mapped(
            lambda v: v._replace(
                position=v.position.turned(axis, degrees),
                normal=v.normal.turned(axis, degrees),
            )
        )

    def mirrored(self) -> "Mesh":
        """Return a copy with left and right swapped."""
        result = self.mapped(
            lambda v: v._replace(
                position=v.position.mirrored(), normal=v.normal.mirrored()
            )
        )
        for corners in result.corners.values():
            corners.reverse()
        return result
