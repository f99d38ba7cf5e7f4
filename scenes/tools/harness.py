"""The knight's armour from the neck down, in metres above the ground.

Arms and legs are the left ones, built upright about x = 0.
"""

from collections.abc import Callable
from itertools import pairwise

import armory as a
from armory import STAND, plate, strap, trim
from mesh import Mesh
from surface import Form, Patch, capped, course, dome, loft, shell, spot, stud, tube
from vector import Vec, X, Y, Z, cos, lerp, sin

TORSO = loft(
    (1.07, 0.150, 0.116, 0),
    (1.13, 0.151, 0.118, 0.002),
    (1.24, 0.178, 0.143, 0.010),
    (1.35, 0.196, 0.155, 0.012),
    (1.44, 0.192, 0.136, 0.004),
    (1.50, 0.160, 0.104, -0.004),
    (1.545, 0.078, 0.070, -0.006),
    keel=0.014,
)
SKIRT = loft(
    (0.66, 0.232, 0.176, 0),
    (0.82, 0.218, 0.165, 0),
    (0.96, 0.194, 0.149, 0),
    (1.11, 0.149, 0.117, 0),
)


def _point(
    y: float, rise: float, spread: float, middle: float = 0
) -> Callable[[float], float]:
    """An edge at `y` that comes to a cusp `rise` higher at the angle `middle`."""
    return lambda angle: y + rise * max(0, 1 - abs(angle - middle) / spread) ** 1.7


def _belt(mesh: Mesh, form: Form, y: float, lift: float, buckle: float) -> None:
    strap(mesh, course(form, (-180, y), (180, y), lift), 0.02, 14, buckle)


def cuirass() -> Mesh:
    """Breastplate, plackart and gorget, under crossed straps."""
    mesh = Mesh()
    body = Patch(TORSO, steps=36)
    capped(mesh, a.STEEL, body.grid(1.08, 1.545, 14))
    plackart = _point(1.165, 0.105, 70)
    plate(mesh, body, (1.085, plackart), 4, (0.005, 0.005))
    trim(mesh, body, plackart, 0.008, 0.005)
    collar = Patch(TORSO, steps=24)
    for low, dip, lift in ((1.492, -0.04, 0.008), (1.518, -0.018, 0.015)):
        edge = _point(low, dip, 80)
        plate(mesh, collar, (edge, 1.546), 2, (lift, lift - 0.003))
        trim(mesh, collar, edge, 0.006, lift)
    neck = Patch(loft((1.52, 0.084, 0.084, -0.003), (1.6, 0.074, 0.08, 0)))
    plate(mesh, neck, (1.53, 1.59), 1)
    capped(mesh, a.MAIL, neck.grid(1.53, 1.66, 1, (-0.012, -0.012)))
    rivets = (0.1, 0.2, 0.62, 0.72, 0.82)
    baldric = course(TORSO, (-52, 1.495), (78, 1.15), STAND + 0.005)
    strap(mesh, baldric, 0.03, 22, 0.5, rivets)
    strap(
        mesh,
        course(TORSO, (52, 1.495), (-85, 1.19), STAND),
        0.024,
        22,
        0.17,
        (0.6, 0.7),
    )
    for side in (-1, 1):
        back = course(
            TORSO,
            (180 + side * 52, 1.49),
            (180 - side * 98, 1.16),
            STAND + side * 0.003,
        )
        strap(mesh, back, 0.026, 14)
        stud(mesh, a.GOLD, spot(TORSO, side * 50, 1.49, 0.022), 0.025)
        stud(mesh, a.ENAMEL, spot(TORSO, side * 50, 1.49, 0.036), 0.013)
    return mesh


def fauld() -> Mesh:
    """Hoops over the hips, with two belts and a cloth between the legs."""
    mesh = Mesh()
    hoop = Patch(SKIRT, steps=24)
    capped(mesh, a.MAIL, hoop.grid(0.8, 1.1, 3, (-0.02, -0.008)))
    for i in range(3):
        low = 1.045 - i * 0.048
        plate(mesh, hoop, (low, low + 0.058), 1, (0.008, 0))
    trim(mesh, hoop, 0.949, 0.008, 0.008)
    waist = course(TORSO, (-180, 1.115), (180, 1.115), STAND + 0.005)
    strap(mesh, waist, 0.03, 32, 0.5, (0.35, 0.4, 0.45, 0.55, 0.6, 0.65))

    def slung(t: float) -> tuple[Vec, Vec]:
        angle = lerp(-180, 180, t)
        return spot(SKIRT, angle, 1.03 - 0.045 * sin(angle + 25), STAND + 0.007)

    strap(mesh, slung, 0.025, 32, 0.42, (0.32, 0.5, 0.55, 0.6))

    def cloth(angle: float, y: float) -> Vec:
        fold = 0.012 * cos(angle * 22) * (1 - y)
        return Vec(angle * 0.004, y, 0.144 + 0.034 * sin((0.96 - y) * 240) + fold)

    flap, hem = Patch(cloth, -16, 16, 12), _point(0.6, -0.06, 16)
    plate(mesh, flap, (hem, 0.96), 6, material=a.CLOTH)
    trim(mesh, flap, hem, 0.016)
    return mesh


def tasset() -> Mesh:
    """Four lames that hang from the fauld by two straps."""
    mesh = Mesh()
    patch = Patch(SKIRT, 17, 112, 10)
    for i in range(4):
        low = 0.895 - i * 0.042
        edge = _point(low, -0.05 if i == 3 else -0.008, 47.5, 55)
        plate(mesh, patch, (edge, low + 0.05), 1, (0.01, 0.002))
        trim(mesh, patch, edge, 0.009 if i == 3 else 0.003, 0.01)
    for angle in (33, 72):
        line = course(SKIRT, (angle, 0.972), (angle, 0.835), STAND + 0.008)
        strap(mesh, line, 0.022, 3, 0.5, (0.08, 0.92))
    return mesh


def cape() -> Mesh:
    """A cape that falls in folds from the shoulders."""
    hang = loft(
        (0.36, 0.35, 0.22, -0.13),
        (0.9, 0.29, 0.19, -0.07),
        (1.3, 0.225, 0.165, -0.03),
        (1.45, 0.2, 0.145, -0.018),
        (1.535, 0.125, 0.095, -0.012),
    )

    def form(angle: float, y: float) -> Vec:
        fold = sin(angle * 13 + 50 * sin(angle * 3 + y * 90)) * 0.026 * (1.56 - y)
        return hang(angle, y) + Z.turned(Y, angle) * fold

    mesh = Mesh()
    patch = Patch(form, 108, 252, 36)
    plate(mesh, patch, (0.38, 1.535), 7, material=a.CLOTH)
    trim(mesh, patch, 0.385, 0.03)
    return mesh


def pauldron() -> Mesh:
    """A domed shoulder plate with a neck guard, over three lames."""
    mesh = Mesh()
    cap = dome(Vec(0, 1.44, 0), Vec(0.104, 0.098, 0.112))
    capped(mesh, a.STEEL, Patch(cap).grid(-0.1, 0.97, 6))
    trim(mesh, Patch(cap), -0.08, 0.08)
    for angle in range(0, 181, 36):
        stud(mesh, a.GOLD, spot(cap, angle, 0.1), 0.005)
    arc = [Vec(0, 1.44, 0) + (Y * 0.1).turned(X, t) for t in range(-70, 71, 14)]
    tips = [
        p + (p - Y * 1.44) * (0.42 - 0.012 * (i - 5) ** 2) - X * 0.02
        for i, p in enumerate(arc)
    ]
    shell(mesh, a.STEEL, [[p - Y * 0.012 for p in arc], tips], a.PLATE)
    tube(mesh, a.GOLD, tips, [0.005] * len(tips), 5)
    sleeve = Patch(loft((1.28, 0.068, 0.072, 0), (1.44, 0.096, 0.102, 0)), -40, 220, 12)
    for i in range(3):
        low = 1.395 - i * 0.036
        plate(mesh, sleeve, (low, low + 0.046), 1, (0.009, 0))
        trim(mesh, sleeve, low, 0.004, 0.009)
    return mesh


def _cop(mesh: Mesh, center: Vec, radius: float) -> None:
    """Add an elbow's or a knee's ball, with a round wing on its outer side."""
    ball = dome(center, Vec(radius, radius, radius * 1.08))
    capped(mesh, a.STEEL, Patch(ball, steps=14).grid(-0.8, 0.8, 6))
    trim(mesh, Patch(ball, steps=14), 0, 0.1)
    hub = center + X * radius
    tube(mesh, a.GOLD, [hub - X * 0.004, hub + X * 0.002], [radius * 0.8] * 2, 14)
    tube(mesh, a.STEEL, [hub, hub + X * 0.016], [radius * 0.7, 0.006], 14)


def upper_arm() -> Mesh:
    """From the shoulder to the elbow at 1.19 m."""
    mesh = Mesh()
    form = loft((1.2, 0.049, 0.052, 0), (1.32, 0.058, 0.062, 0), (1.46, 0.06, 0.06, 0))
    capped(mesh, a.STEEL, Patch(form, steps=16).grid(1.2, 1.46, 3))
    _belt(mesh, form, 1.28, STAND - 0.002, 0.55)
    _cop(mesh, Y * 1.19, 0.06)
    return mesh


def forearm() -> Mesh:
    """From the elbow to the gauntlet's cuff."""
    mesh = Mesh()
    form = loft(
        (0.93, 0.034, 0.037, 0), (1.1, 0.049, 0.052, 0), (1.18, 0.046, 0.048, 0)
    )
    capped(mesh, a.STEEL, Patch(form, steps=16).grid(0.93, 1.18, 4))
    _belt(mesh, form, 1.085, STAND - 0.002, 0.55)
    cuff = Patch(
        loft((0.93, 0.038, 0.041, 0), (0.97, 0.044, 0.047, 0), (1.03, 0.06, 0.064, 0)),
        steps=16,
    )
    plate(mesh, cuff, (0.935, 1.025), 2)
    trim(mesh, cuff, 1.025, 0.008)
    return mesh


def fist() -> Mesh:
    """A gauntlet closed on a grip that runs along Z through (-0.012, 0.845)."""
    mesh = Mesh()
    palm = Patch(
        loft((0.85, 0.022, 0.048, 0), (0.9, 0.03, 0.046, 0), (0.94, 0.031, 0.034, 0)),
        steps=12,
    )
    back = Mesh()
    capped(back, a.LEATHER, palm.grid(0.855, 0.94, 2))
    for low in (0.86, 0.885, 0.91):
        plate(back, Patch(palm.form, 0, 180, 6), (low, low + 0.031), 1, (0.008, 0.003))
    mesh.add(back, X * 0.012)
    for finger in range(4):
        center = Vec(-0.012, 0.845, (finger - 1.5) * 0.023)
        curl = [center + (X * 0.03).turned(Z, 25 - 42 * i) for i in range(7)]
        for i in range(0, 6, 2):
            tube(mesh, a.STEEL, curl[i : i + 3], [0.0105, 0.012, 0.0125], 6)
        stud(mesh, a.GOLD, (curl[0] + X * 0.018, X), 0.007)
    thumb = [Vec(0, 0.915, 0.032), Vec(-0.03, 0.885, 0.045), Vec(-0.044, 0.85, 0.035)]
    tube(mesh, a.STEEL, thumb, [0.018, 0.015, 0.011], 6)
    return mesh


def thigh() -> Mesh:
    """From the hip to the knee at 0.52 m."""
    mesh = Mesh()
    form = loft(
        (0.53, 0.06, 0.064, 0.004),
        (0.72, 0.082, 0.09, 0.008),
        (0.93, 0.088, 0.098, 0),
        keel=0.008,
    )
    patch = Patch(form, steps=18)
    capped(mesh, a.STEEL, patch.grid(0.53, 0.93, 4))
    plate(mesh, patch, (0.55, _point(0.585, 0.03, 60)), 1, (0.003, 0.007))
    _belt(mesh, form, 0.665, STAND, 0.56)
    _cop(mesh, Vec(0, 0.52, 0.012), 0.07)
    return mesh


def shin() -> Mesh:
    """A greave, from the knee to the ankle."""
    mesh = Mesh()
    form = loft(
        (0.07, 0.048, 0.058, 0),
        (0.16, 0.043, 0.049, 0),
        (0.36, 0.063, 0.072, -0.008),
        (0.5, 0.056, 0.06, 0.002),
        keel=0.008,
    )
    patch = Patch(form, steps=18)
    capped(mesh, a.STEEL, patch.grid(0.07, 0.5, 7))
    edge = _point(0.45, -0.045, 60)
    plate(mesh, patch, (edge, 0.49), 1, (0.007, 0.003))
    trim(mesh, patch, edge, 0.006, 0.007)
    for y in (0.2, 0.34):
        _belt(mesh, form, y, STAND - 0.002, 0.6)
    return mesh


def foot() -> Mesh:
    """A sabaton of lapped arches on a leather sole."""
    mesh = Mesh()
    # Distance forward, half width and height.
    sections = (
        (-0.075, 0.03, 0.075),
        (-0.04, 0.052, 0.1),
        (0.04, 0.055, 0.108),
        (0.075, 0.056, 0.084),
        (0.11, 0.055, 0.064),
        (0.145, 0.047, 0.048),
        (0.18, 0.034, 0.035),
        (0.225, 0.006, 0.014),
    )
    for (z0, w0, h0), (z1, w1, h1) in pairwise(sections):
        arches = [
            [Vec(w * cos(t), 0.012 + h * sin(t), z) for t in (*range(0, 181, 20), 0)]
            for z, w, h in ((z0, w0, h0), (z1, w1 + 0.004, h1 + 0.005))
        ]
        capped(mesh, a.STEEL, arches)
        sole = [Vec(-w0, 0, z0), Vec(w0, 0, z0), Vec(w1, 0, z1), Vec(-w1, 0, z1)]
        mesh.prism(a.LEATHER, sole, Y * 0.014)
    return mesh
