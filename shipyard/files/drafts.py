"""Unsaved work, kept on disk after every edit so that it outlives the process."""

from contextlib import suppress
from pathlib import Path

from pydantic import ValidationError

from shipyard.catalog.source import catalog_file
from shipyard.errors import InputError
from shipyard.files.documents import Document, Opened
from shipyard.files.home import home, shelf_for
from shipyard.files.saving import write
from shipyard.model.design import Design
from shipyard.model.fleet import Fleet
from shipyard.reading import Table, read_bytes


class Draft(Table):
    id: str
    design: Design | None = None
    fleet: Fleet | None = None
    folder: Path
    path: Path | None = None
    on_disk: str | None = None
    """The text of its file when work began, by which a later change to that file is noticed."""
    catalogs: dict[str, str] = {}
    """House rules that came with a copy, as from a PDF, and may be nowhere else."""

    @property
    def document(self) -> Document:
        document = self.design or self.fleet
        assert document
        return document

    @property
    def opened(self) -> Opened:
        shelf = shelf_for(self.folder).holding(catalog_file(*each) for each in self.catalogs.items())
        return Opened(self.document, str(self.path or ""), shelf, self.path)


def _path(key: str) -> Path:
    return home() / ".drafts" / f"{key}.json"


def keep(draft: Draft) -> None:
    write(_path(draft.id), draft.model_dump_json(exclude_defaults=True))


def discard(key: str) -> None:
    with suppress(OSError):
        _path(key).unlink()


def waiting() -> list[Draft]:
    """Every draft that can be read, the latest first."""
    found = []
    for path in (home() / ".drafts").glob("*.json"):
        with suppress(InputError, OSError, ValidationError):
            draft = Draft.model_validate_json(read_bytes(path))
            if draft.id == path.stem and (draft.design or draft.fleet):
                found.append((path.stat().st_mtime, draft))
    return [draft for _, draft in sorted(found, key=lambda each: each[0], reverse=True)]
