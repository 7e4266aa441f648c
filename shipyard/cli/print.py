"""`shipyard print`."""

import gc
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from shipyard.cli.output import UNUSABLE, complain, say, say_findings, status
from shipyard.errors import InputError, unknown
from shipyard.files.opening import open_all
from shipyard.files.pricing import price
from shipyard.printing.options import Layout, Options, Paper, Part


def run(
    paths: Annotated[list[str], typer.Argument(metavar="PATH...", help="Files, folders or library ids.")],
    out: Annotated[
        Path, typer.Option("--out", "-o", help="A .pdf or .html; for one design also .svg or .png.")
    ],
    paper: Annotated[Paper, typer.Option(case_sensitive=False)] = Paper.A4,
    only: Annotated[
        list[str] | None,
        typer.Option(metavar="PARTS", help=f"Some of {', '.join(Part)}, with commas between."),
    ] = None,
    layout: Annotated[
        Layout,
        typer.Option(
            case_sensitive=False, help="Cards packed tightly, one large to a page, or cut for sleeves."
        ),
    ] = Layout.PACKED,
) -> None:
    """Print record sheets: a roster, the cards, an orders chart and a quick reference."""
    from shipyard.printing.job import Priced, check_inputs, print_files

    options = Options(paper, _parts(only), layout)
    check_inputs(paths, out)
    priced: list[Priced] = []
    faults: list[InputError] = []
    for opened in open_all(paths):
        try:
            if isinstance(opened, InputError):
                raise opened
            priced.append((opened, price(opened)))
        except InputError as error:
            complain(error)
            check_inputs([error.file], out)
            faults.append(error)
    with _working() as progress:
        left_out = print_files(priced, out, options, progress)
    for error in left_out:
        complain(error)
    for each, report in priced:
        if not report.malformed:
            say_findings(report.errors, f"{each.label}: ", err=True)
    say(f"Wrote {out}")
    raise typer.Exit(UNUSABLE if faults or left_out else max(status(report) for _, report in priced))


def _parts(typed: list[str] | None) -> frozenset[Part]:
    words = " ".join(typed or ()).replace(",", " ").lower().split()
    if stray := next((word for word in words if word not in list(Part)), None):
        raise InputError("", unknown("part", stray, Part), "--only")
    return frozenset(map(Part, words) if words else Part)


@contextmanager
def _working() -> Iterator[Callable[[str], None]]:
    """Shows progress on a terminal. Typesetting makes many lasting objects, so it collects garbage seldom."""
    thresholds = gc.get_threshold()
    gc.set_threshold(200_000)
    try:
        if sys.stderr.isatty():
            from rich.console import Console

            with Console(stderr=True).status("Printing") as spinner:
                yield spinner.update
        else:
            yield lambda _: None
    finally:
        gc.set_threshold(*thresholds)
