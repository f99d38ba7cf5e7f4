"""The village's ground: a painted middle in a plain of tiling grass."""

import math
from itertools import pairwise

import palette as p
from canvas import Canvas
from mesh import PIXELS_PER_METER, Material, Mesh
from noise import chance, fractal, smooth
from palette import Color, blend, rgb
from vector import Vec, ring

TILE = 256
PAINTED, PLAIN = 24, 200  # Half widths in metres.
GRASS = [rgb(c) for c in (0x4F8545, 0x5F9648, 0x70A54C, 0x85B352, 0xA5C662)]
DIRT = p.ramp(0xA98458, 0xC9A56E, 0xDDBF88)
COBBLE = p.ramp(0xB3A28A, 0xCDBEA2, 0xDCCFB2)
SOIL = p.ramp(0x5E4233, 0x7A563C, 0x93704A)
WATER = p.ramp(0x357C9A, 0x4A9DB0, 0xA5DCD8)
# Each road's half width, and its points as x, z.
ROADS = (
    (1.2, ((0, 0), (0, -11), (2, -16), (1, -21))),
    (1.1, ((0, 2), (-0.4, 6), (0.8, 10), (-0.5, 15), (0, 21))),
    (0.9, ((4, 0.8), (9, 1.2), (14, 2.6), (21, 2))),
    (0.9, ((-4, 1), (-9, 1.8), (-14, 3.4), (-21, 3))),
    (0.6, ((4, -2), (6, -3.6), (6.1, -5.5))),
    (0.7, ((-3, -2), (-6, -4), (-6.4, -5.5))),
    (0.6, ((-9, 1.8), (-12, -2.6))),
)
# Ellipses: centre x, z, and the two radii.
SQUARE = (0, 0.1, 5.9, 4.2)
POND = (-7.6, 6.3, 2.5, 1.5)
GARDEN = (4.4, 4.4, 8.4, 7.2)  # Left, back, right, front.


def _grass() -> Canvas:
    canvas = Canvas(TILE, TILE)
    tones = {}
    for x, y in canvas.points():
        lush = fractal(x / 64, y / 64, 1, 3, 4) + 0.09 * chance(x, y // 2)
        tones[x, y] = 1 + (lush > 0.42) + (lush > 0.64)
        canvas.put(x, y, GRASS[tones[x, y]])
    for (x, y), tone in tones.items():
        luck = chance(x, y, 7)
        if luck < 0.014:
            ink = GRASS[tone + (1 if luck < 0.007 else -1)]
            canvas.stamp(x, y, ("a.a", "a.a", ".a."), {"a": ink})
        elif luck > 0.988 and smooth(x / 32, y / 32, 4, 8) > 0.68:
            petal = p.CREAM.light if luck > 0.993 else p.GOLD.light
            canvas.stamp(x, y, ("a", "b"), {"a": petal, "b": GRASS[0]})
    return canvas


def _outside(ellipse: tuple[float, float, float, float], x: float, z: float) -> float:
    """Return roughly how many metres a point is outside an ellipse."""
    cx, cz, rx, rz = ellipse
    return (math.hypot((x - cx) / rx, (z - cz) / rz) - 1) * rz


def _off_road(x: float, z: float) -> float:
    nearest = _outside(SQUARE, x, z) - 0.45
    for half_width, points in ROADS:
        for (ax, az), (bx, bz) in pairwise(points):
            dx, dz = bx - ax, bz - az
            t = min(1, max(0, ((x - ax) * dx + (z - az) * dz) / (dx * dx + dz * dz)))
            distance = math.hypot(x - ax - dx * t, z - az - dz * t)
            nearest = min(nearest, distance - half_width)
    return nearest


def _cobble(x: float, z: float) -> Color | None:
    """Setts laid in rings, which thin out toward the square's edge."""
    band, across = divmod(math.hypot(x, z - SQUARE[1]) / 0.4375, 1)
    count = 3 + round(band * 4.6)
    turn = math.atan2(x, z - SQUARE[1]) / math.tau + 0.5 + chance(int(band), 0)
    stone, along = divmod(turn % 1 * count, 1)
    luck = chance(int(band), int(stone), 3)
    angle = ((stone + 0.5) / count - 0.5 - chance(int(band), 0)) * math.tau
    radius = (band + 0.5) * 0.4375
    cx, cz = math.sin(angle) * radius, math.cos(angle) * radius + SQUARE[1]
    lane = abs(cx) - 0.7 if -10 < cz < 0 else 9
    if min(_outside(SQUARE, cx, cz), lane) > luck**2 * 1.1 - 0.35:
        return None
    if across < 0.15 or along < 0.11:
        mossy = smooth(x * 0.8, z * 0.8, 6) > 0.8
        return blend(COBBLE.dark, GRASS[2], 0.45) if mossy else COBBLE.dark
    shade = chance(int(band), int(stone), 8)
    color = blend(COBBLE.mid, COBBLE.light, round(shade * 3) / 3)
    return blend(color, p.GINGER.mid, 0.13) if band in (2, 6) else color


def _paint(x: float, z: float, i: int, j: int, grass: Color) -> Color:
    """Choose the colour of pixel i, j, which lies at x, z."""
    ragged = 0.5 * smooth(x * 1.3, z * 1.3, 2) + 0.16 * chance(i, j // 2) - 0.33
    shore = _outside(POND, x, z) + ragged * 0.5
    if shore < 0:
        ripple = chance(i // 5, j, 4) < 0.035 or shore > -0.07
        return WATER.light if ripple else WATER.mid if shore > -0.5 else WATER.dark
    if shore < 0.2:
        return SOIL.light if shore < 0.1 else DIRT.mid
    left, back, right, front = GARDEN
    if max(left - x, x - right, back - z, z - front) + ragged * 0.4 < 0:
        return SOIL[(0, 1, 2, 1)[(j + (chance(i // 2, j) < 0.2)) // 3 % 4]]
    away = _off_road(x, z) + ragged
    if away < 0.6 and (stone := _cobble(x, z)):
        return stone
    if away > 0:
        return GRASS[0] if away < 0.06 else grass
    grit = chance(i // 2, j, 5)
    if away > -0.1 or grit < 0.025:
        return DIRT.dark
    return DIRT.light if grit * 0.3 + smooth(x, z * 2, 3) > 0.85 else DIRT.mid


def ground() -> Mesh:
    """Build the ground, level at y = 0."""
    grass = _grass()
    side = 2 * PAINTED * PIXELS_PER_METER
    painted = Canvas(side, side)
    for i, j in painted.points():
        x, z = ((n + 0.5) / PIXELS_PER_METER - PAINTED for n in (i, j))
        painted.put(i, j, _paint(x, z, i, j, grass.pixels[i % TILE, j % TILE]))
    mesh = Mesh()
    corner = Vec(-PAINTED, 0, -PAINTED)
    inner, outer = (ring(half * math.sqrt(2), 4) for half in (PAINTED, PLAIN))
    mesh.polygon(Material("village", texture=painted), inner, corner)
    plain = Material("grass", texture=grass)
    for n in range(4):
        mesh.polygon(plain, [inner[n - 1], outer[n - 1], outer[n], inner[n]], corner)
    return mesh
