"""Animals that face left, each in a row of two frames."""

import palette as p
from canvas import Canvas, sheet
from palette import Color, Ramp

HEN = (
    """
    ..kk.......
    .www.....ww
    gwew....www
    .kwwwwwwwww
    .wwwwwwWww.
    .wwwWWWwww.
    ..wwwwwww..
    ....g.g....
    ...gg.g....
    """,
    """
    ........ww.
    .......www.
    ....wwwwww.
    kk.wwwwWww.
    kwwwwWWwww.
    wewwwwwww..
    wwk..g.g...
    g...gg.g...
    """,
)
CAT = (
    """
    ...........ww.
    c...c.......cc
    cc.cc.......cc
    ccccc.......cc
    ececccCcCcCcc.
    wwwcccCcCccc..
    .wwccccccccc..
    ..cccccccccc..
    ..cc.....cc...
    ..ww.....ww...
    """,
    """
    ............ww
    c...c.......cc
    cc.cc......cc.
    ccccc......cc.
    ececccCcCcCcc.
    wwwcccCcCccc..
    .wwccccccccc..
    ..cccccccccc..
    .cc.CC..CC.cc.
    ww...W..W...ww
    """,
)
SHEEP = (
    """
    ..www...............
    .wwwww..www.www.....
    .dddwwwwwwwwwwwww...
    dfddddwwwwwwwWwwww..
    ddddWwwwWwwwwwwwwwww
    ddddwwwwwWWwwwwWwwww
    .ddWwwwwwwwwwwwwww..
    ...wwwWwwwwwWWwwww..
    ...wwwwWWwwwwwwwww..
    ....wwwwwwwwwwwww...
    .....www.wwww.ww....
    .....dd......dd.....
    .....dd......dd.....
    """,
    """
    ........www.www.....
    .....wwwwwwwwwwww.ww
    ....wwwwwwwwwWwwwwww
    ..wwwwwwWwwwwwwwww..
    .wwwwwwwwWWwwwwWww..
    .wwwwwwwwwwwwwwwww..
    .dddddWwwwwwWWwwww..
    dfddWwwWWwwwwwwww...
    dddd.www.wwww.ww....
    dddd.dd......dd.....
    .dd..dd......dd.....
    """,
)
INKS: dict[str, Ramp | Color] = {
    "w": p.CREAM,
    "k": p.RED,
    "g": p.GOLD.mid,
    "e": p.INK,
    "f": p.CREAM.light,
    "c": p.GINGER,
    "d": p.SLATE,
}


def _frame(art: str) -> Canvas:
    canvas = Canvas(24, 16)
    rows = art.split()
    canvas.stamp(12 - len(rows[0]) // 2, 15 - len(rows), rows, INKS)
    return canvas.outlined()


def sheets() -> dict[str, Canvas]:
    """Draw every animal."""
    return {"animals": sheet([_frame(art) for art in (*HEN, *CAT, *SHEEP)], 2)}
