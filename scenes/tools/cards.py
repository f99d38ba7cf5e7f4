"""Sprites that stand fixed or lie flat."""

import palette as p
from canvas import Canvas, Inks


def fence() -> Canvas:
    """Two metres of picket fence, which tiles sideways."""
    canvas = Canvas(32, 18)
    for y in (6, 12):
        canvas.rect(0, y, 32, 1, p.WOOD.mid)
        canvas.rect(0, y + 1, 32, 1, p.WOOD.dark)
    for index, top in enumerate((1, 2, 1, 2)):
        x = 2 + index * 8
        canvas.stamp(x, top, [".aa.", *["aaaa"] * (17 - top)], {"a": p.WOOD})
        canvas.rect(x + 1 + index % 2, 9 + index % 3, 1, 2, p.WOOD.dark)
        canvas.put(x + 2, 6, p.LEATHER.dark)
    return canvas.outlined()


def sign() -> Canvas:
    """A signpost with an arrow to either side."""
    canvas = Canvas(24, 28)
    canvas.block(10, 1, 4, 27, p.LEATHER)
    board = p.Ramp(p.WOOD.mid, p.WOOD.light, p.STRAW.mid)
    inks: Inks = {"a": board, "t": p.LEATHER.mid}
    arrow = [
        "aaaaaaaaaaaaaaaa...",
        "aaaaaaaaaaaaaaaaa..",
        "aatatttattatttaaaa.",
        "aattatatatatataaaaa",
        "aaaaaaaaaaaaaaaaaa.",
        "aaaaaaaaaaaaaaaaa..",
        "AAAAAAAAAAAAAAAA...",
    ]
    canvas.stamp(4, 3, arrow, inks)
    canvas.stamp(1, 12, [row[:5:-1] + row[:2] for row in arrow], inks)
    canvas.stamp(7, 25, ["g.......g.", ".gg...g.g.", ".gggg.gggg"], {"g": p.GREEN})
    return canvas.outlined()


def rug() -> Canvas:
    """A gingham picnic blanket with a fringe."""
    canvas = Canvas(36, 26)
    checks = (p.CREAM.light, p.blend(p.CREAM.mid, p.RED.light, 0.6), p.RED.mid)
    canvas.rect(2, 0, 32, 26, p.RED.dark)
    for y in range(1, 25):
        for x in range(3, 33):
            canvas.put(x, y, checks[x // 3 % 2 + (y - 1) // 3 % 2])
        if y % 2:
            canvas.rect(0, y, 2, 1, p.CREAM.mid)
            canvas.rect(34, y, 2, 1, p.CREAM.mid)
    return canvas


def sheets() -> dict[str, Canvas]:
    """Draw every card."""
    return {"fence": fence(), "sign": sign(), "rug": rug()}
