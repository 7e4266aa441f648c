"""`print`: the reference fleet and ten times as many ships, cold; and the whole pack, warm."""

from collections.abc import Iterator
from pathlib import Path

from timing import EXAMPLES, Case, command

from shipyard.files.bundle import standalone
from shipyard.files.opening import open_one
from shipyard.files.pricing import price
from shipyard.files.saving import save
from shipyard.printing.job import print_files


def cases(folder: Path) -> Iterator[Case]:
    source, out = EXAMPLES / "task-force.toml", folder / "out.pdf"
    opened = open_one(str(source))
    fleet = standalone(opened)
    save(fleet.model_copy(update={"ships": fleet.ships * 10, "limit": None}), large := folder / "120.toml")
    yield Case(
        "`print --only cards`, 12 ships", command("print", source, "--only", "cards", "-o", out), floors=2.3
    )
    cards = command("print", large, "--only", "cards", "-o", out)
    yield Case("`print --only cards`, 120 ships", cards, floors=10, repeats=3)
    yield Case("`print`, the whole 12-ship pack", command("print", source, "-o", out))

    def warm() -> None:
        print_files([(opened, price(opened))], out)

    warm()
    yield Case("The whole 12-ship pack, from the running UI", warm, floors=1.5)
    yield Case("`print`, one card as PNG", command("print", "fleet-book/huron", "-o", folder / "out.png"))
