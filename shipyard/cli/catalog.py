"""`shipyard catalog`."""

from pathlib import Path
from typing import Annotated

import typer

from shipyard.cli.output import say, say_table
from shipyard.files.home import shelf_for

run = typer.Typer(help="Browse and test the catalogs.", no_args_is_help=True)


@run.command("list")
def list_catalogs(rules: Annotated[str | None, typer.Argument(help="A ruleset.")] = None) -> None:
    """List the rulesets and their packs, your own included."""
    shelf = shelf_for(Path())
    for header in [shelf.ruleset(rules.lower()).header] if rules else shelf.rulesets():
        say(f"{header.id}: {header.name}", bold=True)
        say(f"  {header.description}")
        packs = [
            (key, file.pack.description or file.pack.name) for key, file in shelf.packs(header.id).items()
        ]
        say_table([("Pack", ""), *packs])
        say()
