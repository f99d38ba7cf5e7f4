"""What the game's hero walks in and on: a house, a terrace with stairs, and a pond."""

from itertools import pairwise

import materials as m
from houses import attic, frame
from mesh import Mesh
from props import barrel
from vector import Vec, X, Y, Z, ring

SIZE = Vec(6, 2.7, 5)


def _house() -> Mesh:
    """All but the roof and the front wall."""
    mesh = Mesh()
    mesh.box(m.PLANKS, Y * -0.02, Vec(SIZE.x, 0.05, SIZE.z))
    for yaw, width, depth in ((90, 5, 6), (180, 6, 5), (270, 5, 6)):
        wall = frame(width, SIZE.y, "/W\\", 1)
        wall.box(m.PLASTER, Z * -0.1, Vec(width, SIZE.y, 0.2))
        wall.box(m.TIMBER, Vec(0, SIZE.y - 0.15, -0.1), Vec(width + 0.1, 0.17, 0.3))
        mesh.add(wall, (Z * (depth / 2)).turned(Y, yaw), yaw)
    mesh.box(m.BRICK, Vec(1.4, 0, -2), Vec(1.5, 1.3, 0.6))
    mesh.box(m.FLAME, Vec(1.4, 0.1, -1.72), Vec(0.8, 0.6, 0.1))
    mesh.box(m.TIMBER, Vec(-2.1, 0, -1.2), Vec(1.2, 0.45, 2.1))
    mesh.box(m.BLUE, Vec(-2.1, 0.45, -0.9), Vec(1.15, 0.12, 1.45))
    mesh.box(m.WHITE, Vec(-2.1, 0.45, -1.9), Vec(0.8, 0.15, 0.45))
    mesh.add(barrel(), Vec(2.3, 0.02, 0.6))
    return mesh


def _front() -> Mesh:
    """The roof and the front wall, with its doorway."""
    mesh = Mesh()
    for side in (-1, 1):
        wall = frame(2.1, SIZE.y, "S", 1)
        wall.box(m.PLASTER, Z * -0.1, Vec(2.1, SIZE.y, 0.2))
        for x in (-1.02, 1.02):
            wall.box(m.TIMBER, Vec(x, 0, -0.08), Vec(0.2, SIZE.y, 0.3))
        mesh.add(wall, Vec(1.95 * side, 0, SIZE.z / 2))
    mesh.box(m.TIMBER, Vec(0, 2.4, SIZE.z / 2 - 0.08), Vec(SIZE.x + 0.1, 0.32, 0.34))
    mesh.add(attic(m.PLASTER, m.BLUE_TILES, Vec(SIZE.x, 2.2, SIZE.z)), Y * SIZE.y)
    return mesh


def _terrace() -> Mesh:
    """1.2 m high and 4 m square, with stairs that come down toward +Z."""
    mesh = Mesh()
    mesh.box(m.STONE, Y * -0.02, Vec(4, 1.12, 4))
    mesh.box(m.DRESSED_STONE, Y * 1.1, Vec(4.2, 0.1, 4.2))
    for i in range(5):
        foot = Vec(0, -0.02, 2.3 + 0.4 * i)
        mesh.box(m.DRESSED_STONE, foot, Vec(2.2, 1.02 - 0.2 * i, 0.4))
    return mesh


def _pond() -> Mesh:
    """A low rim, 2.5 m from its middle."""
    mesh = Mesh()
    mesh.drum(m.STONE, Y * -0.02, (2.5, 2.5), 0.04, 12)
    corners = ring(2.55, 12)
    for a, b in pairwise([*corners, corners[0]]):
        outline = [a * 0.95, a * 1.08, b * 1.08, b * 0.95]
        mesh.prism(m.DRESSED_STONE, outline, Y * 0.28)
    mesh.drum(m.STONE, X * 1.1, (0.4, 0.25), 0.36, 5)
    return mesh


def meshes() -> dict[str, Mesh]:
    """Build each model."""
    return {
        "house": _house(),
        "house-front": _front(),
        "terrace": _terrace(),
        "pond": _pond(),
    }
