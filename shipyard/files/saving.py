"""Our own file format, written; and writes that cannot leave half a file."""

import os
import re
import shutil
import unicodedata
from collections import Counter
from collections.abc import Container
from contextlib import suppress
from difflib import SequenceMatcher
from itertools import count
from pathlib import Path
from secrets import token_hex
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, Array, InlineTable, Table

from shipyard.errors import InputError
from shipyard.files.documents import Document, parse_document
from shipyard.model.design import FORMAT
from shipyard.model.fleet import Fleet
from shipyard.reading import Data, read_text

DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d")  # names that Windows keeps for itself
DAMAGE = ("ships", "", "damage")
SECTIONS = ((), ("frame",), ("source",), ("ships", ""), DAMAGE)
AFTER_THE_SYSTEM = ("nth", "count", "lost", "used")
"""An entry says first which system it is."""
STRING_OR_COMMENT = re.compile(
    r""""{3}(?:\\.|[^\\])*?"{3,5}|'{3}.*?'{3,5}|"(?:\\.|[^"\\])*"|'[^']*'|#[^\n]*""", re.DOTALL
)


def slug(name: str) -> str:
    """A name as a safe file name or key."""
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFC", name).lower())
    text = "-".join(words)[:60].strip("-") or "unnamed"
    return f"{text}-ship" if DEVICES.fullmatch(text) else text


def unused(name: str, taken: Container[str]) -> str:
    return name if name not in taken else next(each for n in count(2) if (each := f"{name}-{n}") not in taken)


def new_path(folder: Path, name: str, suffix: str = ".toml") -> Path:
    """A path for something of this name that overwrites nothing."""
    return folder / (unused(slug(name), {path.stem.lower() for path in folder.glob(f"*{suffix}")}) + suffix)


def write(path: Path, content: str | bytes) -> None:
    """Replace the file whole, or leave it as it was."""
    target = Path(os.path.realpath(path))
    temporary = target.with_name(f".{token_hex(6)}.tmp")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise InputError(path, "cannot be written: it is read-only, or not an ordinary file")
        with temporary.open("xb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, temporary)
        temporary.replace(target)
    except OSError as error:
        raise InputError(path, f"cannot be written: {error.strerror}") from error
    finally:
        with suppress(OSError):
            temporary.unlink()


def save(document: Document, path: Path) -> str:
    """Write a document over its file, keeping that file's comments and layout. Returns the text."""
    try:
        text = dumps(document, read_text(path))
    except InputError:
        text = dumps(document)
    write(path, text)
    return text


def dumps(document: Document, over: str = "") -> str:
    """The document as TOML. Given the text that it came from, only what changed is rewritten."""
    new, old = _data(document), over.replace("\r\n", "\n")
    if not over:
        return _rewritten("", {}, new)
    # A layout that cannot take the edit must never cost the edit itself.
    for base, before in ((old, _data(parse_document(old, ""))), ("", {})):
        with suppress(InputError, TOMLKitError):
            text = _with_comments(_rewritten(base, before, new), old)
            if _data(parse_document(text, "")) == new:
                return text.replace("\n", "\r\n") if "\r\n" in over else text
    return dumps(document)


def _rewritten(text: str, old: Data, new: Data) -> str:
    toml = tomlkit.parse(text)
    _update(toml, old, new, ())
    return toml.as_string()


def _comments(text: str) -> list[tuple[int, str]]:
    """Each with the number of its line, from 0."""
    found = (each for each in STRING_OR_COMMENT.finditer(text) if each[0].startswith("#"))
    return [(text.count("\n", 0, each.start()), each[0].rstrip()) for each in found]


def _with_comments(text: str, old: str) -> str:
    """Put back, as lines of their own, the comments that went out with what was removed."""
    lost = Counter(comment for _, comment in _comments(old))
    if not (lost := lost - Counter(comment for _, comment in _comments(text))):
        return text
    was, lines = old.split("\n"), text.split("\n")
    changes = [each for each in SequenceMatcher(None, was, lines, False).get_opcodes() if each[0] != "equal"]
    for number, comment in reversed(_comments(old)):
        at = next((first for _, start, end, first, _ in changes if start <= number < end), None)
        if lost[comment] and at is not None:
            lost[comment] -= 1
            lines.insert(at, was[number][: len(was[number]) - len(was[number].lstrip())] + comment)
    return "\n".join(lines)


def _data(document: Document) -> Data:
    data = {"format": FORMAT, **document.model_dump(exclude_defaults=True)}
    return (
        {**data, "ships": data.get("ships", ())}
        if isinstance(document, Fleet)
        else {**data, "frame": document.frame}
    )


def _item(value: Any, at: tuple[str, ...]) -> Any:
    """A new value in our layout: a table for each section and ship, and a line for each system or loss."""
    path = at[2:] if at[0] == "designs" else at
    if isinstance(value, dict):
        sectioned = path in SECTIONS or (at[0] == "events" and "inline" not in at and len(at) <= 3)
        bare = at in (("designs",), ("events",))
        table = tomlkit.table(is_super_table=bare) if sectioned else tomlkit.inline_table()
        last = AFTER_THE_SYSTEM if "system" in value else ("systems",) * (at == DAMAGE)
        keys = sorted(value, key=lambda key: key in last)
        _update(table, {}, {key: value[key] for key in keys}, at)
        return table if sectioned or not value else tomlkit.value(f"{{ {table.as_string()[1:-1]} }}")
    if isinstance(value, list | tuple):
        items = tomlkit.aot() if at == ("ships",) and value else tomlkit.array()
        items.extend(_item(item, (*at, "")) for item in value)
        listed = path in (("systems",), (*DAMAGE, "systems")) or (at[0], *at[2:]) == ("events", "rules")
        return items.multiline(True) if isinstance(items, Array) and listed and value else items
    return tomlkit.string(value, multiline=True) if isinstance(value, str) and "\n" in value[1:] else value


def _update(table: Any, old: Data, new: Data, at: tuple[str, ...]) -> None:
    typed = {key.lower(): key for key in table}
    for key in old.keys() - new.keys():
        table.pop(typed.get(key, key), None)
    for key, value in new.items():
        if key not in old or repr(old[key]) != repr(value):
            _set(table, typed.get(key, key), old.get(key), value, (*at, key))


def _set(parent: Any, key: str | int, old: Any, new: Any, at: tuple[str, ...]) -> None:
    current = parent[key] if isinstance(key, int) else parent.get(key)
    if isinstance(current, dict) and isinstance(old, dict) and isinstance(new, dict):
        if isinstance(current, InlineTable) and old.keys() != new.keys():
            parent[key] = _item(new, (*at, "inline"))
        else:
            _update(current, old, new, at)
    elif isinstance(current, Array | AoT) and old and new and isinstance(new, list | tuple):
        _update_list(current, old, new, (*at, ""))
    else:
        parent[key] = _item(new, at)


def _matches(old: Any, new: Any) -> dict[int, int]:
    """Which old item each new one was: an equal one or, between those, one of the same system or design."""

    def kind(item: Any) -> str:
        return repr(item.get("system", item.get("design"))) if isinstance(item, dict) else ""

    found: dict[int, int] = {}
    for _, start, end, first, last in SequenceMatcher(
        None, [*map(repr, old)], [*map(repr, new)], False
    ).get_opcodes():
        alike = SequenceMatcher(None, [*map(kind, old[start:end])], [*map(kind, new[first:last])], False)
        for _, a, a_end, b, b_end in alike.get_opcodes():
            found.update(zip(range(first + b, first + b_end), range(start + a, start + a_end), strict=False))
    return found


def _update_list(items: Array | AoT, old: Any, new: Any, at: tuple[str, ...]) -> None:
    matches = _matches(old, new)
    for index in sorted({*range(len(old))} - {*matches.values()}, reverse=True):
        del items[index]
    for index, value in enumerate(new):
        if index in matches:
            if repr(before := old[matches[index]]) != repr(value):
                _set(items, index, before, value, at)
        elif isinstance(items, AoT):
            table: Table = tomlkit.table()
            _update(table, {}, value, at)
            items.insert(index, table)
        else:
            items.insert(index, _item(value, (*at, "inline")))
