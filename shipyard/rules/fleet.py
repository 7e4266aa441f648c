"""Totals and validates a fleet whose designs are already priced."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

from shipyard.catalog.formula import FormulaError
from shipyard.catalog.ruleset import Ruleset
from shipyard.catalog.scope import Scope
from shipyard.catalog.values import Number, show
from shipyard.model.fleet import Fleet, ShipEntry
from shipyard.rules.design import broken, line_findings, price_line
from shipyard.rules.lines import LineReader, TooLarge
from shipyard.rules.report import Finding, Line, Report, Verdict, malformed, ranked


@dataclass(frozen=True)
class Ship:
    """One model on the table."""

    id: str
    name: str
    """Empty where the player gave none."""
    index: int
    """The place of its entry in the fleet's ships."""
    entry: ShipEntry
    report: Report

    def scope(self) -> Scope:
        """The ship as a fleet's formulas see it: its points include its loads."""
        design, totals = self.report.design, self.report.totals
        assert totals
        given = {"id": self.id, "name": design.name, "type": design.type, "faction": design.faction}
        tags = [design.name, design.type, design.faction, design.rules]
        values = {**given, "rules": design.rules, "squadron": self.entry.squadron, "tags": tags}
        return Scope(
            {**values, "points": totals.total}, {}, self.report.scope.given(), self.report.scope.members
        )


@dataclass(frozen=True, eq=False)
class FleetReport(Verdict):
    fleet: Fleet
    ruleset: Ruleset
    findings: tuple[Finding, ...]
    ships: tuple[Ship, ...]
    items: tuple[Line, ...]
    limit: int | None
    scope: Scope
    total: Number | None = None
    """None while any part of the fleet has no price."""
    cpv: Number | None = None
    estimated: bool = False

    @property
    def figures(self) -> dict[str, Any]:
        """The figures that players see, by key; the ruleset has their labels."""
        figures = self.ruleset.catalog.fleet.figures
        return {key: self.scope[key] for key in figures if figures[key].label and self.total is not None}


def evaluate_fleet(fleet: Fleet, ruleset: Ruleset, reports: Sequence[Report | Finding]) -> FleetReport:
    """`reports` has, for each entry, its priced design or the reason that there is none."""
    ships = tuple(_ships(fleet, reports))
    findings = [malformed("bad-pack", "options", reason) for reason in ruleset.refused.values()]
    for index, report in enumerate(reports):
        findings += (
            [report] if isinstance(report, Finding) else _ship_findings(f"ships[{index}]", report, ruleset)
        )
    spec = ruleset.catalog.fleet
    members: list[Scope] = []
    scope = Scope(
        {"limit": fleet.limit}, {k: f.value for k, f in spec.figures.items()}, ruleset.scope(), members
    )
    scope.values["fleet"] = scope
    items: tuple[Line, ...] = ()
    try:
        if not any(finding.malformed for finding in findings):
            members += [ship.scope() for ship in ships if not ship.entry.destroyed]
        reader = LineReader(ruleset, ruleset.catalog.items, scope)
        read = (reader.read(item.model_dump(), f"items[{i}]", i) for i, item in enumerate(fleet.items))
        items = tuple(filter(None, read))
        scope.values["items"] = reader.copies
        findings += reader.findings + [found for line in items for found in price_line(line, ruleset, scope)]
        if not any(finding.malformed for finding in findings):
            return _priced(fleet, ruleset, findings, ships, items, scope)
    except (FormulaError, TooLarge) as error:
        findings.append(malformed("bad-formula", "rules", str(error)))
    return FleetReport(fleet, ruleset, ranked(findings), ships, (), fleet.limit, scope)


def _priced(
    fleet: Fleet,
    ruleset: Ruleset,
    findings: list[Finding],
    ships: tuple[Ship, ...],
    items: tuple[Line, ...],
    scope: Scope,
) -> FleetReport:
    totals = [ship.report.totals for ship in ships if ship.report.totals and not ship.entry.destroyed]
    extras = sum(line.total("points") + line.total("loads") for line in items)
    total = scope.values["total"] = extras + sum(each.total for each in totals)
    cpv = None
    if "cpv" in ruleset.catalog.figures and all(ship.report.ruleset.id == ruleset.id for ship in ships):
        cpv = extras + sum(each.cpv or 0 for each in totals)
    if fleet.limit is not None and total > fleet.limit:
        message = f"{show(total)} points against a limit of {fleet.limit}: {show(total - fleet.limit)} over"
        findings.append(Finding("over-limit", "error", "limit", message))
    findings += [found for line in items for found in line_findings(line, list(items))]
    findings += broken(ruleset.catalog.fleet.rules, scope, "ships")
    estimated = any(each.estimated for each in totals)
    return FleetReport(
        fleet, ruleset, ranked(findings), ships, items, fleet.limit, scope, total, cpv, estimated
    )


def _ships(fleet: Fleet, reports: Sequence[Report | Finding]) -> Iterator[Ship]:
    numbers = count(1)
    for index, (entry, report) in enumerate(zip(fleet.ships, reports, strict=True)):
        for name in (*entry.names, *[""] * (entry.count - len(entry.names))):
            number = next(numbers)
            if isinstance(report, Report):
                yield Ship(str(number), name, index, entry, report)


def _ship_findings(where: str, report: Report, ruleset: Ruleset) -> Iterator[Finding]:
    name = report.design.name or "the design"
    if report.ruleset.id not in (ruleset.id, *ruleset.catalog.fleet.admits):
        message = f"{name} is a {report.ruleset.name} ship, and cannot join a {ruleset.name} fleet"
        yield Finding("other-ruleset", "error", where, message)
    for error in report.errors:
        message = f"{name}: {error.where}: {error.message}"
        yield Finding("illegal-ship", "error", where, message, error.malformed)
