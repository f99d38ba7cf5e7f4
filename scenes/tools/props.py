"""The village's smaller structures. Each stands on the origin and faces +Z."""

import math
from itertools import pairwise

import materials as m
from mesh import Material, Mesh
from noise import chance
from vector import Vec, X, Y, Z, ring


def roof(tiles: Material, size: Vec, eaves: float) -> Mesh:
    """Two slopes in lapped courses over a gable of `size`, with the ridge along Z."""
    slope = Mesh()
    peak = Vec(0, size.y + 0.1, 0)
    down = Vec(size.x / 2, -size.y, 0).unit()
    out = Z.cross(down)
    length = math.hypot(size.x / 2, size.y) + eaves
    depth = size.z / 2 + eaves
    for course in range(math.ceil(length / 0.5)):
        top = peak + down * (course * 0.5)
        foot = peak + down * min(length, course * 0.5 + 0.5)
        outline = [top - out * 0.07, foot - out * 0.07, foot + out * 0.06, top]
        near, far = ([point + Z * z for point in outline] for z in (-depth, depth))
        slope.solid(tiles, near, far, top + Z * course)
    for z, thickness in ((depth, 0.12), (-depth, 0.14)):
        start = peak - out * 0.025 + Z * z
        slope.beam(m.TIMBER, start, start + down * (length + 0.04), 0.24, thickness)
    mesh = Mesh()
    mesh.add(slope)
    mesh.add(slope, yaw=180)
    mesh.box(m.TIMBER, peak - Y * 0.14, Vec(0.22, 0.26, depth * 2 + 0.24))
    return mesh


def lantern() -> Mesh:
    """A lantern 0.6 m tall."""
    mesh = Mesh()
    mesh.drum(m.IRON, Vec(), (0.12, 0.17), 0.06, 4)
    mesh.drum(m.FLAME, Y * 0.05, (0.14, 0.2), 0.32, 4)
    mesh.drum(m.IRON, Y * 0.36, (0.28, 0.04), 0.16, 4)
    mesh.drum(m.IRON, Y * 0.5, (0.03, 0.03), 0.11, 4)
    for low, high in zip(ring(0.14, 4, 0.04), ring(0.2, 4, 0.38), strict=True):
        mesh.beam(m.IRON, low, high, 0.035, 0.035)
    return mesh


def lamp() -> Mesh:
    """A post with a lantern that hangs at (0.6, 2.1, 0)."""
    mesh = Mesh()
    mesh.box(m.STONE, Y * -0.02, Vec(0.375, 0.33, 0.375))
    mesh.box(m.TIMBER, Y * 0.3, Vec(0.15, 2.5, 0.15))
    mesh.beam(m.TIMBER, Vec(-0.2, 2.55, 0), Vec(0.78, 2.55, 0), 0.11, 0.11)
    mesh.beam(m.TIMBER, Vec(0, 2.15, 0), Vec(0.38, 2.55, 0), 0.07, 0.07)
    mesh.add(lantern(), Vec(0.6, 1.9, 0))
    return mesh


def arch() -> Mesh:
    """A gateway 3 m wide and 3.3 m high, with a low wall to either side."""
    mesh = Mesh()
    spring, top, stones = Y * 1.8, 4, 11
    for i in range(stones):
        a, b = (X.turned(Z, 180 * (i + j) / stones) for j in (0, 1))
        outer, depth = (2.1, 1.3) if i == stones // 2 else (1.95, 1.12 + i % 2 * 0.08)
        wedge = [a * 1.5, a * outer, b * outer, b * 1.5]
        wedge = [point + spring - Z * (depth / 2) for point in wedge]
        mesh.prism(m.DRESSED_STONE, wedge, Z * depth)
        a, b = (point * 1.7 + spring - Z * 0.5 for point in (a, b))
        mesh.prism(m.STONE, [a, Vec(a.x, top, a.z), Vec(b.x, top, b.z), b], Z)
    half = Mesh()
    half.box(m.STONE, Vec(2.05, -0.02, 0), Vec(0.7, top + 0.02, 1))
    half.box(m.STONE, Vec(2, -0.03, 0), Vec(1, 1.75, 1.25))
    half.box(m.DRESSED_STONE, Vec(2, 1.68, 0), Vec(1.14, 0.16, 1.4))
    half.box(m.STONE, Vec(3.45, -0.04, 0), Vec(2, 1.3, 0.6))
    half.box(m.DRESSED_STONE, Vec(3.47, 1.24, 0), Vec(2.1, 0.13, 0.76))
    for x in (0.95, 2.05):
        half.box(m.STONE, Vec(x, top + 0.1, 0), Vec(0.625, 0.4, 1))
        half.box(m.DRESSED_STONE, Vec(x, top + 0.48, 0), Vec(0.74, 0.1, 1.12))
    mesh.add(half)
    mesh.add(half, yaw=180)
    mesh.box(m.DRESSED_STONE, Y * (top - 0.03), Vec(5, 0.16, 1.22))
    mesh.box(m.IRON, Y * 3.05, Vec(0.04, 0.3, 0.04))
    mesh.add(lantern(), Y * 2.5)
    return mesh


def well() -> Mesh:
    """A well under a little roof."""
    mesh = Mesh()
    for material, inner, outer, foot, height in (
        (m.STONE, 0.62, 0.85, -0.02, 0.65),
        (m.DRESSED_STONE, 0.57, 0.93, 0.62, 0.13),
    ):
        a, b = ring(inner, 10, foot), ring(outer, 10, foot)
        for i in range(10):
            mesh.prism(material, [a[i - 1], b[i - 1], b[i], a[i]], Y * height)
    mesh.drum(m.WATER, Y * 0.1, (0.7, 0.7), 0.3, 10)
    for x in (-0.74, 0.74):
        mesh.box(m.TIMBER, Vec(x, 0.7, 0), Vec(0.14, 1.75, 0.14))
    mesh.beam(m.PLANKS, Vec(-0.95, 1.55, 0), Vec(1, 1.55, 0), 0.11, 0.11)
    mesh.box(m.IRON, Vec(1, 1.3, 0), Vec(0.05, 0.28, 0.05))
    mesh.box(m.HAY, Y * 1.1, Vec(0.04, 0.45, 0.04))
    mesh.drum(m.PLANKS, Y * 0.9, (0.13, 0.18), 0.26)
    mesh.add(roof(m.RED_TILES, Vec(1.1, 0.45, 1.5), 0.24), Y * 2, 90)
    return mesh


def barrel() -> Mesh:
    """A hooped barrel."""
    mesh = Mesh()
    mesh.drum(m.PLANKS, Y * -0.01, (0.3, 0.38), 0.44, 10)
    mesh.drum(m.PLANKS, Y * 0.43, (0.38, 0.3), 0.44, 10)
    mesh.drum(m.IRON, Y * 0.16, (0.345, 0.357), 0.06, 10)
    mesh.drum(m.IRON, Y * 0.64, (0.357, 0.345), 0.06, 10)
    return mesh


def stores() -> Mesh:
    """Two barrels and a crate."""
    mesh = Mesh()
    mesh.add(barrel(), X * -0.75)
    mesh.add(barrel(), Vec(0, 0, -0.15))
    crate = Mesh()
    crate.box(m.PLANKS, Y * -0.01, Vec(0.625, 0.6, 0.625))
    for corner in ring(0.42, 4, -0.02):
        crate.box(m.TIMBER, corner, Vec(0.1, 0.64, 0.1))
    mesh.add(crate, Vec(0.75, 0, 0.2), 20)
    return mesh


def stall() -> Mesh:
    """A fruit stall under a striped awning."""
    mesh = Mesh()
    mesh.box(m.PLANKS, Vec(0, -0.01, 0.4), Vec(2.5, 0.7, 0.75))
    mesh.box(m.TIMBER, Vec(0, 0.68, 0.42), Vec(2.7, 0.08, 0.95))
    for x in (-1.3, 1.3):
        for z, height in ((0.75, 2.22), (-0.75, 2.7)):
            mesh.box(m.TIMBER, Vec(x, -0.02, z), Vec(0.11, height, 0.11))
    for i in range(9):
        cloth, x = (m.WHITE if i % 2 else m.RED), (i - 4.5) / 3
        back, front = Vec(x, 2.75, -0.95), Vec(x, 2.1, 1.05)
        mesh.prism(cloth, [back, front, front + Y * 0.04, back + Y * 0.04], X * (1 / 3))
        hem = ((0, 0), (0, -3), (1.5, -4.5), (4.5, -4.5), (6, -3), (6, 0))
        mesh.prism(cloth, [front + Vec(a, b, 0) * (1 / 18) for a, b in hem], Z * 0.03)
    for i, fruit in enumerate((m.RED, m.YELLOW, m.GREEN)):
        tray = Vec((i - 1) * 0.82, 0.75, 0.48)
        mesh.box(m.PLANKS, tray, Vec(0.72, 0.14, 0.66))
        for j in range(9):
            spot = Vec(j % 3 - 1, 0.55 + 0.45 * chance(i, j), j // 3 - 1) * 0.2
            mesh.drum(fruit, tray + spot, (0.11, 0.07), 0.13, 5)
    return mesh


def bunting() -> Mesh:
    """Pennants between two poles that stand 9 m apart."""
    mesh = Mesh()
    line = [Vec(i / 2, 3.1 + 0.7 * (i / 9) ** 2, 0) for i in range(-9, 10)]
    colors = (m.RED, m.YELLOW, m.BLUE, m.WHITE)
    for i, (a, b) in enumerate(pairwise(line)):
        mesh.beam(m.TIMBER, a, b, 0.03, 0.04)
        inset = (b - a) * 0.12
        flag = [a + inset, b - inset, (a + b) * 0.5 + Vec(0, -0.45, 0.1)]
        mesh.prism(colors[i % 4], flag, Z * 0.015)
    for x in (-4.5, 4.5):
        mesh.drum(m.TIMBER, Vec(x, -0.02, 0), (0.09, 0.06), 3.95, 6)
        mesh.drum(m.BRASS, Vec(x, 3.9, 0), (0.11, 0), 0.22, 6)
    return mesh


def meshes() -> dict[str, Mesh]:
    """Build every prop."""
    makers = (lamp, arch, well, stores, stall, bunting)
    return {make.__name__: make() for make in makers}
