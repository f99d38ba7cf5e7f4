"""The colours that all the pixel art shares."""

from typing import NamedTuple

Color = tuple[int, int, int]


class Ramp(NamedTuple):
    """Three tones of one material: cool in the shade, warm in the light."""

    dark: Color
    mid: Color
    light: Color


def rgb(code: int) -> Color:
    """Unpack 0xrrggbb."""
    return (code >> 16, code >> 8 & 255, code & 255)


def ramp(dark: int, mid: int, light: int) -> Ramp:
    """Make a ramp of three 0xrrggbb codes."""
    return Ramp(rgb(dark), rgb(mid), rgb(light))


def blend(a: Color, b: Color, share: float) -> Color:
    """Move `share` of the way from `a` to `b`."""
    red, green, blue = (round(p + (q - p) * share) for p, q in zip(a, b, strict=True))
    return (red, green, blue)


INK = rgb(0x2B1D2E)
SKIN = ramp(0xDB9877, 0xF7C69C, 0xFFDFBA)
TAN = ramp(0x94573F, 0xBF7F56, 0xD99E6E)
BLUSH = ramp(0xD9786B, 0xEE9783, 0xF7B09A)
RED = ramp(0x9A2F40, 0xD6473F, 0xF47A55)
GINGER = ramp(0x96432D, 0xCC6A32, 0xF0A04B)
GOLD = ramp(0xB97D32, 0xE8B545, 0xFDE38A)
STRAW = ramp(0xB58C4C, 0xDEBC6C, 0xF5E0A0)
CREAM = ramp(0xC8B39E, 0xEFE2C6, 0xFFF8E6)
WOOD = ramp(0x6B4432, 0x9C6B42, 0xC6955A)
LEATHER = ramp(0x4A2F2E, 0x70452F, 0x96633D)
GREEN = ramp(0x35633F, 0x558F45, 0x8CBA55)
TEAL = ramp(0x23596A, 0x2F8A8A, 0x5DBBA5)
BLUE = ramp(0x323F7D, 0x4468B3, 0x6F9BDB)
PLUM = ramp(0x4D3370, 0x7A4E9E, 0xA97BC7)
ROSE = ramp(0xB0506F, 0xE47E98, 0xFAB3BB)
STEEL = ramp(0x66708F, 0xA0AEC4, 0xE2EAF0)
SLATE = ramp(0x34324A, 0x4D4C68, 0x6E7090)
GLOW = ramp(0x3FB4D0, 0x86E6EE, 0xEAFFFC)
