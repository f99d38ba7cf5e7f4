"""Curved forms, and the closed plates, straps and tubes that are laid over them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from mesh import Material, Mesh, Vertex
from vector import ORIGIN, Vec, X, Y, Z, cos, lerp, sin

# A point for each angle about +Y (0 is +Z, 90 is +X) and height.
Form = Callable[[float, float], Vec]
# A height, or one for each angle.
Edge = float | Callable[[float], float]
Grid = list[list[Vec]]
# A point on a form and its outward normal.
Spot = tuple[Vec, Vec]


def spline(rows: Sequence[Sequence[float]], at: float) -> list[float]:
    """Interpolate smoothly between rows that are sorted by their first column."""
    last = len(rows) - 1
    i = max(0, min(last - 1, sum(row[0] <= at for row in rows) - 1))
    span = rows[i + 1][0] - rows[i][0]
    t = (at - rows[i][0]) / span

    def value(column: int) -> float:
        def slope(n: int) -> float:
            a, b = rows[max(0, n - 1)], rows[min(last, n + 1)]
            return (b[column] - a[column]) / (b[0] - a[0]) * span

        a, b = rows[i][column], rows[i + 1][column]
        if not 0 <= t <= 1:
            return lerp(a, b, t)
        bend = (slope(i) - b + a) * (1 - t) - (slope(i + 1) - b + a) * t
        return lerp(a, b, t) + t * (1 - t) * bend

    return [value(column) for column in range(1, len(rows[0]))]


def loft(*rows: Sequence[float], keel: float = 0) -> Form:
    """Ellipses given as height, half width, half depth and forward shift.

    `keel` raises a ridge down the front.
    """

    def form(angle: float, y: float) -> Vec:
        wide, deep, shift = spline(rows, y)
        ridge = keel * max(0, 1 - abs((angle + 180) % 360 - 180) / 40) ** 2
        return Vec(wide * sin(angle), y, (deep + ridge) * cos(angle) + shift)

    return form


def dome(center: Vec, radii: Vec) -> Form:
    """An ellipsoid, whose heights are latitudes from -1 to 1."""

    def form(angle: float, y: float) -> Vec:
        unit = Z.turned(X, -min(y, 0.998) * 90).turned(Y, angle)
        return center + Vec(unit.x * radii.x, unit.y * radii.y, unit.z * radii.z)

    return form


def spot(form: Form, angle: float, y: float, lift: float = 0) -> Spot:
    """Return the point `lift` above a form, and the normal there."""
    around = form(angle + 3, y) - form(angle - 3, y)
    up = form(angle, y + 0.003) - form(angle, y - 0.003)
    normal = around.cross(up).unit()
    return form(angle, y) + normal * lift, normal


def height(edge: Edge, angle: float) -> float:
    """Return an edge's height at an angle."""
    return edge(angle) if callable(edge) else edge


def _normals(grid: Grid, closed: bool) -> Grid:
    top, last = len(grid) - 1, len(grid[0]) - 1

    def normal(j: int, i: int) -> Vec:
        before = i - 1 if i else (last - 1 if closed else 0)
        after = i + 1 if i < last else (1 if closed else last)
        up = grid[min(top, j + 1)][i] - grid[max(0, j - 1)][i]
        return (grid[j][after] - grid[j][before]).cross(up).unit()

    return [[normal(j, i) for i in range(last + 1)] for j in range(top + 1)]


def _is_closed(grid: Grid) -> bool:
    return all((row[0] - row[-1]).length() < 1e-6 for row in grid)


def _skin(mesh: Mesh, material: Material, grid: Grid) -> None:
    """Add a smooth sheet. From outside, rows run to the right and stack upward."""
    normals = _normals(grid, _is_closed(grid))
    for j in range(len(grid) - 1):
        for i in range(len(grid[0]) - 1):
            corners = ((j, i), (j, i + 1), (j + 1, i + 1), (j + 1, i))
            mesh.face(material, [Vertex(grid[b][a], normals[b][a]) for b, a in corners])


def shell(mesh: Mesh, material: Material, outer: Grid, thickness: float) -> None:
    """Thicken a sheet inward into a closed solid with hard rims."""
    closed = _is_closed(outer)
    inner = [
        [point - normal * thickness for point, normal in zip(*rows, strict=True)]
        for rows in zip(outer, _normals(outer, closed), strict=True)
    ]
    _skin(mesh, material, outer)
    _skin(mesh, material, inner[::-1])
    _skin(mesh, material, [inner[0], outer[0]])
    _skin(mesh, material, [outer[-1], inner[-1]])
    if not closed:
        pairs = list(zip(inner, outer, strict=True))
        _skin(mesh, material, [[a[0], b[0]] for a, b in pairs])
        _skin(mesh, material, [[b[-1], a[-1]] for a, b in pairs])


def capped(mesh: Mesh, material: Material, rings: Grid) -> None:
    """Add a smooth solid through closed rings, with flat ends."""
    _skin(mesh, material, rings)
    mesh.polygon(material, rings[0][:0:-1])
    mesh.polygon(material, rings[-1][1:])


def tube(
    mesh: Mesh,
    material: Material,
    spine: Sequence[Vec],
    radii: Sequence[float],
    sides: int = 8,
) -> None:
    """Add a round solid along a line that does not head along X for long."""
    rings = []
    for i, (point, radius) in enumerate(zip(spine, radii, strict=True)):
        along = (spine[min(i + 1, len(spine) - 1)] - spine[max(i - 1, 0)]).unit()
        out = (Z if abs(along.x) > 0.9 else X).cross(along).unit() * radius
        turns = (360 * n / sides for n in range(sides + 1))
        rings.append([point + out.turned(along, turn) for turn in turns])
    capped(mesh, material, rings)


def stud(mesh: Mesh, material: Material, at: Spot, radius: float) -> None:
    """Add a round head, such as a rivet's."""
    point, normal = at
    spine = [point + normal * (radius * rise) for rise in (-0.6, 0.4, 0.75)]
    sides = 6 if radius < 0.01 else 12
    tube(mesh, material, spine, [radius, radius * 0.85, radius * 0.3], sides)


@dataclass(frozen=True)
class Patch:
    """A range of angles on a form, and how many steps go across it."""

    form: Form
    start: float = -180
    end: float = 180
    steps: int = 20

    def grid(
        self, low: Edge, high: Edge, rows: int, lift: tuple[float, float] = (0, 0)
    ) -> Grid:
        """Sample between two edges, lifted by one amount at each."""

        def point(angle: float, t: float) -> Vec:
            y = lerp(height(low, angle), height(high, angle), t)
            return spot(self.form, angle, y, lerp(*lift, t))[0]

        angles = [
            lerp(self.start, self.end, i / self.steps) for i in range(self.steps + 1)
        ]
        return [[point(a, j / rows) for a in angles] for j in range(rows + 1)]


def course(
    form: Form, start: tuple[float, float], end: tuple[float, float], lift: float
) -> Callable[[float], Spot]:
    """Return a line above a form between two (angle, height) pairs, from 0 to 1."""
    return lambda t: spot(
        form, lerp(start[0], end[0], t), lerp(start[1], end[1], t), lift
    )


def ribbon(
    mesh: Mesh, material: Material, spots: Sequence[Spot], width: float, depth: float
) -> None:
    """Add a flat band whose outer face runs through `spots`."""
    points = [point for point, _ in spots]
    steps = [b - a for a, b in pairwise(points)]
    closed = (points[0] - points[-1]).length() < 1e-6
    ends = (steps[-1], steps[0]) if closed else (ORIGIN, ORIGIN)
    sides = [
        normal.cross(before + after).unit() * (width / 2)
        for (_, normal), (before, after) in zip(
            spots, pairwise([ends[0], *steps, ends[1]]), strict=True
        )
    ]
    pairs = list(zip(points, sides, strict=True))
    grid = [[point + side * sign for point, side in pairs] for sign in (-1, 1)]
    shell(mesh, material, grid, depth)
