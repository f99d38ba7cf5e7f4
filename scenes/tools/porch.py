"""A porch with a lantern, and a tree, to stand west of a character at the origin."""

import math
from random import Random

from gltf import Model
from landscape import BARK, ROOF, STONE
from mesh import Material, Mesh
from palette import rgb
from vector import Vec, X, Y, Z, ring

WOOD = Material("wood", rgb(0x7A5638))
IRON = Material("iron", rgb(0x30302F), roughness=0.6)
GLOW = Material("glow", rgb(0xFFD9A0), emissive=rgb(0xFFC070))
LEAVES = [Material(f"leaves {i}", rgb(c)) for i, c in enumerate((0x4F8538, 0x6A9C42))]

FLAME = Vec(-0.75, 2.15, 1.15)
CROWN = Vec(-3.1, 5.1, 2.4)


def _porch() -> Mesh:
    mesh = Mesh()
    for z in (-1.3, 1.3):
        for x in (-4.3, -1.7):
            mesh.box(STONE, Vec(x, 0, z), Vec(0.26, 0.2, 0.26))
            mesh.box(WOOD, Vec(x, 0.2, z), Vec(0.14, 2.35, 0.14))
        mesh.box(WOOD, Vec(-3, 2.5, z), Vec(3.1, 0.14, 0.12))
    for side in (-1, 1):
        eave, ridge = Vec(-4.6, 2.56, 1.6 * side), Vec(-4.6, 3.05, 0)
        mesh.prism(ROOF, [eave, ridge, ridge + Y * 0.07, eave + Y * 0.07], X * 3.1)
    return mesh


def _lantern() -> Mesh:
    mesh = Mesh()
    hook = FLAME + Y * 0.3
    mesh.beam(IRON, Vec(-1.7, hook.y, 1.3), hook, 0.025, 0.025)
    mesh.beam(IRON, Vec(-1.7, 2, 1.3), hook - X * 0.4 + Z * 0.06, 0.02, 0.02)
    mesh.drum(GLOW, FLAME - Y * 0.09, (0.06, 0.085), 0.18, 6)
    mesh.drum(IRON, FLAME + Y * 0.09, (0.12, 0.015), 0.08, 6)
    mesh.drum(IRON, FLAME + Y * 0.17, (0.008, 0.008), 0.13, 4)
    for low, high in zip(ring(0.062, 6, -0.1), ring(0.088, 6, 0.1), strict=True):
        mesh.beam(IRON, FLAME + low, FLAME + high, 0.01, 0.01)
    return mesh


def _tree() -> Mesh:
    random = Random(3)

    def scatter(reach: float) -> Vec:
        way = Vec(*(random.gauss(0, 1) for _ in range(3))).unit()
        return way * (reach * math.cbrt(random.random()))

    mesh = Mesh()
    foot, fork = Vec(CROWN.x - 0.5, 0, 3.3), CROWN + Vec(-0.3, -1.5, 0.5)
    mesh.drum(STONE, foot, (0.55, 0.6), 0.25)
    mesh.solid(
        BARK, [foot + p for p in ring(0.16, 7)], [fork + p for p in ring(0.09, 7)]
    )
    for _ in range(22):
        twig = CROWN + scatter(1)
        mesh.beam(BARK, fork, twig, 0.03, 0.03)
        for _ in range(30):
            middle, along = twig + scatter(0.4), scatter(1).unit() * 0.11
            across = along.cross(scatter(1)).unit() * 0.06
            leaf = [middle - along, middle + across, middle + along, middle - across]
            green = random.choice(LEAVES)
            mesh.polygon(green, leaf)
            mesh.polygon(green, leaf[::-1])
    return mesh


def model() -> Model:
    """Build the porch, its lantern and the tree."""
    porch = Model(normals=False)
    for name, mesh in (("porch", _porch()), ("lantern", _lantern()), ("tree", _tree())):
        porch.node(name, mesh)
    return porch
