"""A pixel-art image with binary alpha, and its PNG encoding."""

import struct
import zlib
from collections.abc import Iterator, Mapping, Sequence

from palette import INK, Color, Ramp, blend

Inks = Mapping[str, Ramp | Color]


def encode_png(width: int, rows: Sequence[bytes], color_type: int) -> bytes:
    """Encode rows of 8-bit samples; `color_type` is 0 for grey and 6 for RGBA."""

    def chunk(kind: bytes, data: bytes) -> bytes:
        check = struct.pack(">I", zlib.crc32(kind + data))
        return struct.pack(">I", len(data)) + kind + data + check

    header = struct.pack(">IIBBBBB", width, len(rows), 8, color_type, 0, 0, 0)
    data = zlib.compress(b"".join(b"\0" + row for row in rows), 9)
    chunks = chunk(b"IHDR", header) + chunk(b"IDAT", data) + chunk(b"IEND", b"")
    return b"\x89PNG\r\n\x1a\n" + chunks


class Canvas:
    """Pixels counted from the top left. Those never painted are transparent."""

    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self.pixels: dict[tuple[int, int], Color] = {}

    def points(self) -> Iterator[tuple[int, int]]:
        """Visit every position, row by row."""
        return ((x, y) for y in range(self.height) for x in range(self.width))

    def put(self, x: int, y: int, color: Color) -> None:
        """Paint one pixel, if it is inside."""
        if 0 <= x < self.width and 0 <= y < self.height:
            self.pixels[x, y] = color

    def rect(self, x: int, y: int, width: int, height: int, color: Color) -> None:
        """Fill a rectangle."""
        for row in range(y, y + height):
            for column in range(x, x + width):
                self.put(column, row, color)

    def block(self, x: int, y: int, width: int, height: int, tones: Ramp) -> None:
        """Fill a rectangle that is lit from the top left."""
        self.stamp(x, y, ["a" * width] * height, {"a": tones})

    def stamp(self, x: int, y: int, rows: Sequence[str], inks: Inks) -> None:
        """Paint rows of letters, where `.` is clear.

        A letter whose ink is a ramp is light along its top and left edges and dark
        along the others; its capital is always dark.
        """
        cells = {
            (i, j): letter
            for j, row in enumerate(rows)
            for i, letter in enumerate(row)
            if letter != "."
        }
        for (i, j), letter in cells.items():
            ink = inks.get(letter) or inks[letter.lower()]
            if isinstance(ink, Ramp):
                top, left, right, bottom = (
                    cells.get(side, ".").lower() not in (letter, "+")
                    for side in ((i, j - 1), (i - 1, j), (i + 1, j), (i, j + 1))
                )
                if letter.isupper() or (right and not left and not top):
                    ink = ink.dark
                elif bottom and not top:
                    ink = ink.mid if left else ink.dark
                else:
                    ink = ink.light if top or (left and not right) else ink.mid
            self.put(x + i, y + j, ink)

    def paste(self, other: "Canvas", x: int, y: int) -> None:
        """Paint another canvas over this one."""
        for (i, j), color in other.pixels.items():
            self.put(x + i, y + j, color)

    def outlined(self) -> "Canvas":
        """Return a copy with a dark line around the art, tinted by what it borders."""
        result = Canvas(self.width, self.height)
        for (x, y), color in sorted(self.pixels.items()):
            for side in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)):
                result.put(*side, blend(color, INK, 0.78))
        result.paste(self, 0, 0)
        return result

    def png(self) -> bytes:
        """Encode as RGBA."""
        rows = [
            b"".join(
                bytes((*self.pixels[x, y], 255)) if (x, y) in self.pixels else bytes(4)
                for x in range(self.width)
            )
            for y in range(self.height)
        ]
        return encode_png(self.width, rows, 6)


def sheet(cells: Sequence[Canvas], columns: int) -> Canvas:
    """Lay out equal cells along rows."""
    width, height = cells[0].width, cells[0].height
    result = Canvas(width * columns, height * -(-len(cells) // columns))
    for index, cell in enumerate(cells):
        result.paste(cell, index % columns * width, index // columns * height)
    return result
