"""The `shields` layout: the ship inside its six shields, with tracks, tables and reminders round it."""

from collections.abc import Sequence

from shipyard.cards import shields_panels as panels
from shipyard.cards import shields_tracks as tracks
from shipyard.cards.blocks import Block, column, padded, row
from shipyard.cards.shields_fittings import Plan, fittings
from shipyard.cards.shields_ship import ship
from shipyard.cards.sizes import HALF_PAGE
from shipyard.rules.report import Report

HALF_BODY = HALF_PAGE - 22.4
"""What is left of half a page by a card's heading and footer."""
CELLS = (4.4, 4.0, 3.6, 3.3, 3.1)
"""The sizes of box to try."""
PANEL = 60.0
GUTTER = 2.8
GAP = 1.0


def lay_out(report: Report, width: float) -> Block:
    """The largest boxes with which the card takes half a page; or else a ship across the top of a whole one.

    The body is three columns wide, or two where `width` has no room for three.
    """
    fitted, columns = fittings(report), 3 if width >= _span(3) - 1e-6 else 2
    for cell in CELLS if columns == 3 else ():
        if (body := _body(Plan(report, fitted, cell), under=2, beside=1)).height <= HALF_BODY:
            return body
    return _body(Plan(report, fitted, CELLS[0 if columns == 3 else -1]), under=columns, beside=0)


def _span(columns: int) -> float:
    return columns * (PANEL + GUTTER) - GUTTER


def _body(plan: Plan, under: int, beside: int) -> Block:
    """The panels run down the columns beside the ship, then down those under it."""
    width, drawing = _span(under + beside), ship(plan, _span(under))
    arming, others = tracks.stores(plan, PANEL)
    sections = [
        [tracks.tally(plan, PANEL)],
        arming,
        [panels.system_chart(plan, PANEL)],
        [panels.charts(plan, PANEL)],
        others,
        [*panels.reminders(plan, PANEL), panels.notes(plan, PANEL)],
    ]
    parts = [part for section in sections for part in _spaced(section)]
    top = drawing.height + 2 * GAP
    stacks = _columns(parts, [0] * beside + [top] * under)
    main = column([drawing, row(stacks[beside:], GUTTER, "top")], 2 * GAP, "left")
    middle = row([main, *stacks[:beside]], GUTTER, "top")
    return column([panels.badges(plan, width), middle, tracks.rulers(plan, width)], GAP, "left")


def _spaced(section: Sequence[Block]) -> list[Block]:
    """With more room after the last, to set it off from the next section."""
    parts = [part for part in section if part.height]
    return [*parts[:-1], *(Block(last.width, last.height + GAP, [(0, 0, last)]) for last in parts[-1:])]


def _columns(parts: Sequence[Block], tops: Sequence[float]) -> list[Block]:
    """The parts in order down columns that begin at these heights, ending as high as they can."""

    def fill(bottom: float) -> list[list[Block]] | None:
        columns, at = list[list[Block]](), 0
        for top in tops:
            first, y = at, top
            while at < len(parts) and (y := y + parts[at].height + 0.6) <= bottom:
                at += 1
            columns.append(list(parts[first:at]))
        return columns if at == len(parts) else None

    low = max(tops)
    high = low + sum(part.height + 1 for part in parts)
    while high - low > 0.1:
        middle = (low + high) / 2
        low, high = (low, middle) if fill(middle) else (middle, high)
    stacks = [column(each, 0.6, "left") for each in fill(high) or []]
    return [padded(stack, PANEL, align="left") if stack.height else stack for stack in stacks]
