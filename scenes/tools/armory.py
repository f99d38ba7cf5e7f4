"""The knight's materials, and the fittings that every part of the armour shares."""

from collections.abc import Callable

from mesh import Material, Mesh
from palette import rgb
from surface import Edge, Patch, Spot, height, ribbon, shell, stud

STEEL = Material("steel", rgb(0xD3D8E0), roughness=0.35)
BLUED = Material("blued steel", rgb(0x8490A6), roughness=0.4)
GOLD = Material("gold", rgb(0xE3B04B), roughness=0.35)
MAIL = Material("mail", rgb(0x41454F), roughness=0.7)
LEATHER = Material("leather", rgb(0x8F542F))
CLOTH = Material("cloth", rgb(0xA8262F))
ENAMEL = Material("enamel", rgb(0x27509B), roughness=0.5)
PLUME = Material("plume", rgb(0xD23A36))
DARK = Material("dark", rgb(0x15151C))

PLATE = 0.004
STRAP = 0.004
# How far a strap's outer face stands above what it crosses: a gap of 1 cm.
STAND = 0.01 + STRAP


def plate(
    mesh: Mesh,
    patch: Patch,
    edges: tuple[Edge, Edge],
    rows: int,
    lift: tuple[float, float] = (0, 0),
    material: Material = STEEL,
) -> None:
    """Add a plate between a lower and an upper edge."""
    shell(mesh, material, patch.grid(*edges, rows, lift), PLATE)


def trim(mesh: Mesh, patch: Patch, edge: Edge, width: float, lift: float = 0) -> None:
    """Gild the edge of a plate that lies `lift` above the form."""
    grid = patch.grid(
        lambda angle: height(edge, angle) - width / 2,
        lambda angle: height(edge, angle) + width / 2,
        1,
        (lift + 0.003, lift + 0.003),
    )
    shell(mesh, GOLD, grid, PLATE + 0.005)


def strap(
    mesh: Mesh,
    line: Callable[[float], Spot],
    width: float,
    steps: int,
    buckle: float | None = None,
    rivets: tuple[float, ...] = (),
) -> None:
    """Add a strap. Its buckle and rivets are placed by their share of its length."""
    ribbon(mesh, LEATHER, [line(i / steps) for i in range(steps + 1)], width, STRAP)
    for share in rivets:
        point, normal = line(share)
        stud(mesh, GOLD, (point, normal), width * 0.2)
    if buckle is None:
        return
    point, normal = line(buckle)
    along = (line(buckle + 0.01)[0] - line(buckle - 0.01)[0]).unit()
    across = normal.cross(along).unit()
    size = width / 2 + 0.004

    def bar(ahead: float, aside: float, length: float, breadth: float) -> None:
        middle = point + along * ahead + across * aside - normal * 0.004
        a, b = along * length, across * breadth
        outline = [middle - a - b, middle + a - b, middle + a + b, middle - a + b]
        mesh.prism(GOLD, outline, normal * 0.009)

    for side in (-1, 1):
        bar(side * size, 0, 0.003, size + 0.003)
        bar(0, side * size, size - 0.003, 0.003)
    bar(0, 0, size - 0.003, 0.0015)
