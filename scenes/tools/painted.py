"""Painted art, with soft edges and shading: a fox who walks, and a puff of smoke."""

import math
from collections.abc import Sequence

from canvas import encode_png
from noise import fractal
from palette import Color, blend
from vector import lerp, smoothstep

CELL = (256, 384)
STEPS = 4
SMOKE_SIDE = 128
INK_WIDTH = 2.6

INK = (58, 34, 40)
FUR = (226, 118, 52)
CREAM = (252, 236, 208)
CLOAK = (52, 132, 142)
SCARF = (244, 196, 84)
PAW = (96, 58, 52)
WOOD = (150, 106, 66)
SHADE = (84, 50, 104)
SHINE = (255, 246, 214)

# The centre and radius of a round brush.
Dab = tuple[float, float, float]


def _distance(x: float, y: float, dabs: Sequence[Dab]) -> float:
    """Measure to the edge of a stroke through the dabs; negative inside."""
    nearest = math.inf
    for (ax, ay, ar), (bx, by, br) in zip(dabs, dabs[1:] or dabs, strict=False):
        dx, dy = bx - ax, by - ay
        along = ((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy or 1)
        along = min(1, max(0, along))
        gap = math.hypot(x - ax - dx * along, y - ay - dy * along)
        nearest = min(nearest, gap - lerp(ar, br, along))
    return nearest


class Painting:
    """Pixels with straight alpha, counted from the top left."""

    def __init__(self) -> None:
        self.pixels: dict[tuple[int, int], tuple[Color, float]] = {}

    def _over(self, x: int, y: int, color: Color, alpha: float) -> None:
        below, cover = self.pixels.get((x, y), (color, 0))
        total = alpha + cover * (1 - alpha)
        self.pixels[x, y] = blend(below, color, alpha / total), total

    def stroke(self, color: Color, *dabs: Dab, inked: bool = True) -> None:
        """Paint a shape that is lit from the top left, with or without an ink line."""
        line = INK_WIDTH if inked else 0
        widest = max(radius for _, _, radius in dabs)
        reach, step = widest + line + 1, 0.35 * widest
        xs, ys = [dab[0] for dab in dabs], [dab[1] for dab in dabs]
        for y in range(int(min(ys) - reach), int(max(ys) + reach) + 1):
            for x in range(int(min(xs) - reach), int(max(xs) + reach) + 1):
                distance = _distance(x, y, dabs)
                alpha = min(1, line + 0.5 - distance)
                if alpha <= 0:
                    continue
                tone = color
                if inked:
                    dark = smoothstep(-step, step, _distance(x + step, y + step, dabs))
                    rim = smoothstep(-step, step, _distance(x - step, y - step, dabs))
                    grain = round(fractal(x / 7, y / 22, 5, 2), 1)
                    tone = blend(tone, SHADE, 0.4 * dark * (1 - rim) + 0.12 * grain)
                    tone = blend(tone, SHINE, 0.25 * rim * (1 - dark))
                    tone = blend(tone, INK, smoothstep(-0.7, 0.7, distance))
                self._over(x, y, tone, alpha)

    def row(self, y: int) -> bytes:
        """Encode one row of the cell as RGBA."""
        found = (self.pixels.get((x, y), (INK, 0)) for x in range(CELL[0]))
        return b"".join(bytes((*color, round(255 * alpha))) for color, alpha in found)


def _fox(phase: float) -> Painting:
    art = Painting()
    stride, lift = 22 * math.sin(phase), 5 * abs(math.sin(phase))

    def body(color: Color, *dabs: Dab, inked: bool = True) -> None:
        art.stroke(color, *((x, y + lift, r) for x, y, r in dabs), inked=inked)

    wag = 6 * math.cos(phase)
    body(FUR, (104, 296, 12), (62, 284, 26), (40 + wag, 236, 23))
    body(CREAM, (40 + wag, 232, 20), (42 + 2 * wag, 196, 4))
    for foot in (118 - stride, 140 + stride):
        art.stroke(PAW, (129, 300, 14), (foot, 368, 9), (foot + 13, 371, 8))
    art.stroke(WOOD, (206, 376, 3), (212, 150, 4), (226, 118, 4), (210, 98, 3))
    body(CLOAK, (130, 190, 30), (126, 274, 50))
    body(CLOAK, (146, 204, 15), (190, 232, 17))
    body(PAW, (206, 234, 11))
    body(SCARF, (106, 180, 10), (76, 200 + wag, 9), (62, 186 + wag, 3))
    body(SCARF, (104, 174, 14), (156, 176, 14))
    for root, tip in ((104, 88), (152, 162)):
        body(FUR, (root, 92, 23), (tip, 26, 3))
        body(PAW, (root, 86, 12), (lerp(root, tip, 0.75), 46, 2), inked=False)
    body(FUR, (116, 122, 46), (142, 124, 44))
    body(CREAM, (128, 146, 19), (162, 142, 20), (192, 136, 9))
    body(INK, (199, 131, 7), inked=False)
    for eye in (126, 164):
        body(INK, (eye, 106, 5.5), (eye, 114, 5.5), inked=False)
        body(CREAM, (eye - 1.5, 105, 2.2), inked=False)
    return art


def _smoke(x: int, y: int) -> bytes:
    billow = fractal(x / 26, y / 26, 3, 3)
    from_middle = math.hypot(x / SMOKE_SIDE - 0.5, y / SMOKE_SIDE - 0.5)
    alpha = 1 - smoothstep(0.1, 0.42, from_middle + 0.16 * (billow - 0.5))
    grey = round(190 + 65 * billow)
    return bytes((grey, grey, grey, round(230 * alpha)))


def pngs() -> dict[str, bytes]:
    """Encode each image, by name."""
    cells = [_fox(math.tau * step / STEPS) for step in range(STEPS)]
    fox = [b"".join(cell.row(y) for cell in cells) for y in range(CELL[1])]
    side = range(SMOKE_SIDE)
    smoke = [b"".join(_smoke(x, y) for x in side) for y in side]
    return {
        "fox": encode_png(STEPS * CELL[0], fox, 6),
        "smoke": encode_png(SMOKE_SIDE, smoke, 6),
    }
