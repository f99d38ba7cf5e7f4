"""Character sheets: four directions across; standing, then four walk frames, down."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import palette as p
from canvas import Canvas, sheet
from palette import Color, Ramp

WIDTH, HEIGHT = 24, 32
VIEWS = ("down", "up", "left", "right")
# Each row's stride (which foot leads) and how far the body sinks.
STEPS = ((0, 0), (1, 1), (0, 0), (-1, 1), (0, 0))


@dataclass(frozen=True)
class Person:
    """Names of parts from people.txt, back to front, and their colours."""

    worn: str
    head: str
    held: str = ""
    limbs: bool = True
    skin: Ramp = p.SKIN
    hair: Ramp = p.GINGER
    clothes: Ramp = p.TEAL
    trim: Ramp = p.RED
    hat: Ramp = p.STRAW
    legs: Ramp = p.SLATE

    def inks(self) -> dict[str, Ramp | Color]:
        """Give each letter of people.txt its colour."""
        return {
            "s": self.skin.mid,
            "S": self.skin.dark,
            "e": p.INK,
            "r": p.blend(self.skin.mid, p.RED.light, 0.45),
            "h": self.hair,
            "+": self.hair.light,
            "c": self.clothes,
            "k": self.trim,
            "a": self.hat,
            "w": p.CREAM,
            "l": p.LEATHER,
            "o": p.WOOD,
            "m": p.STEEL,
            "g": p.GOLD,
            "i": p.GLOW,
        }


CAST = {
    "hero": Person("tunic pack", "face scarf short-hair", "staff"),
    "farmer": Person(
        "tunic",
        "face short-hair straw-hat",
        "pitchfork",
        skin=p.TAN,
        hair=p.LEATHER,
        clothes=p.GREEN,
        legs=p.BLUE,
    ),
    "baker": Person(
        "tunic apron",
        "face short-hair baker-hat",
        "basket",
        hair=p.LEATHER,
        clothes=p.RED,
        hat=p.CREAM,
    ),
    "wizard": Person(
        "dress",
        "face long-hair beard wizard-hat",
        "crook",
        hair=p.CREAM,
        clothes=p.PLUM,
        trim=p.GOLD,
        hat=p.PLUM,
    ),
    "maid": Person("dress apron", "face long-hair bow", hair=p.GOLD, clothes=p.BLUE),
    "florist": Person(
        "dress",
        "face long-hair straw-hat",
        "basket",
        skin=p.TAN,
        hair=p.SLATE,
        clothes=p.ROSE,
        trim=p.CREAM,
    ),
    "layer-body": Person(
        "tunic", "face short-hair", "spear", hair=p.WOOD, clothes=p.BLUE
    ),
    "layer-armor": Person("cuirass", "", limbs=False),
    "layer-hat": Person("", "helmet", limbs=False),
}

Part = tuple[int, int, list[str]]


@cache
def _parts() -> dict[tuple[str, str], Part]:
    parts = {}
    for block in Path(__file__).with_suffix(".txt").read_text().split("\n\n")[1:]:
        name, view, x, y, *rows = block.split()
        parts[name, view] = (int(x), int(y), rows)
    return parts


def _mirror(part: Part) -> Part:
    x, y, rows = part
    return (WIDTH - x - len(rows[0]), y, [row[::-1] for row in rows])


def _part(name: str, view: str) -> Part:
    if view == "right":
        return _mirror(_part(name, "left"))
    front = _parts()[name, "down"]
    return _parts().get((name, view), _mirror(front) if view == "up" else front)


def _held(name: str, view: str) -> Part:
    """In profile, things are carried ahead of the body."""
    if view in ("down", "up"):
        return _part(name, view)
    x, y, rows = _part(name, "down")
    return (x - 1, y, rows) if view == "right" else _mirror((x - 1, y, rows))


def _legs(view: str, stride: int) -> list[Part]:
    if view == "right":
        return [_mirror(part) for part in _legs("left", stride)]
    if view != "left":
        leg = ["ppp", "ppp", "ppp", "ooo", "lll", "lll"]
        return [(8, 25 - (stride > 0), leg), (13, 25 - (stride < 0), leg)]
    if stride == 0:
        return [(9, 25, [".pppP", ".pppP", ".pppP", ".oooO", "llllL", "llllL"])]
    ahead = ["...ppp", "..ppp.", "..ppp.", ".ooo..", "llll..", "llll.."]
    behind = ["ppp...", ".ppp..", "..ppoo", "...lll", "...lll", "..lll."]
    far, near = (6, 25, ahead), (12, 25, behind)
    if stride > 0:
        far, near = near, far
    return [(far[0], far[1], [row.upper() for row in far[2]]), near]


def _arms(view: str, stride: int, holding: bool) -> list[Part]:
    if view == "right":
        return [_mirror(part) for part in _arms("left", stride, holding)]
    if view == "up":
        return [_mirror(part) for part in _arms("down", stride, holding)]
    if view == "left":
        reach = ["......cc", ".....ccc", "...ccccC", "wccccCC.", "wCCCC..."]
        swings = {
            0: (11, 17, ["ccC", "ccC", "ccC", "ccC", "www", "ssS", "SS."]),
            1: (11, 17, ["ccC..", "cccC.", ".cccC", "..www", "..ssS", "...SS"]),
            -1: (8, 17, ["...ccC", "..cccC", ".cccC.", "wwwC..", "ssS...", "SS...."]),
        }
        return [(6, 17, reach) if holding else swings[stride]]

    def hanging(swing: int) -> Part:
        return (6, 17, [".c", *["cC"] * (3 + swing), "ww", "ss", "SS"])

    bent = (16, 17, ["c..", "cc.", "ccc", "Ccw", ".Cw"])
    return [hanging(stride), bent if holding else _mirror(hanging(-stride))]


def _frame(person: Person, view: str, stride: int, sink: int) -> Canvas:
    canvas = Canvas(WIDTH, HEIGHT)
    inks = person.inks() | {"p": person.legs}

    def draw(parts: list[Part], down: int) -> None:
        for x, y, rows in parts:
            canvas.stamp(x, y + down, rows, inks)

    def named(names: str) -> list[Part]:
        # A beard is hidden from behind.
        shown = [name for name in names.split() if (name, view) != ("beard", "up")]
        return [_part(name, view) for name in shown]

    if person.limbs:
        draw(_legs(view, stride), 0)
    draw(named(person.worn), sink)
    if person.limbs:
        draw(_arms(view, stride, bool(person.held)), sink)
    draw(named(person.head), sink)
    if person.held:
        draw([_held(person.held, view)], 0)
    return canvas.outlined()


def sheets() -> dict[str, Canvas]:
    """Draw everyone."""
    return {
        name: sheet([_frame(person, v, *step) for step in STEPS for v in VIEWS], 4)
        for name, person in CAST.items()
    }
