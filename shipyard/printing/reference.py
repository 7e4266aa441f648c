"""The quick reference: a key to the symbols of some ships, and reminders of the rules that they use."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from shipyard.cards.card import Card, Glyph
from shipyard.cards.parts import chart_rows
from shipyard.cards.pieces import glyph, glyphs
from shipyard.catalog.ruleset import Ruleset
from shipyard.catalog.schema import Reminder
from shipyard.printing.ink import Drawing, draw
from shipyard.rules.report import Report

Rows = tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class Entry:
    title: str
    text: str
    pictures: tuple[Drawing, ...] = ()
    chart_title: str = ""
    columns: tuple[str, ...] = ()
    rows: Rows = ()


@dataclass(frozen=True)
class Reference:
    systems: list[Entry]
    rules: list[Entry]


def picture(glyph: Glyph, ruleset: Ruleset) -> Drawing:
    return draw(Card("", glyph.width, glyph.height, (replace(glyph, x=0, y=0),), ruleset), border=False)


def reference(reports: Iterable[Report]) -> Reference:
    distinct = list(dict.fromkeys(reports))
    return Reference(key(distinct), list(dict.fromkeys(_rules(distinct))))


def key(reports: Iterable[Report]) -> list[Entry]:
    """Each system once, in the catalog's order, with each of its symbols that is in use."""
    found: dict[tuple[str, str], dict[str, Drawing]] = {}
    ranks: dict[tuple[str, str], tuple[bool, bool, int]] = {}
    for report in reports:
        order = {
            name: n for n, name in enumerate([*report.ruleset.systems, *report.ruleset.catalog.structure])
        }
        for line in report.all_lines:
            drawn = glyphs(report, line, line.copies[0])[:1]
            if not drawn and any(
                line.id == each.symbol for each in report.ruleset.catalog.card.markers.values()
            ):
                drawn = [glyph(report.ruleset, line.id, line.system.name)]
            if drawn or line.system.reminder:
                pictures = found.setdefault(words := (line.system.name, line.system.reminder), {})
                ranks.setdefault(words, (line.index is None, not line.arcs, order[line.id]))
                pictures |= {g.symbol: picture(g, report.ruleset) for g in drawn if g.symbol not in pictures}
    return [Entry(*words, tuple(found[words].values())) for words in sorted(found, key=ranks.__getitem__)]


def _rules(reports: list[Report]) -> Iterator[Entry]:
    """The reminders that hold for some ship; then a word on each pack that would go unmentioned."""
    told = {line.id for report in reports for line in report.all_lines if line.system.reminder}
    for report in reports:
        for name, reminder in report.ruleset.catalog.reminders.items():
            if reminder.when(report.scope.given()):
                told.add(name)
                yield _entry(reminder, report)
    for ruleset in dict.fromkeys(report.ruleset for report in reports):
        for file in (file for file in ruleset.files if file.header in ruleset.packs):
            own = (*file.body.get("reminders", ()), *file.body.get("systems", ()))
            if file.pack.description and told.isdisjoint(own):
                yield Entry(file.pack.name, file.pack.description)


def _entry(reminder: Reminder, report: Report) -> Entry:
    scope, chart = report.scope.given(), reminder.chart
    entry = Entry(reminder.title, reminder.text(scope))
    if chart and (rows := chart_rows(chart, scope)):
        return replace(
            entry, chart_title=chart.title(scope), columns=chart.columns, rows=tuple(map(tuple, rows))
        )
    return entry
