"""The village's tiling pixel textures."""

import palette as p
from canvas import Canvas
from mesh import Material
from noise import chance, smooth
from palette import Ramp, blend

STONE_TONES = p.ramp(0x77707A, 0xA9A095, 0xCBC1AC)


def _courses(name: str, tones: Ramp, width: int, height: int) -> Material:
    """Staggered blocks, each with a lit top edge and a tone of its own."""
    canvas = Canvas(width * 6, height * 8)
    for x, y in canvas.points():
        row, down = divmod(y, height)
        column, across = divmod((x + row * (width // 2)) % canvas.width, width)
        luck = chance(column, row, width)
        color = blend(tones.mid, tones.light if luck > 0.5 else tones.dark, luck % 0.5)
        if across == 0 or down == height - 1:
            color = blend(color, tones.dark, 0.85)
        elif down == 0 or chance(x, y) < 0.06:
            color = blend(color, tones.light, 0.6)
        canvas.put(x, y, color)
    return Material(name, texture=canvas)


def _tiles(name: str, tones: Ramp) -> Material:
    """Overlapping tiles with round ends."""
    canvas = Canvas(48, 48)
    shape = ("011111", "022222", "023332", "012321")
    for x, y in canvas.points():
        row = y // 4
        column, across = divmod((x + row * 3) % 48, 6)
        luck = chance(column, row, 3)
        body = blend(tones.mid, tones.light if luck > 0.5 else tones.dark, luck % 0.5)
        shades = (tones.dark, blend(body, tones.dark, 0.5), body)
        level = int(shape[y % 4][across])
        canvas.put(x, y, (*shades, blend(body, tones.light, 0.6))[level])
    return Material(name, texture=canvas)


def _grain(name: str, tones: Ramp, plank: int = 0) -> Material:
    """Upright grain, with a joint every `plank` pixels."""
    canvas = Canvas(32, 32)
    for x, y in canvas.points():
        luck = chance(x, (y + x * 5) % 32 // 6, 5)
        other = tones.dark if luck < 0.25 else tones.light if luck > 0.75 else tones.mid
        joint = plank and x % plank == 0
        canvas.put(x, y, tones.dark if joint else blend(tones.mid, other, 0.4))
    return Material(name, texture=canvas)


def _plaster(name: str, tones: Ramp) -> Material:
    canvas = Canvas(48, 48)
    for x, y in canvas.points():
        wear = smooth(x / 8, y / 6, 2, 2) * 0.4 + chance(x // 2, y) * 0.6
        other = tones.dark if wear < 0.25 else tones.light if wear > 0.7 else tones.mid
        canvas.put(x, y, blend(tones.mid, other, 0.4))
    return Material(name, texture=canvas)


def _blooms() -> Material:
    canvas = Canvas(16, 16)
    colors = (*p.GREEN, p.GREEN.mid, p.GREEN.dark, p.RED.mid, p.ROSE.mid, p.ROSE.light)
    for x, y in canvas.points():
        canvas.put(x, y, colors[int(chance(x, y, 9) * len(colors))])
    return Material("blooms", texture=canvas)


STONE = _courses("stone", STONE_TONES, 8, 5)
DRESSED_STONE = _plaster("dressed stone", p.ramp(0x8F8680, 0xC4B9A4, 0xE6DCC4))
BRICK = _courses("brick", p.ramp(0x74484A, 0xAE6A52, 0xD0946E), 4, 3)
RED_TILES = _tiles("red tiles", p.ramp(0x7C3436, 0xBF5A3C, 0xEB9058))
BLUE_TILES = _tiles("blue tiles", p.ramp(0x2F3F63, 0x4A6E96, 0x7FA6BF))
GREEN_TILES = _tiles("green tiles", p.ramp(0x28494C, 0x417F72, 0x7DB492))
PLASTER = _plaster("plaster", p.CREAM)
OCHRE = _plaster("ochre", p.ramp(0xCFA173, 0xF0CF96, 0xFCE8BC))
TIMBER = _grain("timber", p.LEATHER)
PLANKS = _grain("planks", p.WOOD, 4)
SHUTTER = _grain("shutter", p.TEAL, 2)
HAY = _grain("hay", p.STRAW)
BLOOMS = _blooms()
IRON = Material("iron", p.SLATE.dark)
BRASS = Material("brass", p.GOLD.mid)
WATER = Material("water", p.TEAL.dark)
PANE = Material("pane", p.rgb(0x60401C), emissive=p.rgb(0xFFBE5C))
FLAME = Material("flame", p.rgb(0x403018), emissive=p.rgb(0xFFDE8C))
RED, WHITE, YELLOW, BLUE, GREEN = (
    Material(name, tones.mid)
    for name, tones in (
        ("red", p.RED),
        ("white", p.CREAM),
        ("yellow", p.GOLD),
        ("blue", p.BLUE),
        ("green", p.GREEN),
    )
)
