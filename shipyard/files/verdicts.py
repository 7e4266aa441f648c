"""Many results as one table: a verdict and its reasons for each."""

from typing import NamedTuple

from shipyard.catalog.values import show
from shipyard.errors import InputError
from shipyard.files.results import error_findings
from shipyard.rules.fleet import FleetReport
from shipyard.rules.report import Finding, Report

TELLING = ("stated-points", "still-counts")
"""Notes that an organiser should see even on a legal entry."""


class Row(NamedTuple):
    file: str
    name: str
    points: str
    estimated: bool
    limit: str
    verdict: str
    reasons: list[str]


def verdict_row(file: str, result: Report | FleetReport | InputError, limit: int | None = None) -> Row:
    """`limit` is the one that a lone design was held to."""
    if isinstance(result, InputError):
        return Row(file, "", "", False, "", "unreadable", [_reason(f) for f in error_findings(result)])
    if isinstance(result, FleetReport):
        name, points, estimated, limit = result.fleet.name, result.spent, result.estimated, result.limit
    else:
        totals = result.totals
        name, estimated = result.design.name, bool(totals and totals.estimated)
        points = totals.total if totals else None
    reasons = [_reason(f) for f in result.findings if f.severity != "note" or f.code in TELLING]
    verdict = "legal" if result.legal else "illegal"
    return Row(file, name, show(points), estimated, show(limit), verdict, reasons)


def _reason(finding: Finding) -> str:
    severity = "" if finding.severity == "error" else finding.severity
    where = "" if finding.where in ("limit", "event") else finding.where
    return ": ".join(filter(None, (severity, where, finding.message)))
