"""A campfire, a torch, and a lantern to carry."""

import math

import palette as p
from canvas import Canvas, Inks, sheet

FRAMES = 6
# From the rim of a flame to its heart.
HEAT = ((214, 62, 32), (255, 132, 36), (255, 204, 84), (255, 246, 196))
# Each tongue's middle, half-width and height, in pixels, and its place in the flicker.
TONGUES = ((12.0, 5.5, 19.0, 0.0), (8.0, 3.0, 11.0, 2.1), (16.0, 3.0, 13.0, 4.0))
EMBERS = 22


def heat(x: int, y: int, phase: float) -> float:
    """How far within the flames a pixel is: 0 at their rim, and 1 at their heart."""
    best = 0.0
    for middle, half_width, height, start in TONGUES:
        up = (EMBERS - y) / (height * (0.88 + 0.12 * math.sin(phase + start)))
        sway = 1.8 * up * math.sin(phase + start - 4.5 * up)
        if 0 <= up < 1:
            width = half_width * (1 - up**1.6) * min(1, 0.7 + 2 * up)
            inward = 1 - abs(x + 0.5 - middle - sway) / width
            best = max(best, inward * (1.15 - up) * half_width / TONGUES[0][1])
    return best


def campfire(frame: int) -> Canvas:
    """Flames on crossed logs, in a ring of stones."""
    canvas = Canvas(24, 28)
    logs = [
        "ww............ww",
        ".wwww......wwww.",
        "...wwwwwwwwww...",
        ".wwww.wwww.wwww.",
    ]
    canvas.stamp(4, 21, logs, {"w": p.LEATHER})
    for x, y in ((1, 24), (19, 24), (5, 25), (10, 25), (15, 25)):
        canvas.stamp(x, y, [".ss.", "ssss", "ssss"], {"s": p.STEEL})
    for x in range(24):
        for y in range(EMBERS + 1):
            own = heat(x, y, math.tau * frame / FRAMES)
            if own > 0:
                canvas.put(x, y, HEAT[min(int(own * 5), len(HEAT) - 1)])
    canvas.put(7 + frame * 7 % 11, 6 - frame % 3 * 2, HEAT[2])
    return canvas


def torch(frame: int) -> Canvas:
    """The campfire's flames at half their size, on a stick."""
    canvas = Canvas(12, 20)
    canvas.stamp(4, 11, ["iiii", *[".ww."] * 8], {"i": p.SLATE, "w": p.WOOD})
    for x, y in canvas.points():
        own = heat(round(2.6 * x - 2.8), 2 * y + 1, math.tau * frame / FRAMES)
        if own > 0:
            canvas.put(x, y, HEAT[min(int(own * 6), len(HEAT) - 1)])
    return canvas


def lantern() -> Canvas:
    """It hangs by its handle."""
    canvas = Canvas(7, 9)
    inks: Inks = {"i": p.LEATHER.dark, "g": HEAT[2], "f": HEAT[3]}
    rows = ["..iii..", "..i.i..", ".iiiii.", ".ggggg.", *[".gfffg."] * 3]
    canvas.stamp(0, 0, [*rows, ".ggggg.", ".iiiii."], inks)
    return canvas


def sheets() -> dict[str, Canvas]:
    """Draw them all."""
    flames = {
        draw.__name__: sheet([draw(frame) for frame in range(FRAMES)], FRAMES)
        for draw in (campfire, torch)
    }
    return flames | {"lantern": lantern()}
