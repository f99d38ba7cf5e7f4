"""A jointed paper jester: flat pieces in the XY plane, stacked a little in depth."""

from collections.abc import Sequence

from gltf import Model, Quaternion
from mesh import Material, Mesh, Vertex
from vector import Vec, Z, cos, sin

RED = Material("red", (204, 62, 70))
BLUE = Material("blue", (62, 96, 186))
GOLD = Material("gold", (244, 200, 84))
SKIN = Material("skin", (250, 220, 190))
INK = Material("ink", (58, 34, 40))
# Metres between one piece and the next.
PAPER = 0.004

_SIDES = {"left": 1, "right": -1}
_LIMBS = {
    "upper_arm": ("body", 0.2, 1.34),
    "forearm": ("upper_arm", 0.48, 1.16),
    "thigh": ("body", 0.11, 0.86),
    "shin": ("thigh", 0.15, 0.48),
}
JOINTS: dict[str, tuple[str | None, Vec]] = {
    "body": (None, Vec(0, 0.9, 0)),
    "head": ("body", Vec(0, 1.44, 0)),
} | {
    f"{side}_{limb}": (
        parent if parent == "body" else f"{side}_{parent}",
        Vec(sign * x, y, 0),
    )
    for side, sign in _SIDES.items()
    for limb, (parent, x, y) in _LIMBS.items()
}

Points = Sequence[tuple[float, float]]


def _disc(x: float, y: float, radius: float) -> Points:
    return [(x + radius * cos(a), y + radius * sin(a)) for a in range(0, 360, 20)]


def _pieces() -> Mesh:
    mesh = Mesh()

    def cut(joint: str, level: int, paper: Material, points: Points, sign: int) -> None:
        corners = [
            Vertex(Vec(sign * x, y, level * PAPER), Z, weights=((joint, 1),))
            for x, y in points
        ]
        mesh.face(paper, corners[::sign])

    for side, sign in _SIDES.items():
        one, other = (RED, BLUE)[::sign]
        arm, forearm, thigh, shin = (f"{side}_{limb}" for limb in _LIMBS)
        pieces: list[tuple[str, int, Material, Points]] = [
            (shin, 0, one, [(0.09, 0.53), (0.12, 0.08), (0.2, 0.08), (0.22, 0.53)]),
            (shin, 1, GOLD, [(0.1, 0.12), (0.1, 0), (0.32, 0), (0.42, 0.14)]),
            (thigh, 2, other, [(0.01, 0.92), (0.07, 0.43), (0.24, 0.43), (0.22, 0.92)]),
            ("body", 3, one, [(0, 1.44), (0, 0.72), (0.28, 0.8), (0.22, 1.4)]),
            (forearm, 4, one, [(0.41, 1.12), (0.72, 1.27), (0.68, 1.36), (0.42, 1.23)]),
            (forearm, 5, SKIN, _disc(0.74, 1.34, 0.07)),
            (arm, 5, other, [(0.12, 1.3), (0.47, 1.07), (0.56, 1.2), (0.21, 1.43)]),
            ("body", 6, GOLD, [(0, 1.48), (0, 1.26), (0.26, 1.43)]),
            ("head", 8, other, [(0, 1.84), (0, 1.72), (0.19, 1.7), (0.42, 2.02)]),
            ("head", 9, GOLD, _disc(0.42, 2.01, 0.05)),
            ("head", 8, INK, _disc(0.07, 1.64, 0.022)),
            ("head", 8, RED, [(0, 1.55), (0, 1.5), (0.08, 1.56)]),
        ]
        for joint, level, paper, points in pieces:
            cut(joint, level, paper, points, sign)
        for joint in (arm, forearm, shin):
            pin = JOINTS[joint][1]
            cut(joint, 7, GOLD, _disc(abs(pin.x), pin.y, 0.025), sign)
    cut("head", 7, SKIN, _disc(0, 1.62, 0.19), 1)
    return mesh


def model() -> Model:
    """Make the jester, with a clip named `Dance`."""
    result = Model()
    result.skeleton(JOINTS)
    result.node("jester", _pieces())
    phases = range(0, 361, 20)

    def swing(degrees: float, lag: float, rest: float = 0) -> list[Quaternion]:
        angles = (rest + degrees * sin(phase - lag) for phase in phases)
        return [(0, 0, sin(angle / 2), cos(angle / 2)) for angle in angles]

    turns = {"body": swing(4, 0), "head": swing(10, 60)}
    for side, sign in _SIDES.items():
        turns[f"{side}_upper_arm"] = swing(35, 300, 15 * sign)
        turns[f"{side}_forearm"] = swing(25, 340, 10 * sign)
        turns[f"{side}_thigh"] = swing(16, 0, 16 * sign)
        turns[f"{side}_shin"] = swing(-20, 0, -18 * sign)
    result.clip("Dance", [1.6 * phase / 360 for phase in phases], turns)
    return result
