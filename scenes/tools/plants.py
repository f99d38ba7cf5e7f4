"""Trees, bushes and flowers, lit from the top right."""

import math
from collections.abc import Sequence
from random import Random

import palette as p
from canvas import Canvas, sheet
from noise import chance
from palette import Color, Ramp, rgb
from vector import cos, lerp, sin

# Foliage has five tones, darkest first.
SUMMER = [rgb(c) for c in (0x24493F, 0x336B43, 0x4F9145, 0x80B84E, 0xBDDB6C)]
SPRING = [rgb(c) for c in (0x3C6340, 0x5C8A42, 0x8AB24A, 0xB9D35E, 0xE6EC8C)]
AUTUMN = [rgb(c) for c in (0x6E2F37, 0xA8432F, 0xD8702F, 0xF0A13C, 0xFCD46A)]
BLOSSOM = [rgb(c) for c in (0x84456C, 0xBB6488, 0xE690A8, 0xF8BCC4, 0xFFE6E2)]
NEEDLES = [rgb(c) for c in (0x1B3740, 0x245247, 0x33704F, 0x52935A, 0x86B86A)]
BIRCH_BARK = p.ramp(0x9A9094, 0xDDD5C6, 0xFAF4E4)
LEAVES = (
    (".aa.", "aaaa", ".aa."),
    ("aa.", "aaa", ".aa"),
    (".aa", "aaa", "aa."),
    ("aaa", ".a."),
)
# A mass of leaves: its centre and radius in pixels.
Clump = tuple[int, int, int]


def _tone(tones: Sequence[Color], light: float) -> Color:
    return tones[min(len(tones) - 1, max(0, int(light * len(tones))))]


def _limb(
    canvas: Canvas,
    start: tuple[float, float],
    end: tuple[float, float],
    widths: tuple[float, float],
    bark: Ramp,
) -> None:
    for step in range(81):
        t = step / 80
        x = lerp(start[0], end[0], t**0.8) + sin(t * 400) * 0.8
        y = round(lerp(start[1], end[1], t))
        width = lerp(*widths, t) + max(0, y - canvas.height + 6) ** 2 * 0.25
        left, right = round(x - width / 2), round(x + width / 2)
        for column in range(left, right):
            light = (column - left + 0.5) / (right - left)
            canvas.put(column, y, _tone(bark, light - 0.35 * chance(column, y // 4)))
        if bark is BIRCH_BARK and chance(0, y) < 0.22:
            canvas.rect(left + y % 2, y, max(1, right - left - 2), 1, p.SLATE.mid)


def _foliage(canvas: Canvas, clumps: Sequence[Clump], tones: Sequence[Color]) -> None:
    random = Random(len(clumps))
    for cx, cy, radius in clumps:
        for x, y in canvas.points():
            if math.hypot(x - cx, (y - cy) / 0.8) < radius * 0.9:
                canvas.put(x, y, tones[1])
        whole = 0.3 * (cx / canvas.width - 0.5) + 0.4 * (0.4 - cy / canvas.height)
        leaves = []
        for index in range(round(radius * radius * 0.85)):
            # The first leaves stick out around the rim.
            stray = index < radius * 1.3
            angle = index * 137.5 + cx
            reach = 1 + 1.6 / radius if stray else math.sqrt(random.random())
            dx, dy = cos(angle) * reach, sin(angle) * reach
            light = 0.47 + 0.16 * dx - 0.32 * dy + whole + random.uniform(-0.13, 0.13)
            leaves.append((cy + dy * radius * 0.8, cx + dx * radius, light))
        for row, column, light in sorted(leaves, reverse=True):
            leaf, x, y = random.choice(LEAVES), round(column) - 1, round(row) - 1
            canvas.stamp(x, y + 1, leaf, {"a": _tone(tones, light - 0.16)})
            canvas.stamp(x, y, leaf, {"a": _tone(tones, light)})


def _broadleaf(
    size: tuple[int, int],
    girth: int,
    crown: str,
    tones: Sequence[Color],
    bark: Ramp = p.LEATHER,
) -> Canvas:
    """`crown` lists clumps as `x,y,radius`, back to front."""
    canvas = Canvas(*size)
    clumps = [
        (int(x), int(y), int(radius))
        for x, y, radius in (clump.split(",") for clump in crown.split())
    ]
    middle, fork = size[0] / 2, size[1] * 0.7
    for x, y, _ in clumps:
        _limb(canvas, (middle, fork + 3), (x, y), (girth * 0.5, 1.5), bark)
    _limb(canvas, (middle, size[1]), (middle, fork - 6), (girth, girth * 0.7), bark)
    _foliage(canvas, clumps, tones)
    return canvas.outlined()


def pine() -> Canvas:
    """A conifer in drooping tiers."""
    canvas = Canvas(52, 100)
    _limb(canvas, (26, 100), (26, 30), (6, 3), p.LEATHER)
    for tier in range(7, -1, -1):
        top, spread, drop = 1 + tier * 9, 5.5 + tier * 2.6, 13 + tier * 1.2
        for x in range(52):
            across = (x - 25.5) / spread
            if abs(across) > 1:
                continue
            jag = (0, 2, 3, 1)[(abs(2 * x - 51) // 2 + tier) % 4] + 2 * chance(x, tier)
            first = top + drop * 0.8 * abs(across) ** 0.85
            last = top + drop + jag - 3 * across * across
            for y in range(round(first), round(last)):
                light = 0.02 + 0.62 * (y - top) / drop + 0.27 * across
                light += 0.22 * chance(x // 2, (y - abs(x - 26)) // 2) - 0.1
                canvas.put(x, y, _tone(NEEDLES, light))
            canvas.rect(x, round(last), 1, 2, NEEDLES[0])
    return canvas.outlined()


def bushes() -> Canvas:
    """Four bushes: plain, with berries, with roses and with blue flowers."""
    cells = []
    for index, bloom in enumerate((None, p.RED, p.ROSE, p.BLUE)):
        canvas = Canvas(32, 22)
        clumps = [(14 + index, 9, 6), (9, 15, 5), (22, 14, 5), (15, 17, 7)]
        _foliage(canvas, clumps, SPRING if index == 1 else SUMMER)
        for x, y in ((11, 5), (18, 7), (6, 12), (13, 11), (22, 13), (17, 16), (9, 17)):
            if bloom:
                rows = ("aa", "aA") if index == 1 else (".a.", "awa", ".A.")
                canvas.stamp(x, y, rows, {"a": bloom, "w": p.CREAM.light})
        cells.append(canvas.outlined())
    return sheet(cells, 4)


def flowers() -> Canvas:
    """Four clumps of flowers, then long grass, reeds, a sunflower and a pumpkin."""
    cells = [Canvas(16, 28) for _ in range(8)]
    for index, petals in enumerate((p.CREAM, p.RED, p.GOLD, p.PLUM)):
        inks = {"a": petals.light, "A": petals.mid, "o": p.GOLD.mid, "g": SUMMER[2]}
        for x, height in ((3, 6 + index % 2), (8, 10), (12, 7 - index % 2)):
            cells[index].rect(x, 28 - height, 1, height, SUMMER[2])
            cells[index].stamp(x - 1, 25, ("g..", ".gg"), inks)
            spike = (".a.", "aA.", ".aA", "aA.", ".A.")
            rows = spike if petals is p.PLUM else (".a.", "aoA", ".A.")
            cells[index].stamp(x - 1, 27 - height, rows, inks)
    for index, tall in ((4, 8), (5, 17)):
        for blade in range(5):
            height = round(tall * (0.55 + 0.45 * chance(blade, index)))
            for up in range(height):
                x = round(4 + blade * 2 + (blade - 2) * (up / height) ** 2 * 1.4)
                cells[index].put(x, 27 - up, _tone(SPRING, 0.25 + 0.6 * up / height))
                if index == 5 and blade % 2 == 0 and up > height - 5:
                    cells[index].put(x, 27 - up, p.WOOD.mid)
    paints = {"g": p.GREEN, "y": p.GOLD, "l": p.LEATHER, "o": p.GINGER}
    head = "..y.y.y.. .yyyyyyy. yyylllyyy .ylllllY. yylllllyy .yylllyY. .yyyyyyy."
    cells[6].rect(7, 9, 1, 19, p.GREEN.mid)
    cells[6].stamp(3, 2, [*head.split(), "..y.y.y.."], paints)
    cells[6].stamp(3, 14, ("ggg.", ".ggg", "", ".....ggg", ".....gg."), paints)
    cells[6].stamp(3, 21, ("gg..", ".ggg"), paints)
    gourd = ["....gg....", "..oogooo..", ".ooOooOoo.", *["ooOooooOoo"] * 3]
    cells[7].stamp(3, 20, [*gourd, ".ooOooOoo."], paints)
    return sheet([*cells[:6], cells[6].outlined(), cells[7].outlined()], 8)


def sheets() -> dict[str, Canvas]:
    """Draw every plant."""
    oak = "42,14,12 25,23,11 59,24,11 15,39,10 69,40,9 43,30,12 28,47,10 56,49,10"
    birch = "25,10,7 18,21,8 32,24,8 12,39,7 38,41,7 25,34,8 18,52,7 32,56,6"
    cherry = "38,12,10 22,19,10 55,20,10 11,33,7 65,34,7 39,26,9 25,37,8 51,39,8"
    maple = "34,12,9 23,23,10 45,24,10 13,39,8 55,40,8 35,35,11 23,50,8 46,52,7"
    return {
        "oak": _broadleaf((84, 80), 9, oak, SUMMER),
        "birch": _broadleaf((50, 82), 4, birch, SPRING, BIRCH_BARK),
        "cherry": _broadleaf((78, 66), 6, cherry, BLOSSOM),
        "maple": _broadleaf((68, 78), 6, maple, AUTUMN),
        "pine": pine(),
        "bushes": bushes(),
        "flowers": flowers(),
    }
