"""What the `shields` layout draws from: each system's label, colour, place and serials."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from string import ascii_uppercase
from typing import Any, TypeVar

from shipyard.cards.blocks import Block
from shipyard.cards.card import WHITE
from shipyard.cards.parts import boxes, cell_width, short
from shipyard.catalog.shields import ShieldsSpec
from shipyard.rules.report import Line, Report

T = TypeVar("T")
AHEAD, ASTERN = 25, 155
"""A mount that faces within these bearings of the bow stands on a flank."""


@dataclass(frozen=True)
class Fitting:
    line: Line
    mark: str
    colour: str
    zone: str
    """One of bow, fore, centre, aft, stern, port and starboard; empty for a system that has no box."""
    serials: tuple[str, ...]
    """The number or letter of each copy, if it has one."""


@dataclass(frozen=True)
class Plan:
    """A ship to be drawn with boxes of one size."""

    report: Report
    fitted: Sequence[Fitting]
    cell: float

    @property
    def spec(self) -> ShieldsSpec:
        return self.report.ruleset.catalog.card.shields

    def among(self, zone: str) -> list[Fitting]:
        return [each for each in self.fitted if each.zone == zone]

    def boxes(self, cells: Sequence[str], columns: int, **item: Any) -> Block:
        """Square boxes, large enough for their text."""
        return boxes(cells, columns, cell_width(cells, self.cell), **item)


def fittings(report: Report) -> list[Fitting]:
    """In the catalog's order."""
    order = {key: n for n, key in enumerate(report.ruleset.systems)}
    spec, lines = (
        report.ruleset.catalog.card.shields,
        sorted(report.all_lines, key=lambda line: order.get(line.id, -1)),
    )
    totals = Counter[str | None]()
    for line in lines:
        totals[_chosen(spec.serials, line)] += line.count
    # The last letters run on to Z, unless the first ones need the room.
    last = max(totals["letters"], len(ascii_uppercase) - totals["last-letters"])
    series = {
        "numbers": map(str, range(1, totals["numbers"] + 1)),
        "letters": _letters(0, totals["letters"]),
        "last-letters": _letters(last, totals["last-letters"]),
    }
    made = []
    for line in lines:
        kind, mark = _chosen(spec.serials, line), line.system.mark(line.copies[0].given())
        serials = tuple(next(series[kind]) if kind else "" for _ in line.copies)
        colour = _chosen(spec.colours, line) or WHITE
        made.append(Fitting(line, short(mark or line.system.name, 24), colour, _zone(report, line), serials))
    return made


def _chosen(table: Mapping[str, T], line: Line) -> T | None:
    return next((table[name] for name in (line.id, *line.system.tags) if name in table), None)


def _letters(first: int, count: int) -> Iterator[str]:
    for place in range(first, first + count):
        lap, letter = divmod(place, len(ascii_uppercase))
        yield f"{ascii_uppercase[letter]}{lap + 1 if lap else ''}"


def _zone(report: Report, line: Line) -> str:
    """Where the catalog puts it, or else where its arcs face."""
    scope, system = line.copies[0].given(), line.system
    if system.symbol and not system.symbol(scope):
        return ""
    if (zone := system.zone(scope)) in ("bow", "fore", "centre", "aft", "stern", "port", "starboard"):
        return zone
    compass = report.ruleset.compass
    aimed = [arc for arc in line.arcs if (compass.spans[arc][1] - compass.spans[arc][0]) % 360]
    if (bearing := compass.bearing(aimed)) is None:
        return "stern" if line.arcs else "centre"
    if AHEAD < abs(bearing) < ASTERN:
        return "port" if bearing < 0 else "starboard"
    return "bow" if abs(bearing) <= AHEAD else "stern"
