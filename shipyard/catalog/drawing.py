"""What a catalog says about the record card."""

from pydantic import Field

from shipyard.catalog.formula import Formula, Template
from shipyard.reading import Table


class MarkPlace(Table):
    x: float = 0
    y: float = 0
    white: bool = False


class Symbol(Table):
    """Four layers of shapes in a box round the origin, and a short form for the terminal."""

    text: str = ""
    outline: tuple[str, ...] = ()
    solid: tuple[str, ...] = ()
    cut: tuple[str, ...] = ()
    lines: tuple[str, ...] = ()
    mark: MarkPlace = MarkPlace()
    size: tuple[float, float] = (10, 10)


class Track(Table):
    """Boxes to cross off."""

    label: Template = Template("")
    boxes: Formula = Field(description="How many, or a list with the text of each.")
    shape: Template = Field(default=Template("box"), description="The symbol that each box is drawn as.")
    when: Formula = Formula("true")


class Chart(Table):
    """A small table of figures."""

    title: Template = Template("")
    columns: tuple[str, ...] = ()
    rows: Formula = Field(description="A list of rows, each a list of cells.")
    when: Formula = Formula("true")


class Armour(Table):
    layers: Formula = Field(description="Boxes in each layer, innermost first.")
    shape: str = "circle"


class Marker(Table):
    """A symbol at the end of hull rows."""

    symbol: str
    rows: Formula = Field(description="For each row: a mark, true for the bare symbol, or false or 0.")


class Drawn(Table):
    """How a system appears on the card."""

    symbol: Template | None = Field(default=None, description="By default its id; empty for nothing drawn.")
    mark: Template = Field(default=Template(""), description="Text on the symbol.")
    zone: Template = Field(default=Template(""), description="The part of the card that it belongs in.")
    pieces: Formula | None = Field(default=None, description="A list of marks: one symbol is drawn for each.")
    tracks: dict[str, Track] = {}


class CardSpec(Table):
    layout: str = "full-thrust"
    hull: Formula = Field(default=Formula("[]"), description="Boxes in each hull row.")
    thresholds: Formula = Field(default=Formula("[]"), description="The text at the end of each hull row.")
    stars: Formula = Field(
        default=Formula("[]"), description="The hull boxes, counted from 1, that hold crew."
    )
    turn: Formula = Field(default=Formula("0"), description="Degrees by which every arc is turned clockwise.")
    armour: dict[str, Armour] = {}
    markers: dict[str, Marker] = {}
    tracks: dict[str, Track] = {}
    charts: dict[str, Chart] = {}
    notes: dict[str, Template] = Field(
        default={}, description="Short lines on the card; an empty one is left out."
    )
