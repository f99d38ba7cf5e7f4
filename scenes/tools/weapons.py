"""The knight's sword and shield, each built about the hand that holds it."""

import armory as a
from mesh import Mesh
from surface import ribbon, shell, stud, tube
from vector import Vec, X, Y, Z, lerp, sin


def sword() -> Mesh:
    """A longsword whose point is 1.13 m below the middle of its grip."""
    mesh = Mesh()
    wraps = range(13)
    grip = [Y * (i * 0.015 - 0.07) for i in wraps]
    tube(mesh, a.LEATHER, grip, [0.015 + 0.002 * (i % 2) for i in wraps])
    pommel = [Y * (0.105 + 0.011 * i) for i in range(6)]
    tube(mesh, a.GOLD, pommel, [0.012, 0.022, 0.028, 0.027, 0.019, 0.005], 12)
    guard = [Vec(i * 0.025, -0.075 - 0.0009 * i * i, 0) for i in range(-5, 6)]
    tube(
        mesh,
        a.GOLD,
        guard,
        [0.009 + 0.0011 * abs(abs(i) - 3) ** 2 for i in range(-5, 6)],
    )
    for side in (-1, 1):
        stud(mesh, a.ENAMEL, (Vec(0, -0.075, side * 0.016), Z * side), 0.012)
    blade = [
        [Vec(-w, y, 0), Vec(0, y, w * 0.22), Vec(w, y, 0), Vec(0, y, -w * 0.22)]
        for y, w in ((-0.08, 0.03), (-1.01, 0.019), (-1.13, 0))
    ]
    mesh.solid(a.STEEL, blade[0], blade[1])
    mesh.solid(a.STEEL, blade[1], blade[2])
    return mesh


def _board(x: float, y: float, lift: float = 0) -> tuple[Vec, Vec]:
    normal = Vec(x * 1.8, 0, 1).unit()
    return Vec(x, y, 0.085 - 0.9 * x * x) + normal * lift, normal


def _outline(across: float, up: float) -> tuple[float, float]:
    """Map -1..1 across and 0..1 up onto the shield's face."""
    half_width = 0.004 + 0.205 * sin(90 * min(1, up * 1.35)) ** 0.8
    return across * half_width, lerp(-0.4, 0.24 + 0.035 * (1 - abs(across)) ** 1.5, up)


def shield() -> Mesh:
    """A heater shield that faces +Z and bears a sun."""
    mesh = Mesh()
    ups = [(j / 12) ** 1.5 for j in range(13)]
    face = [[_board(*_outline(i / 4, up))[0] for i in range(-4, 5)] for up in ups]
    shell(mesh, a.ENAMEL, face, 0.014)
    for depth, rim in (
        (0.024, [_outline(-1, up) for up in ups]),
        (0.024, [_outline(1, up) for up in ups]),
        (0.028, [_outline(i / 4, 1) for i in range(-4, 5)]),
    ):
        ribbon(mesh, a.STEEL, [_board(*xy, depth - 0.018) for xy in rim], 0.024, depth)
        for xy in rim[2::2]:
            stud(mesh, a.GOLD, _board(*xy, depth - 0.018), 0.006)
    for i in range(16):
        reach = 0.115 if i % 2 else 0.16
        ray = [
            (Y * radius).turned(Z, i * 22.5 + turn)
            for radius, turn in ((0.06, -10), (reach, 0), (0.06, 10))
        ]
        base = [_board(point.x, point.y + 0.02, -0.002)[0] for point in ray]
        mesh.prism(a.GOLD, base, Z * 0.011)
    stud(mesh, a.GOLD, _board(0, 0.02, 0.004), 0.05)
    for x in (-0.06, 0.06):
        tube(mesh, a.LEATHER, [X * x, Vec(x, 0, 0.075)], [0.012] * 2, 6)
    tube(mesh, a.LEATHER, [X * -0.07, X * 0.07], [0.014] * 2, 6)
    return mesh
