"""Events: the built-in ones, an organiser's files, and those that fleets name or carry."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from shipyard.catalog.shelf import Shelf, built_in_rulesets
from shipyard.catalog.source import BUILT_IN, CatalogFile
from shipyard.errors import InputError, unknown
from shipyard.files import library
from shipyard.files.documents import OtherKind, check_format, file_inside, parse_document
from shipyard.model.design import Design
from shipyard.model.event import Event
from shipyard.model.fleet import Fleet
from shipyard.reading import Data, parse_toml, read_text, validate
from shipyard.rules.design import evaluate
from shipyard.rules.event_names import check_names
from shipyard.rules.likeness import content, same_build
from shipyard.rules.report import Report


@dataclass(frozen=True)
class OpenedEvent:
    event: Event
    shelf: Shelf
    """The only catalogs that price its entries."""

    @property
    def house_files(self) -> list[CatalogFile]:
        """The organiser's catalogs that the event names."""
        named = {*self.event.rulesets, *self.event.options, *(self.event.packs or ())}
        files = [file for layer in reversed(self.shelf.house) for file in layer]
        return list({f.header.id: f for f in files if f.header and f.header.id in named}.values())


@cache
def _built_in() -> dict[str, Path]:
    return {path.stem: path for path in sorted(BUILT_IN.glob("events/*.toml"))}


def list_events(folder: Path | None = None) -> dict[str, Event]:
    """The events that a fleet in this folder can name, by what its `event` would be."""
    events = {}
    for path in sorted(folder.glob("*.[tT][oO][mM][lL]")) if folder else ():
        try:
            try:
                parse_document(read_text(file_inside(path.parent, path.name, "event")), path)
            except OtherKind:
                events[path.name] = _read(_data(path), path)
        except InputError:
            continue
    return events | {key: _read(_data(path), key) for key, path in _built_in().items()}


def open_event(source: str) -> OpenedEvent:
    """An organiser's event, by built-in id or path. Its house catalogs are those beside it, and no others."""
    if built_in := _built_in().get(source.strip().lower()):
        return _opened(read_text(built_in), source, Shelf())
    path = Path(source)
    if not path.suffix:
        raise InputError("", unknown("event", source, _built_in()))
    return _opened(read_text(path), source, Shelf().beside(path.parent))


def fleet_event(fleet: Fleet, shelf: Shelf, folder: Path | None) -> OpenedEvent:
    """The event that a fleet names: a key of its `[events]`, a built-in id, or a file in its folder."""
    name = fleet.event.strip()
    if name.lower() in fleet.events:
        return _checked(fleet.events[name.lower()], f"events.{name}", shelf)
    if path := _built_in().get(name.lower()):
        return _opened(read_text(path), name, shelf)
    path = _file(fleet, folder)
    return _opened(read_text(path), name, shelf.beside(path.parent))


def event_to_embed(fleet: Fleet, folder: Path | None) -> Data | None:
    """The event file that a fleet must carry to stand alone, if it names one."""
    name = fleet.event.strip().lower()
    return None if not name or name in fleet.events or name in _built_in() else _data(_file(fleet, folder))


def event_data(source: str) -> Data | None:
    """What a fleet must carry to name an organiser's event; a built-in one needs nothing."""
    return None if source.strip().lower() in _built_in() else _data(Path(source))


def _file(fleet: Fleet, folder: Path | None) -> Path:
    name = fleet.event.strip()
    if folder is None or not name.lower().endswith(".toml"):
        raise InputError("", unknown("event", name, [*fleet.events, *_built_in()]))
    return file_inside(folder, name, "event")


def _data(path: Path) -> Data:
    return parse_toml(read_text(path), path)


def _read(data: Data, file: object) -> Event:
    check_format(data, file)
    if not data:
        raise InputError(file, "is empty, and would pass every entry; give it a name or a limit")
    if data.keys() & {"ships", "frame", "systems", "pack", "ruleset"}:
        raise InputError(file, "is a fleet, a design or a catalog, not an event")
    return validate(Event, {"name": Path(str(file)).stem} | data, file)


def _checked(data: Data, file: str, shelf: Shelf) -> OpenedEvent:
    event = _read(data, file)
    check_names(event, shelf, file, _titles)
    return OpenedEvent(event, shelf)


@lru_cache(maxsize=64)
def _opened(text: str, file: str, shelf: Shelf) -> OpenedEvent:
    return _checked(parse_toml(text, file), file, shelf)


def _titles() -> Iterator[str]:
    for design in library.search().values():
        yield from (design.name, design.type, design.faction)


@cache
def _originals(rules: str) -> dict[Hashable, list[Report]]:
    originals: dict[Hashable, list[Report]] = {}
    for design in (library.design(key) for key in library.ids() if key.startswith(f"{rules}/")):
        report = evaluate(design, Shelf().ruleset(rules, design.options))
        if report.totals:
            originals.setdefault(content(report), []).append(report)
    return originals


@lru_cache(maxsize=256)
def original(report: Report) -> Design | None:
    """The library design with the same content. Of twins, the one that it claims to be."""
    if report.ruleset.id not in built_in_rulesets():
        return None
    own = report.design
    twins = [
        b.design for b in _originals(report.ruleset.id).get(content(report), ()) if same_build(report, b)
    ]
    return max(twins, key=lambda book: (book.faction == own.faction, book.name == own.name), default=None)
