"""A seamless cookie: white sky with a few grey clouds."""

from canvas import encode_png
from noise import fractal
from vector import smoothstep

SIDE = 256


def png() -> bytes:
    """Encode the cookie as 8-bit grey."""

    def sunlight(x: int, y: int) -> int:
        density = fractal(x * 4 / SIDE, y * 4 / SIDE, 11, 5, period=4)
        return round(255 - 165 * smoothstep(0.55, 0.68, density))

    rows = [bytes(sunlight(x, y) for x in range(SIDE)) for y in range(SIDE)]
    return encode_png(SIDE, rows, 0)
