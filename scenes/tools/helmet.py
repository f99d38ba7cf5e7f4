"""The knight's visored helmet, in metres above the ground."""

import math

import armory as a
from armory import plate, trim
from mesh import Mesh
from surface import Patch, capped, course, dome, loft, ribbon, spot, stud, tube
from vector import Vec, X, Y, Z, cos, sin

CROWN = dome(Vec(0, 1.735, 0), Vec(0.098, 0.112, 0.114))
JAW = loft(
    (1.575, 0.098, 0.108, 0.002),
    (1.605, 0.083, 0.094, 0.002),
    (1.66, 0.093, 0.108, 0.002),
    (1.735, 0.098, 0.114, 0),
)
VISOR = loft(
    (1.605, 0.088, 0.102, 0.004),
    (1.65, 0.099, 0.128, 0.004),
    (1.695, 0.105, 0.147, 0.004),
    (1.725, 0.106, 0.126, 0.002),
    (1.75, 0.106, 0.122, 0),
    (1.81, 0.083, 0.092, 0),
    keel=0.018,
)


def _visor(mesh: Mesh) -> None:
    def chin(angle: float) -> float:
        return 1.61 + 0.095 * math.pow(abs(angle) / 96, 2.6)

    def brow(angle: float) -> float:
        return 1.754 + 0.052 * math.pow(1 - abs(angle) / 96, 1.3)

    front = Patch(VISOR, -96, 96, 24)
    plate(mesh, front, (chin, 1.722), 8)
    plate(mesh, front, (1.738, brow), 3)
    trim(mesh, front, chin, 0.006)
    trim(mesh, front, brow, 0.006)
    trim(mesh, front, 1.74, 0.005)
    slit = Patch(VISOR, -80, 80, 16)
    plate(mesh, slit, (1.716, 1.745), 1, (-0.006, -0.006), a.DARK)
    nasal = course(VISOR, (0, 1.612), (0, 1.805), 0.003)
    ribbon(mesh, a.GOLD, [nasal(i / 14) for i in range(15)], 0.009, 0.009)
    for side in (-1, 1):
        stud(mesh, a.GOLD, (Vec(side * 0.106, 1.73, 0), X * side), 0.022)
        for i in range(4):
            angle = side * (15 + i * 11)
            breath = course(VISOR, (angle, 1.645 + i * 0.004), (angle, 1.685), 0.0015)
            ribbon(mesh, a.DARK, [breath(n / 3) for n in range(4)], 0.006, 0.004)


def _plume(mesh: Mesh) -> None:
    root = Vec(0, 1.85, -0.035)
    tube(mesh, a.GOLD, [root - Y * 0.02, root + Y * 0.025], [0.012, 0.02], 10)
    for i in range(13):
        fan, size = (i * 5 % 13 - 6) / 6, 0.019 + i * 0.0011
        point, spine = root + Y * 0.01, []
        for step in range(11):
            spine.append(point)
            heading = Y.turned(X, i * 4.2 - 26 - step * 16.5)
            point += heading * size + X * (fan * 0.012 * cos(step * 7))
        radii = [0.003 + 0.022 * sin(180 * (n / 10) ** 1.1) for n in range(11)]
        tube(mesh, a.PLUME, spine, radii, 6)


def helmet() -> Mesh:
    """Build the helmet with its comb and plume."""
    mesh = Mesh()
    jaw = Patch(JAW, steps=24)
    crown = Patch(CROWN, steps=24).grid(0.1, 0.97, 7)
    capped(mesh, a.STEEL, jaw.grid(1.577, 1.73, 6) + crown)
    trim(mesh, jaw, 1.578, 0.008)
    for angle in range(110, 251, 20):
        stud(mesh, a.GOLD, spot(JAW, angle, 1.72), 0.005)
    normals = [Z.turned(X, -turn) for turn in range(42, 180, 12)]
    comb = [(Y * 1.735 + normal * 0.124, normal) for normal in normals]
    ribbon(mesh, a.GOLD, comb, 0.008, 0.018)
    _visor(mesh)
    _plume(mesh)
    return mesh
