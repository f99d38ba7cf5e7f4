"""A terrace above a valley, with woods, a castle and mountains out to 3,000 m."""

import math
from itertools import pairwise
from random import Random

from gltf import Model
from mesh import Material, Mesh
from noise import chance, fractal
from palette import rgb
from vector import Vec, X, Y, Z, lerp, ring, sin, smoothstep


def _materials(name: str, *codes: int) -> list[Material]:
    return [Material(f"{name} {i}", rgb(code)) for i, code in enumerate(codes)]


MEADOW = _materials("meadow", 0x5F8C45, 0x729B49, 0x8BA850)
ROCK = _materials("rock", 0x74778A, 0x8B8890)
NEEDLES = _materials("needles", 0x2A5740, 0x3A6B42)
PAVING = _materials("paving", 0xB5A792, 0xBFB29B, 0xAA9E8C)
SNOW = Material("snow", rgb(0xF4F6FA))
LAKE = Material("lake", rgb(0x4F8FB8), roughness=0.3)
BARK = Material("bark", rgb(0x5A4030))
STONE = Material("stone", rgb(0xCFC3AC))
MORTAR = Material("mortar", rgb(0x6F665B))
ROOF = Material("roof", rgb(0xA84A3A))

CASTLE = Vec(16, -4, -600)
WATER_LEVEL = -44
SPOKES, RINGS = 124, 56


def _height(x: float, z: float) -> float:
    far = math.hypot(x, z)
    valley = -1.2 - 9 * smoothstep(6, 70, far) - 27 * smoothstep(30, 330, far)
    hills = (fractal(x / 190, z / 190, 3, 3) - 0.5) * 58 * smoothstep(20, 400, far)
    crest = 1 - abs(2 * fractal(x / 520, z / 700, 8, 3) - 1)
    mountains = (30 + 290 * crest**2.6) * smoothstep(1100, 2600, far)
    land = valley + hills + mountains * (1 - smoothstep(2700, 3000, far))
    land -= 30 * (1 - smoothstep(40, 170, math.hypot(x + 90, (z + 400) * 1.3)))
    crag = 1 - smoothstep(45, 150, math.hypot(x - CASTLE.x, z - CASTLE.z))
    return max(WATER_LEVEL, lerp(land, CASTLE.y, crag))


def _cover(a: Vec, b: Vec, c: Vec) -> Material:
    middle = (a + b + c) * (1 / 3)
    luck = chance(round(middle.x), round(middle.z))
    if middle.y < WATER_LEVEL + 0.01:
        return LAKE
    if middle.y > 125 + 45 * luck:
        return SNOW
    if middle.y > 25 + 45 * luck or (b - a).cross(c - a).unit().y < 0.8:
        return ROCK[luck > 0.5]
    lush = fractal(middle.x / 70, middle.z / 70, 5, 2) + 0.12 * luck
    return MEADOW[(lush > 0.45) + (lush > 0.65)]


def _terrain() -> list[tuple[Vec, Vec, Vec]]:
    """Rings of triangles that grow with distance."""

    def corner(band: int, spoke: int) -> Vec:
        spoke %= SPOKES
        share = (band + 0.5 * chance(band, spoke) * (band < RINGS)) / RINGS
        turn = (spoke + 0.6 * chance(band, spoke, 1)) * 360 / SPOKES
        turn += 38 * sin(turn)  # Finer toward -Z, where the camera looks.
        point = (Z * (4 + 2996 * math.pow(share, 2.2))).turned(Y, turn)
        return point + Y * _height(point.x, point.z)

    rows = [[corner(j, i) for i in range(SPOKES + 1)] for j in range(RINGS + 1)]
    return [
        triangle
        for inner, outer in pairwise(rows)
        for (a, d), (b, c) in zip(pairwise(inner), pairwise(outer), strict=True)
        for triangle in ((a, b, c), (a, c, d))
    ]


def _conifer(mesh: Mesh, foot: Vec, height: float, needles: Material) -> None:
    tiers, sides = (4, 6) if foot.length() < 130 else (2, 4)
    if tiers > 2:
        mesh.drum(BARK, foot - Y, (height * 0.03, height * 0.02), height * 0.3 + 1, 5)
    for tier in range(tiers):
        share = tier / (tiers + 1)
        base = foot + Y * (height * (share * 0.86 + (0.14 if tiers > 2 else 0)))
        cone = Mesh()
        rise = height * 1.72 / (tiers + 1)
        cone.drum(needles, Vec(), (height * 0.24 * (1 - share), 0), rise, sides)
        mesh.add(cone, base, foot.x * 50 + tier * 25)


def _castle() -> Mesh:
    mesh = Mesh()

    def tower(foot: Vec, radius: float, height: float) -> None:
        mesh.drum(STONE, foot - Y * 10, (radius * 1.1, radius), height + 10)
        mesh.drum(STONE, foot + Y * (height - 2), (radius, radius * 1.25), 2.5)
        mesh.drum(ROOF, foot + Y * (height + 0.4), (radius * 1.4, 0), radius * 3.2)

    for a, b in pairwise([*(corners := ring(36, 6)), corners[0]]):
        tower(a, 4.2, 18)
        inward = (a + b).unit() * -2.5
        wall = [point - Y * 10 for point in (a, b, b + inward, a + inward)]
        mesh.prism(STONE, wall, Y * 21)
        for i in range(2, 9):
            mesh.box(STONE, a + (b - a) * (i / 10) + Y * 10.5, Vec(1.8, 2.2, 1.8))
    mesh.box(STONE, Y * -2, Vec(30, 28, 16))
    gable = [Vec(-15.5, 25.8, -9), Vec(-15.5, 25.8, 9), Vec(-15.5, 36, 0)]
    mesh.prism(ROOF, gable, X * 31)
    for x in range(-10, 11, 5):
        mesh.box(MORTAR, Vec(x, 18, 8), Vec(1.4, 3.6, 0.4))
    for x, z, radius, height in ((-15, 7, 4, 36), (15, 7, 3.5, 32), (5, -6, 5, 50)):
        tower(Vec(x, 0, z), radius, height)
    return mesh


def _terrace() -> dict[str, Mesh]:
    """Flagstones whose tops are at y = 0, and a parapet on three sides."""
    mesh = Mesh()
    meshes = {"terrace": mesh}
    mesh.box(MORTAR, Y * -4, Vec(12.4, 3.985, 9.4))
    for row in range(12):
        joints = [-6, *(i - 5.5 + row % 2 * 0.5 for i in range(12 - row % 2)), 6]
        for column, (left, right) in enumerate(pairwise(joints)):
            foot = Vec((left + right) / 2, -0.05, (row - 5.5) * 0.75)
            stone = PAVING[int(chance(row, column) * 3)]
            mesh.box(stone, foot, Vec(right - left - 0.02, 0.05, 0.73))
    for length, middle, yaw in ((12, Z * -4.4, 0), (9, X * 6, 90), (9, X * -6, 90)):
        rail = Mesh()
        rail.box(STONE, Y * -0.03, Vec(length - 0.4, 0.14, 0.3))
        rail.box(STONE, Y * 0.6, Vec(length - 0.4, 0.09, 0.28))
        for i in range(1, length * 3):
            foot = Vec(i / 3 - length / 2, 0.1, 0)
            if i % 9:
                rail.drum(STONE, foot, (0.045, 0.085), 0.15, 6)
                rail.drum(STONE, foot + Y * 0.15, (0.085, 0.04), 0.36, 6)
            else:
                rail.box(STONE, foot - Y * 0.14, Vec(0.36, 0.82, 0.36))
                rail.drum(STONE, foot + Y * 0.67, (0.32, 0.1), 0.1, 4)
        meshes.setdefault(f"parapet {len(meshes)}", Mesh()).add(rail, middle, yaw)
    for x, z in ((-6, -4.4), (6, -4.4), (-6, 4.4), (6, 4.4)):
        mesh.box(STONE, Vec(x, -0.04, z), Vec(0.46, 0.95, 0.46))
    return meshes


def _zone(point: Vec) -> str:
    """Name the tile that holds a point. Tiles, for culling, triple in size outward."""
    size = 30
    while max(abs(point.x), abs(point.z)) > 1.5 * size:
        size *= 3
    return f"{size} m {round(point.x / size)} {round(point.z / size)}"


def model() -> Model:
    """Build the landscape."""
    meshes = _terrace() | {"castle": Mesh()}
    meshes["castle"].add(_castle(), CASTLE, 12)
    random = Random(4)
    for a, b, c in _terrain():
        cover, middle = _cover(a, b, c), (a + b + c) * (1 / 3)
        meshes.setdefault(f"land {_zone(middle)}", Mesh()).polygon(cover, (a, b, c))
        far = middle.length()
        if (
            cover not in MEADOW
            or not 60 < far < 1100
            or (middle - CASTLE).length() < 70
        ):
            continue
        wooded = fractal(middle.x / 90, middle.z / 90, 21, 2) > 0.53
        # The woods are thickest where the camera looks.
        ahead = middle.z < -1.6 * abs(middle.x)
        density = (
            min(2.2, far / 260) * (0.75 if ahead else 0.07) * (1 if wooded else 0.1)
        )
        for _ in range(int(density + random.random())):
            u, v = sorted((random.random(), random.random()))
            foot = a * u + b * (v - u) + c * (1 - v)
            woods = meshes.setdefault(f"woods {_zone(foot)}", Mesh())
            height = random.uniform(6, 10) * (1 + min(far, 600) / 700)
            _conifer(woods, foot, height, random.choice(NEEDLES))
    landscape = Model(normals=False)
    for name, mesh in meshes.items():
        landscape.node(name, mesh)
    return landscape
