"""Finds the designs and packs that a document needs, and has the rules price it."""

from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from shipyard.catalog.shelf import Shelf
from shipyard.errors import InputError, unknown
from shipyard.files import library
from shipyard.files.documents import Opened, parse_document
from shipyard.model.design import Design
from shipyard.model.edits import with_options
from shipyard.model.fleet import Fleet, ShipEntry
from shipyard.reading import read_text
from shipyard.rules.design import evaluate
from shipyard.rules.fleet import FleetReport, evaluate_fleet
from shipyard.rules.loads import with_loads
from shipyard.rules.report import Finding, Report, malformed, ranked


def price(opened: Opened) -> Report | FleetReport:
    """Raises InputError only for an unknown ruleset or a broken catalog."""
    document = opened.document
    try:
        report: Report | FleetReport
        if isinstance(document, Design):
            report = price_design(document, opened.shelf)
        else:
            report = price_fleet(document, opened.shelf, opened.path and opened.path.parent)
    except InputError as error:
        if error.file:
            raise InputError(opened.label, str(error)) from error
        raise InputError(opened.label, error.problems[0].message, error.problems[0].place) from error
    if not opened.findings:
        return report
    return replace(report, findings=ranked([*opened.findings, *report.findings]))


def price_design(design: Design, shelf: Shelf) -> Report:
    report = evaluate(design, shelf.ruleset(design.rules, design.options))
    return _naming_packs(report, shelf) if report.malformed else report


def packs_that_mend(report: Report, shelf: Shelf) -> dict[Finding, str]:
    """For each malformed value that a pack would give a meaning to, that pack; the least disruptive wins."""
    design, trials = report.design, []
    for pack in shelf.packs(design.rules).keys() - set(design.options):
        try:
            trial = evaluate(design, shelf.ruleset(design.rules, [*design.options, pack]))
        except InputError:
            continue
        if not trial.ruleset.refused.keys() - report.ruleset.refused.keys():
            faults = [finding for finding in trial.findings if finding.malformed]
            trials.append((len(faults), pack, {(finding.code, finding.where) for finding in faults}))
    return {
        finding: pack
        for _, pack, left in sorted(trials, key=lambda trial: trial[:2], reverse=True)
        for finding in report.findings
        if finding.code in ("unknown-system", "unknown-key", "bad-value")
        and (finding.code, finding.where) not in left
        and ("unknown-system", finding.where.split(".")[0]) not in left
    }


def _naming_packs(report: Report, shelf: Shelf) -> Report:
    packs = packs_that_mend(report, shelf)

    def named(finding: Finding) -> Finding:
        what = finding.message.split(";")[0]
        return replace(finding, message=f"{what}; the pack '{packs[finding]}' allows it: add that to options")

    return replace(report, findings=tuple(named(f) if f in packs else f for f in report.findings))


def find_design(fleet: Fleet, name: str, folder: Path | None) -> tuple[Design, Path | None]:
    """The design that a fleet's entry names, and its file if it has one."""
    if name.lower() in fleet.designs:
        return fleet.designs[name.lower()], None
    if key := library.find(name):
        return library.design(key), None
    if not name.lower().endswith(".toml") or folder is None:
        raise InputError("", unknown("design", name, [*fleet.designs, *library.ids()]))
    path = folder / name.replace("\\", "/")
    try:
        if not path.resolve().is_relative_to(folder.resolve()):
            raise InputError(name, "is outside the fleet's folder; copy it in")
        if not path.is_file():
            raise InputError("", unknown("design file", name, [each.name for each in folder.glob("*.toml")]))
    except (OSError, RuntimeError) as error:
        raise InputError(name, f"cannot be read: {error}") from error
    design = parse_document(read_text(path), name)
    if not isinstance(design, Design):
        raise InputError(name, "is a fleet, not a design")
    return design, path


def price_fleet(fleet: Fleet, shelf: Shelf, folder: Path | None = None) -> FleetReport:
    reports = [_price_entry(fleet, index, entry, shelf, folder) for index, entry in enumerate(fleet.ships)]
    # An option may be meant for the ships of another ruleset that the fleet admits.
    guests = {pack.id for report in reports if isinstance(report, Report) for pack in report.ruleset.packs}
    options = [
        option for option in fleet.options if option not in guests or shelf.has_pack(fleet.rules, option)
    ]
    return evaluate_fleet(fleet, shelf.ruleset(fleet.rules, options), reports)


def _price_entry(
    fleet: Fleet, index: int, entry: ShipEntry, shelf: Shelf, folder: Path | None
) -> Report | Finding:
    try:
        design, path = find_design(fleet, entry.design, folder)
        if path and path.parent != folder:
            shelf = shelf.beside(path.parent)
        design = with_options(design, [each for each in fleet.options if shelf.has_pack(design.rules, each)])
        design = with_loads(design, entry.loads, shelf.ruleset(design.rules, design.options))
        return _price_once(_ByContent(design), shelf)
    except InputError as error:
        return malformed("bad-design", f"ships[{index}].design", str(error))
    except ValueError as error:
        return malformed("bad-load", f"ships[{index}].loads", str(error))


class _ByContent(str):
    """A design as a cache key."""

    design: Design

    def __new__(cls, design: Design) -> "_ByContent":
        key = super().__new__(cls, design.model_dump_json())
        key.design = design
        return key


@lru_cache(maxsize=256)
def _price_once(key: _ByContent, shelf: Shelf) -> Report:
    return price_design(key.design, shelf)
