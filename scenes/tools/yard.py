"""The yard's walls and buildings, and the hills around it."""

import math
from itertools import pairwise
from random import Random

import landscape
import materials as m
from gltf import Model, still
from mesh import Material, Mesh
from noise import chance, fractal
from props import barrel
from vector import Vec, X, Y, Z, smoothstep

SPOKES, RINGS = 96, 26
# Left and right along a wall, then bottom and top.
Opening = tuple[float, float, float, float]


def _sheet(mesh: Mesh, material: Material, corner: Vec, right: Vec, up: Vec) -> None:
    """Add a face that has no back."""
    mesh.polygon(material, [corner, corner + right, corner + right + up, corner + up])


def _thin_wall(length: float, height: float, openings: list[Opening]) -> Mesh:
    """Plaster over a stone footing, along +X from the origin, seen only from +Z."""
    mesh = Mesh()
    edges = [0, *(x for left, right, _, _ in openings for x in (left, right)), length]
    panels = [(a, b, 0.0, height) for a, b in zip(edges[::2], edges[1::2], strict=True)]
    for left, right, bottom, top in openings:
        panels += [(left, right, 0, bottom), (left, right, top, height)]
    for left, right, bottom, top in panels:
        across = X * (right - left)
        if top > bottom:
            _sheet(mesh, m.OCHRE, Vec(left, bottom, 0), across, Y * (top - bottom))
        if bottom == 0 and top > 0:
            foot = Vec((left + right) / 2, -0.02, 0)
            mesh.box(m.STONE, foot, Vec(right - left, 0.33, 0.25))
    return mesh


def _rampart(length: float) -> Mesh:
    """A wall with battlements, along +X from the origin."""
    mesh = Mesh()
    mesh.box(m.STONE, Vec(length / 2, -0.02, 0), Vec(length, 2.52, 0.75))
    mesh.box(m.DRESSED_STONE, Vec(length / 2, 2.48, 0), Vec(length, 0.14, 0.9))
    for i in range(int(length / 1.25)):
        mesh.box(m.STONE, Vec(0.625 + 1.25 * i, 2.6, 0), Vec(0.625, 0.44, 0.75))
    return mesh


def _tower() -> Mesh:
    mesh = Mesh()
    mesh.drum(m.STONE, Y * -0.02, (1.3, 1.2), 4.4)
    mesh.drum(m.DRESSED_STONE, Y * 4.3, (1.25, 1.45), 0.25)
    mesh.drum(m.BLUE_TILES, Y * 4.54, (1.65, 0), 2.2)
    mesh.box(m.PANE, Vec(0, 3.1, 1.12), Vec(0.25, 0.6, 0.1))
    return mesh


def ramparts() -> Mesh:
    """Three sides of a yard that is 22 m wide. The back has a gap for the arch."""
    half = Mesh()
    half.add(_rampart(8), Vec(2.38, 0, -7))
    half.add(_rampart(14), Vec(11, 0, -6), -90)
    half.add(_tower(), Vec(11.2, 0, -7.2))
    mesh = Mesh()
    mesh.add(half)
    mesh.add(half.mirrored())
    return mesh


def hall() -> Mesh:
    """A room of 5.5 x 5 m whose walls and ceiling face inward, so a camera sees in."""
    width, height, depth = 5.5, 3.1, 5.0
    mesh = Mesh()
    back_left = Vec(-width / 2, 0, -depth / 2)
    windows: list[Opening] = [(0.9, 2.1, 1.1, 2.5), (3.2, 4.4, 1.1, 2.5)]
    door: list[Opening] = [(0.7, 2.1, 0, 2.3)]
    for length, openings, corner, yaw in (
        (width, [], back_left, 0),
        (depth, windows, back_left + X * width, -90),
        (width, windows, -back_left, 180),
        (depth, door, back_left + Z * depth, 90),
    ):
        wall = _thin_wall(length, height, openings)
        wall.box(m.TIMBER, Y * -0.02, Vec(0.26, height + 0.1, 0.26))
        wall.box(m.TIMBER, Vec(length / 2, height - 0.1, 0), Vec(length, 0.16, 0.18))
        # Only the far walls are framed, since the near ones aren't seen.
        for left, right, bottom, top in openings if yaw == -90 else []:
            middle = (left + right) / 2
            for x in (left, middle, right):
                wall.box(m.TIMBER, Vec(x, bottom, 0), Vec(0.09, top - bottom, 0.1))
            for y in (bottom - 0.06, top - 0.04):
                wall.box(m.TIMBER, Vec(middle, y, 0), Vec(right - left + 0.2, 0.1, 0.2))
        for x in (1.6, 3.9) if yaw == 0 else ():
            wall.box(m.TIMBER, Vec(x, 0.3, 0), Vec(0.15, height - 0.38, 0.1))
        mesh.add(wall, corner, yaw)
    _sheet(mesh, m.TIMBER, back_left + Y * height, X * width, Z * depth)
    mesh.box(m.PLANKS, Y * -0.02, Vec(width, 0.04, depth))
    mesh.box(m.PLANKS, Vec(0.7, 0.66, -0.2), Vec(1.9, 0.1, 0.9))
    for x in (0, 1.4):
        mesh.box(m.TIMBER, Vec(x, 0, -0.2), Vec(0.14, 0.67, 0.6))
    mesh.drum(m.BRASS, Vec(0.3, 0.75, -0.2), (0.12, 0.07), 0.3, 6)
    mesh.drum(m.WHITE, Vec(1.1, 0.75, -0.1), (0.14, 0.24), 0.1)
    mesh.box(m.RED, Vec(-1.9, 1.2, -2.46), Vec(0.7, 1.4, 0.04))
    mesh.drum(m.YELLOW, Vec(-1.9, 1.75, -2.5), (0.2, 0.2), 0.3, 4)
    mesh.add(barrel(), Vec(2.15, 0.02, -1.9))
    return mesh


def shed() -> Mesh:
    """A lean-to of 5.5 x 3.5 m. Its roof and its end wall are single faces."""
    mesh = Mesh()
    _sheet(mesh, m.RED_TILES, Vec(-3.1, 2.62, 2.1), X * 6.2, Vec(0, 1.1, -3.9))
    mesh.box(m.TIMBER, Vec(0, 2.48, 2.08), Vec(6.3, 0.16, 0.1))
    mesh.box(m.TIMBER, Vec(0, 2.5, 1.7), Vec(5.8, 0.16, 0.18))
    mesh.box(m.TIMBER, Vec(0, 3.66, -1.8), Vec(6.3, 0.16, 0.16))
    for x in (-2.75, 0, 2.75):
        mesh.box(m.TIMBER, Vec(x, -0.02, 1.7), Vec(0.18, 2.54, 0.18))
        mesh.box(m.TIMBER, Vec(x, -0.02, -1.65), Vec(0.18, 3.6, 0.18))
    for x, lean in ((-2.75, 0.6), (0, -0.6), (0, 0.6), (2.75, -0.6)):
        mesh.beam(m.TIMBER, Vec(x, 1.9, 1.7), Vec(x + lean, 2.52, 1.7), 0.1, 0.1)
    for x in (-3.1, 3.1):
        mesh.beam(m.TIMBER, Vec(x, 2.6, 2.1), Vec(x, 3.7, -1.8), 0.12, 0.16)
    _sheet(mesh, m.PLANKS, Vec(-2.75, 0, 1.7), Z * -3.35, Y * 2.6)
    for x, y, z in ((-2, 0, -1), (-0.9, 0, -1.1), (-1.5, 0.6, -1.05), (-2, 0, 0.1)):
        mesh.box(m.HAY, Vec(x, y - 0.01, z), Vec(1, 0.62, 0.75))
    return mesh


def _height(x: float, z: float) -> float:
    far = math.hypot(x, z)
    downs = fractal(x / 46, z / 46, 11, 2) ** 2 * 17 * smoothstep(38, 120, far)
    crest = 1 - abs(2 * fractal(x / 210, z / 260, 5, 3) - 1)
    peaks = (8 + 62 * crest**3) * smoothstep(210, 560, far)
    return (downs + peaks) * (1 - smoothstep(640, 760, far)) - 0.6


def _hillside(band: int, spoke: int) -> Vec:
    spoke %= SPOKES
    share = (band + 0.5 * chance(band, spoke)) / RINGS
    turn = (spoke + 0.6 * chance(band, spoke, 1)) * 360 / SPOKES
    point = (Z * (36 * 21**share)).turned(Y, turn)
    return point + Y * _height(point.x, point.z)


def hills() -> Model:
    """Wooded downs that rise out of a plain at y = 0, and peaks at 600 m."""
    quarters: dict[str, Mesh] = {}
    random = Random(7)
    rows = [[_hillside(j, i) for i in range(SPOKES + 1)] for j in range(RINGS + 1)]
    for inner, outer in pairwise(rows):
        for (a, d), (b, c) in zip(pairwise(inner), pairwise(outer), strict=True):
            name = f"{'east' if a.x > 0 else 'west'} {'south' if a.z > 0 else 'north'}"
            mesh = quarters.setdefault(name, Mesh())
            for triangle in ((a, b, c), (a, c, d)):
                top, luck = max(point.y for point in triangle), random.random()
                cover = landscape.MEADOW[int(luck * 1.5 + (top > 5) * 1.4)]
                if top > 30 + 12 * luck:
                    cover = landscape.SNOW if top > 62 else landscape.ROCK[luck > 0.5]
                mesh.polygon(cover, triangle)
            is_wooded = fractal(a.x / 30, a.z / 30, 2, 2) > 0.55
            if is_wooded and 70 < a.length() < 300 and a.z < -abs(a.x):
                for foot in (a, (a + c) * 0.5, (a + b + c) * (1 / 3)):
                    needles = random.choice(landscape.NEEDLES)
                    height = random.uniform(3, 5)
                    mesh.drum(needles, foot - Y * 0.3, (height * 0.3, 0), height, 5)
    model = Model(normals=False)
    for name, mesh in quarters.items():
        model.node(name, mesh)
    return model


def models() -> dict[str, Model]:
    """Build them all."""
    makers = (ramparts, hall, shed)
    buildings = {make.__name__: still(make.__name__, make()) for make in makers}
    return buildings | {"hills": hills()}
