"""`shipyard check`."""

from dataclasses import replace
from typing import Annotated

import typer

from shipyard.cli.output import say, say_findings, say_json, say_table, status
from shipyard.errors import InputError
from shipyard.files.documents import Opened
from shipyard.files.opening import open_all
from shipyard.files.pricing import price
from shipyard.files.results import error_findings, result_json
from shipyard.files.summary import summarise
from shipyard.model.fleet import Fleet
from shipyard.rules.fleet import FleetReport
from shipyard.rules.report import Report

Result = Report | FleetReport | InputError


def run(
    paths: Annotated[list[str], typer.Argument(metavar="PATH...", help="Files, folders or library ids.")],
    limit: Annotated[
        int | None, typer.Option(min=0, help="The points limit, instead of each fleet's.")
    ] = None,
    json: Annotated[bool, typer.Option("--json", help="Print the results as JSON.")] = False,
) -> None:
    """Price and validate designs, fleets, or folders of them."""
    results = [_check(opened, limit) for opened in open_all(paths)]
    if json:
        say_json([result_json(file, result) for file, result in results])
    else:
        for file, result in results:
            _show(file, result)
    raise typer.Exit(max((status(result) for _, result in results), default=0))


def _check(opened: Opened | InputError, limit: int | None) -> tuple[str, Result]:
    if isinstance(opened, InputError):
        return opened.file, opened
    if limit is not None and isinstance(opened.document, Fleet):
        opened = replace(opened, document=opened.document.model_copy(update={"limit": limit}))
    try:
        return opened.label, price(opened)
    except InputError as error:
        return opened.label, error


def _show(file: str, result: Result) -> None:
    if isinstance(result, InputError):
        say_findings(error_findings(result), f"{file}: ", err=True)
        return
    summary = summarise(result)
    say(f"{summary.title}  [{file}]", bold=True)
    say(summary.subtitle)
    if summary.rows:
        say()
        say_table([summary.columns, *summary.rows, *summary.totals], summary.numeric, len(summary.totals))
    say()
    for label, value in summary.figures:
        say(f"  {label}: {value}")
    say_findings(result.findings, "  ")
    say(f"  {summary.verdict}\n", "green" if result.legal else "red", bold=True)
