"""The game's hero, seen from eight sides, with his gear and his foe.

Each frame is a picture of a figure that is made of balls.
"""

import json
import math
from collections.abc import Iterator
from typing import NamedTuple

import palette as p
from canvas import Canvas, sheet
from palette import Ramp
from vector import Vec, X, Y, Z, cos, sin

CELL = 40
FEET = 35
SIDES = (
    "down",
    "down-right",
    "right",
    "up-right",
    "up",
    "up-left",
    "left",
    "down-left",
)
LIGHT = Vec(-0.5, 0.75, 0.45).unit()
EYE = Ramp(p.INK, p.INK, p.INK)


class Ball(NamedTuple):
    """Measured in pixels from the feet, facing +Z."""

    middle: Vec
    radius: float
    tones: Ramp
    is_gear: bool = False


class Step(NamedTuple):
    """One frame: the stride, how far the body sinks, and the sword arm's degrees."""

    stride: float
    sink: float
    swing: float
    milliseconds: int


CLIPS = {
    "idle": [Step(0, 0, 15, 600), Step(0, 1, 15, 400)],
    "walk": [
        Step(stride, abs(stride), 15 - 25 * stride, 130) for stride in (1, 0, -1, 0)
    ],
    "attack": [Step(-0.5, 0, 150, 110), Step(1, 1, 55, 70), Step(1, 2, 10, 160)],
}


def _limb(
    start: Vec, end: Vec, radius: float, tones: Ramp, is_gear: bool = False
) -> Iterator[Ball]:
    count = math.ceil(2 * (end - start).length())
    for i in range(count + 1):
        yield Ball(start + (end - start) * (i / count), radius, tones, is_gear)


def _figure(step: Step) -> Iterator[Ball]:
    head, chest = Y * (21 - step.sink), Y * (13.5 - step.sink)
    yield Ball(head, 5.4, p.SKIN)
    yield Ball(head + Vec(0, 1.3, -1.3), 5.9, p.GINGER)
    yield Ball(head + Vec(-2, 3.6, 3), 2.5, p.GINGER)
    yield from _limb(chest, chest - Y * 4.5, 3.9, p.TEAL)
    yield Ball(chest + Y * 1.4, 3.9, p.RED)
    yield from _limb(chest + Vec(0, 1, -3), chest + Vec(0, -5, -4.5), 2.6, p.RED, True)
    for side in (-1, 1):
        yield from _limb(
            head + Vec(2.5 * side, -1.4, 4.3),
            head + Vec(2.5 * side, -0.4, 4.4),
            0.75,
            EYE,
        )
        foot = Vec(2.2 * side, 1.8, 3.4 * step.stride * side)
        yield from _limb(Vec(2 * side, 7 - step.sink, 0), foot, 1.7, p.SLATE)
        yield from _limb(foot, foot + Z * 1.2, 1.9, p.LEATHER)
        shoulder = chest + X * (4.2 * side)
        swing = step.swing if side < 0 else -25 * step.stride
        hand = shoulder + Vec(1.2 * side, -5 * cos(swing), 5 * sin(swing))
        yield from _limb(shoulder, hand, 1.5, p.TEAL)
        yield Ball(hand, 1.8, p.SKIN)
        if side < 0:
            blade = Vec(-0.25, sin(swing + 10), cos(swing + 10))
            yield Ball(hand + blade * 2, 1.6, p.GOLD, True)
            yield from _limb(hand + blade * 3, hand + blade * 11, 1, p.STEEL, True)
    yield from _limb(head + Vec(0, 6.5, -1), head + Vec(0, 9, -4), 1.4, p.RED, True)
    yield Ball(head + Vec(0, 3.4, -1), 4.9, p.STEEL, True)


def _picture(balls: list[Ball], yaw: float, of_gear: bool, size: int = CELL) -> Canvas:
    """Draw the body alone, or what shows of the gear over it."""
    nearest: dict[tuple[int, int], tuple[float, Vec, Ball]] = {}
    for ball in balls:
        if ball.is_gear and not of_gear:
            continue
        at = ball.middle.turned(Y, yaw).turned(X, 12)
        across, down, radius = size / 2 + at.x, size - (CELL - FEET) - at.y, ball.radius
        for y in range(int(down - radius), int(down + radius) + 1):
            for x in range(int(across - radius), int(across + radius) + 1):
                right, up = x + 0.5 - across, down - y - 0.5
                if (rise := radius**2 - right**2 - up**2) > 0:
                    normal = Vec(right, up, math.sqrt(rise))
                    if (x, y) not in nearest or at.z + normal.z > nearest[x, y][0]:
                        nearest[x, y] = (at.z + normal.z, normal.unit(), ball)
    canvas = Canvas(size, size)
    for (x, y), (_, normal, ball) in nearest.items():
        if ball.is_gear == of_gear:
            light = normal.dot(LIGHT)
            canvas.put(x, y, ball.tones[(light > -0.05) + (light > 0.72)])
    return canvas.outlined()


def _tagged(name: str, of_gear: bool) -> dict[str, bytes]:
    """A sheet and its list of frames and tags, as Aseprite exports them."""
    cells: list[Canvas] = []
    frames, tags = [], []
    columns = sum(len(steps) for steps in CLIPS.values())
    for row, side in enumerate(SIDES):
        for clip, steps in CLIPS.items():
            last = len(cells) + len(steps) - 1
            tags.append({"name": f"{clip}-{side}", "from": len(cells), "to": last})
            for step in steps:
                x, y = len(cells) % columns * CELL, row * CELL
                frame = {"x": x, "y": y, "w": CELL, "h": CELL}
                frames.append(
                    {
                        "filename": f"{name} {len(cells)}",
                        "frame": frame,
                        "duration": step.milliseconds,
                        "pivot": {"x": 0.5, "y": (FEET + 1) / CELL},
                    }
                )
                cells.append(_picture(list(_figure(step)), 45 * row, of_gear))
    atlas = {"frames": frames, "meta": {"image": f"{name}.png", "frameTags": tags}}
    return {
        f"{name}.png": sheet(cells, columns).png(),
        f"{name}.json": json.dumps(atlas, separators=(",", ":")).encode() + b"\n",
    }


def _slime(squash: float) -> Canvas:
    top = Y * (3.5 - squash)
    balls = [Ball(top, 5.5, p.PLUM)]
    balls += _limb(Vec(-2 - squash, 0, 0), Vec(2 + squash, 0, 0), 4.4, p.PLUM)
    balls += [Ball(top + Vec(2 * side, 0.5, 5), 0.9, EYE) for side in (-1, 1)]
    return _picture(balls, 0, False, 20)


def _stamped(rows: list[str]) -> Canvas:
    canvas = Canvas(len(rows[0]) + 2, len(rows) + 2)
    canvas.stamp(1, 1, rows, {"b": p.BLUE, "g": p.GOLD})
    return canvas.outlined()


def files() -> dict[str, bytes]:
    """Draw the sheets."""
    shield = [
        "ggggggg",
        *["gbbgbbg", "gbgggbg"],
        *["gbbgbbg"] * 2,
        ".gbbbg.",
        "..ggg..",
    ]
    mark = ["ggg"] * 5 + [".g.", "...", "ggg", "ggg"]
    return {
        **_tagged("adventurer", False),
        **_tagged("adventurer-gear", True),
        "slime.png": sheet([_slime(squash) for squash in (0, 1, 2, 1)], 4).png(),
        "shield.png": _stamped(shield).png(),
        "mark.png": _stamped(mark).png(),
    }
