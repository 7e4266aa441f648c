"""Our own file format, written; and writes that cannot leave half a file."""

import os
import re
import shutil
import unicodedata
from collections.abc import Container
from contextlib import suppress
from difflib import SequenceMatcher
from itertools import count
from pathlib import Path
from secrets import token_hex
from typing import Any

import tomlkit
from tomlkit.items import AoT, Array, InlineTable, Table

from shipyard.errors import InputError
from shipyard.files.documents import Document, parse_document
from shipyard.model.design import FORMAT
from shipyard.model.fleet import Fleet
from shipyard.reading import Data, read_text

DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d")  # names that Windows keeps for itself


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
    new = _data(document)
    if over:
        toml = tomlkit.parse(over.replace("\r\n", "\n"))
        _update(toml, _data(parse_document(over, "")), new, ())
        text = toml.as_string()
        # A layout that cannot take the edit must never cost the edit itself.
        with suppress(InputError):
            if _data(parse_document(text, "")) == new:
                return text.replace("\n", "\r\n") if "\r\n" in over else text
    toml = tomlkit.document()
    _update(toml, {}, new, ())
    return toml.as_string()


def _data(document: Document) -> Data:
    data = {"format": FORMAT, **document.model_dump(exclude_defaults=True)}
    return (
        {**data, "ships": data.get("ships", ())}
        if isinstance(document, Fleet)
        else {**data, "frame": document.frame}
    )


def _item(value: Any, at: tuple[str, ...]) -> Any:
    """A new value in our layout: a table for each section and ship, and a line for each system."""
    path = at[2:] if at[0] == "designs" else at
    if isinstance(value, dict):
        sectioned = path in ((), ("frame",), ("source",), ("ships", ""))
        table = tomlkit.table(is_super_table=at == ("designs",)) if sectioned else tomlkit.inline_table()
        keys = sorted(value, key=lambda key: key == "count" and "system" in value)
        _update(table, {}, {key: value[key] for key in keys}, at)
        return table
    if isinstance(value, list | tuple):
        items = tomlkit.aot() if at == ("ships",) and value else tomlkit.array()
        items.extend(_item(item, (*at, "")) for item in value)
        return items.multiline(True) if isinstance(items, Array) and path == ("systems",) and value else items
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


def _update_list(items: Array | AoT, old: Any, new: Any, at: tuple[str, ...]) -> None:
    matcher = SequenceMatcher(None, [*map(repr, old)], [*map(repr, new)], autojunk=False)
    for tag, start, end, first, last in reversed(matcher.get_opcodes()):
        if tag == "equal":
            continue
        paired = min(end - start, last - first)
        for index in reversed(range(start + paired, end)):
            del items[index]
        for offset in range(last - first):
            value = new[first + offset]
            if offset < paired:
                _set(items, start + offset, old[start + offset], value, at)
            elif isinstance(items, AoT):
                table: Table = tomlkit.table()
                _update(table, {}, value, at)
                items.insert(start + offset, table)
            else:
                items.insert(start + offset, _item(value, (*at, "inline")))
