"""The knight: his skeleton, his parts bound to it, and his clips."""

from collections.abc import Callable

import harness
import weapons
from gltf import Model, Quaternion
from helmet import helmet
from mesh import Mesh, Vertex, Weights
from vector import ORIGIN, Vec, X, Y, Z, cos, sin, smoothstep

SIDES = ("left", "right")
# A turn about an axis through a point, in degrees.
Bend = tuple[Vec, Vec, float]
# For each joint, its turns about X, Y and Z in degrees.
Pose = dict[str, Vec]

SHOULDER, ELBOW, WRIST, GRIP = Y * 1.46, Y * 1.19, Y * 0.93, Vec(-0.012, 0.845, 0)
HIP, KNEE, ANKLE = Y * 0.93, Y * 0.52, Y * 0.09
ARM, LEG = X * 0.225, X * 0.095
# The rest pose, as bends of limbs that hang straight down on the left.
UPPER_ARM: list[Bend] = [(SHOULDER, Z, 14)]
FOREARM: dict[str, list[Bend]] = {
    "left": [(ELBOW, X, -44), (ELBOW, Y, 26), *UPPER_ARM],
    "right": [(ELBOW, Z, -14), (ELBOW, X, -80), (ELBOW, Y, 30), *UPPER_ARM],
}
THIGH: list[Bend] = [(HIP, Y, 14), (HIP, Z, 4.5)]


class _Limb:
    """Takes what was built upright about x = 0 to its place on one side."""

    def __init__(self, side: str, offset: Vec, bends: list[Bend]) -> None:
        self._mirror, self._offset, self._bends = side == "right", offset, bends

    def _vertex(self, vertex: Vertex) -> Vertex:
        position, normal = vertex.position, vertex.normal
        for pivot, axis, degrees in self._bends:
            position = pivot + (position - pivot).turned(axis, degrees)
            normal = normal.turned(axis, degrees)
        return Vertex(position + self._offset, normal)

    def point(self, point: Vec) -> Vec:
        placed = self._vertex(Vertex(point, Y)).position
        return placed.mirrored() if self._mirror else placed

    def mesh(self, mesh: Mesh) -> Mesh:
        placed = mesh.mapped(self._vertex)
        return placed.mirrored() if self._mirror else placed


def _bound(mesh: Mesh, weights: Weights) -> Mesh:
    return mesh.mapped(lambda vertex: vertex._replace(weights=weights))


def _blended(mesh: Mesh, lower: str, upper: str, low: float, high: float) -> Mesh:
    """Bind to one joint below `low` and to another above `high`."""

    def bind(vertex: Vertex) -> Vertex:
        share = smoothstep(low, high, vertex.position.y)
        return vertex._replace(weights=((lower, 1 - share), (upper, share)))

    return mesh.mapped(bind)


def _idle(phase: float) -> Pose:
    """Two breaths, and a look to each side."""
    breath = sin(phase * 720)
    look = sin(phase * 360) * (1.25 - 0.25 * sin(phase * 360) ** 2)
    return {
        "spine": Vec(0.3 * breath, 0.6 * look, 0),
        "chest": Vec(-0.9 * breath, 0.8 * look, 0),
        "neck": Vec(0.4 * breath, 7 * look, 0),
        "head": Vec(-2 * look * look, 17 * look, 0),
        "left_upper_arm": Vec(0.8 * breath, 0, 0.8 * breath),
        "right_upper_arm": Vec(0.6 * breath, -1.4 * look, 0),
    }


def _salute(phase: float) -> Pose:
    """He lifts the sword's hilt before him and bows his head."""
    up = smoothstep(0.05, 0.35, phase) - smoothstep(0.68, 0.97, phase)
    return {
        "chest": Vec(2, 5, 0) * up,
        "neck": Vec(5, 0, 0) * up,
        "head": Vec(10, -4, 0) * up,
        "right_upper_arm": Vec(-58, 48, 0) * up,
        "right_forearm": Vec(8, 0, 0) * up,
        "right_hand": Vec(50, 0, 0) * up,
    }


def _quaternion(turn: Vec) -> Quaternion:
    """Turn about X, then Y, then Z."""
    sx, sy, sz = (sin(angle / 2) for angle in turn.xyz())
    cx, cy, cz = (cos(angle / 2) for angle in turn.xyz())
    return (
        sx * cy * cz - cx * sy * sz,
        cx * sy * cz + sx * cy * sz,
        cx * cy * sz - sx * sy * cz,
        cx * cy * cz + sx * sy * sz,
    )


def _clip(model: Model, name: str, seconds: int, pose: Callable[[float], Pose]) -> None:
    keys = seconds * 12
    poses = [pose(key / keys) for key in range(keys + 1)]
    turns = {joint: [_quaternion(p[joint]) for p in poses] for joint in poses[0]}
    model.clip(name, [key / 12 for key in range(keys + 1)], turns)


def model() -> Model:
    """Assemble the knight, who faces +Z."""
    joints: dict[str, tuple[str | None, Vec]] = {
        "hips": (None, Y * 0.98),
        "spine": ("hips", Y * 1.12),
        "chest": ("spine", Y * 1.32),
        "neck": ("chest", Y * 1.55),
        "head": ("neck", Y * 1.66),
    }
    body = Mesh()
    body.add(_blended(harness.cuirass(), "spine", "chest", 1.1, 1.3))
    body.add(_blended(harness.fauld(), "hips", "spine", 1.03, 1.1))
    grips = {}
    for side in SIDES:
        arm, forearm = _Limb(side, ARM, UPPER_ARM), _Limb(side, ARM, FOREARM[side])
        leg = _Limb(side, LEG, THIGH)
        foot = _Limb(side, LEG + X * 0.066, THIGH[:1])
        for name, parent, limb, place, mesh in (
            ("upper_arm", "chest", arm, SHOULDER, harness.upper_arm()),
            ("forearm", f"{side}_upper_arm", forearm, ELBOW, harness.forearm()),
            ("hand", f"{side}_forearm", forearm, WRIST, harness.fist()),
            ("thigh", "hips", leg, HIP, harness.thigh()),
            ("shin", f"{side}_thigh", leg, KNEE, harness.shin()),
            ("foot", f"{side}_shin", foot, ANKLE, harness.foot()),
        ):
            joints[f"{side}_{name}"] = (parent, limb.point(place))
            body.add(_bound(limb.mesh(mesh), ((f"{side}_{name}", 1),)))
        pauldron = arm.mesh(harness.pauldron())
        body.add(_bound(pauldron, (("chest", 0.3), (f"{side}_upper_arm", 0.7))))
        tasset = _Limb(side, ORIGIN, []).mesh(harness.tasset())
        body.add(_blended(tasset, f"{side}_thigh", "hips", 0.6, 0.95))
        grips[side] = forearm.point(GRIP) - forearm.point(WRIST)

    knight = Model()
    knight.skeleton(joints)
    knight.node("armor", body)
    knight.node("helmet", _bound(helmet(), (("head", 1),)))
    knight.node("cape", _blended(harness.cape(), "hips", "chest", 0.8, 1.35))
    knight.node("sword", weapons.sword().turned(Y, -15), "right_hand", grips["right"])
    shield = weapons.shield().turned(X, 4).turned(Y, 40)
    knight.node("shield", shield, "left_hand", grips["left"])
    _clip(knight, "Idle", 8, _idle)
    _clip(knight, "Salute", 4, _salute)
    return knight
