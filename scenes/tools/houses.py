"""Half-timbered houses. Each stands on the origin with its door toward +Z."""

from collections.abc import Sequence

import materials as m
from mesh import Material, Mesh
from props import lantern, roof
from vector import Vec, X, Y, Z

BEAM = 0.1875


def _window(shutters: bool) -> Mesh:
    """A lit window on the plane z = 0, with its sill at the origin."""
    mesh = Mesh()
    mesh.box(m.PANE, Vec(), Vec(0.62, 0.8, 0.06))
    mesh.box(m.TIMBER, Y * -0.08, Vec(0.9, 0.1, 0.3))
    mesh.box(m.TIMBER, Y * 0.78, Vec(0.84, 0.1, 0.22))
    mesh.box(m.TIMBER, Y * 0.4, Vec(0.64, 0.06, 0.09))
    for x, width in ((-0.33, 0.08), (0, 0.06), (0.33, 0.08)):
        mesh.box(m.TIMBER, X * x, Vec(width, 0.81, width * 2))
    if shutters:
        for x in (-0.51, 0.51):
            mesh.box(m.SHUTTER, Vec(x, 0.03, 0), Vec(0.25, 0.74, 0.12))
        mesh.box(m.PLANKS, Vec(0, -0.32, 0.15), Vec(0.94, 0.2, 0.26))
        for i in range(4):
            foot = Vec(i * 0.23 - 0.345, -0.15 - 0.03 * (i % 2), 0.25)
            mesh.box(m.BLOOMS, foot, Vec(0.21, 0.2, 0.16))
    return mesh


def _door() -> Mesh:
    mesh = Mesh()
    mesh.box(m.PLANKS, Vec(), Vec(1, 1.9, 0.24))
    mesh.box(m.DRESSED_STONE, Vec(0, -0.02, 0.2), Vec(1.4, 0.14, 0.6))
    mesh.box(m.BRASS, Vec(0.3, 0.9, 0.14), Vec(0.09, 0.09, 0.08))
    mesh.box(m.PANE, Vec(0, 1.35, 0.11), Vec(0.3, 0.3, 0.05))
    for x in (-0.54, 0.54):
        mesh.box(m.TIMBER, Vec(x, 0.01, 0), Vec(0.14, 1.92, 0.34))
    mesh.box(m.TIMBER, Y * 1.88, Vec(1.36, 0.16, 0.4))
    return mesh


def frame(width: float, height: float, bays: str, sill: float) -> Mesh:
    """One wall's timbers. Bays: `D`oor, `W`indow, shuttered `S`, or a `/ \\ X` brace."""
    mesh = Mesh()
    span = width / len(bays)
    for i, bay in enumerate(bays):
        left = span * i - width / 2
        middle = X * (left + span / 2)
        if i:
            mesh.box(m.TIMBER, X * left, Vec(BEAM * 0.8, height - 0.02, 0.15))
        if bay == "D":
            mesh.add(_door(), middle)
        if bay in "WS":
            mesh.add(_window(bay == "S"), middle + Y * sill)
        for mark, lean, depth in (("/", 1, 0.11), ("\\", -1, 0.08)):
            if bay in (mark, "X"):
                run = X * (lean * (span / 2 - 0.08))
                low, high = middle - run + Y * 0.1, middle + run + Y * (height - 0.1)
                mesh.beam(m.TIMBER, low, high, 0.14, depth)
    return mesh


def _storey(
    wall: Material, floor: float, size: Vec, bays: Sequence[str], sill: float
) -> Mesh:
    """Four framed walls; `bays` describes the front, the sides and the back."""
    mesh = Mesh()
    mesh.box(wall, Y * (floor - 0.01), size)
    mesh.box(
        m.TIMBER, Y * (floor + size.y - BEAM), Vec(size.x + 0.2, 0.2, size.z + 0.2)
    )
    if floor:
        mesh.box(m.TIMBER, Y * (floor - 0.04), Vec(size.x + 0.2, 0.2, size.z + 0.2))
    else:
        mesh.box(m.STONE, Y * -0.05, Vec(size.x + 0.19, 0.625, size.z + 0.19))
    for side, layout in enumerate((bays[0], bays[1], bays[2], bays[1])):
        width, depth = (size.z, size.x) if side % 2 else (size.x, size.z)
        timbers = frame(width, size.y, layout, sill)
        timbers.box(m.TIMBER, Vec(width / 2, -0.02, 0), Vec(0.25, size.y, 0.25))
        mesh.add(timbers, (Z * (depth / 2)).turned(Y, side * 90) + Y * floor, side * 90)
    return mesh


def attic(wall: Material, tiles: Material, size: Vec) -> Mesh:
    """A roof with its ridge along Z, over two framed gables."""
    mesh = roof(tiles, size, 0.42)
    half = size.x / 2
    gable = [Vec(x, y, -size.z / 2) for x, y in ((-half, 0), (half, 0), (0, size.y))]
    mesh.prism(wall, gable, Z * size.z)
    face = Mesh()
    face.add(_window(False), Y * 0.3)
    face.box(m.TIMBER, Y * 1.25, Vec(size.x * (1 - 1.3 / size.y), 0.15, 0.14))
    face.box(m.TIMBER, Y * 1.3, Vec(0.15, size.y - 1.35, 0.11))
    for side in (-1, 1):
        face.box(m.TIMBER, X * (side * 0.6), Vec(0.14, 1.3, 0.11))
        face.beam(m.TIMBER, X * (side * half * 0.7), Vec(side * 0.6, 1, 0), 0.13, 0.08)
    mesh.add(face, Z * (size.z / 2))
    mesh.add(face, Z * (-size.z / 2), 180)
    return mesh


def _chimney(mesh: Mesh, foot: Vec, height: float) -> None:
    mesh.box(m.BRICK, foot, Vec(0.75, height, 0.75))
    mesh.box(m.DRESSED_STONE, foot + Y * (height - 0.02), Vec(0.92, 0.16, 0.92))
    mesh.drum(m.IRON, foot + Y * (height + 0.1), (0.2, 0.16), 0.3, 6)


def _bracket_lantern(mesh: Mesh, wall: Vec) -> None:
    mesh.beam(m.IRON, wall, wall + Z * 0.62, 0.05, 0.05)
    mesh.add(lantern(), wall + Vec(0, -0.62, 0.52))


def cottage(wall: Material, tiles: Material) -> Mesh:
    """One storey, 6 x 4 m, with a gable over the door."""
    mesh = _storey(wall, 0, Vec(6, 2.5, 4), ("SDWS", "/W\\", "WXXW"), 1.05)
    mesh.add(attic(wall, tiles, Vec(4, 2, 6)), Y * 2.5, 90)
    mesh.add(attic(wall, tiles, Vec(2.5, 1.7, 1.5)), Vec(-0.75, 2.52, 1.39))
    _chimney(mesh, Vec(1.9, 3.2, 0.3), 1.8)
    _bracket_lantern(mesh, Vec(0.1, 2.15, 2))
    return mesh


def inn() -> Mesh:
    """Two storeys, 4.5 x 5 m, with a jettied gable and a sign."""
    mesh = _storey(m.STONE, 0, Vec(4.5, 2.375, 5), ("WDW", "WWW", "W W"), 1)
    upper = Vec(5, 1.75, 5.6)
    mesh.add(_storey(m.PLASTER, 2.375, upper, ("SXS", "/SS\\", "WXW"), 0.55))
    mesh.add(attic(m.PLASTER, m.BLUE_TILES, Vec(5, 2.3, 5.6)), Y * 4.125)
    _chimney(mesh, Vec(1.2, 4.8, -1), 1.9)
    _bracket_lantern(mesh, Vec(0.78, 2.1, 2.5))
    mesh.beam(m.IRON, Vec(2.5, 3.2, 2.7), Vec(3.7, 3.2, 2.7), 0.06, 0.06)
    for x in (2.95, 3.5):
        mesh.box(m.IRON, Vec(x, 2.95, 2.7), Vec(0.04, 0.25, 0.04))
    mesh.box(m.SHUTTER, Vec(3.22, 2.35, 2.7), Vec(0.8, 0.66, 0.07))
    mesh.box(m.BRASS, Vec(3.27, 2.47, 2.7), Vec(0.28, 0.32, 0.11))
    mesh.box(m.BRASS, Vec(3.46, 2.55, 2.7), Vec(0.14, 0.16, 0.09))
    mesh.box(m.WHITE, Vec(3.27, 2.77, 2.7), Vec(0.33, 0.11, 0.13))
    return mesh


def meshes() -> dict[str, Mesh]:
    """Build every house."""
    return {
        "cottage": cottage(m.PLASTER, m.RED_TILES),
        "farmhouse": cottage(m.OCHRE, m.GREEN_TILES),
        "inn": inn(),
    }
