"""The error for input that cannot be used, as opposed to a broken game rule or a bug."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import NamedTuple


class Problem(NamedTuple):
    place: str
    message: str


class InputError(Exception):
    """Something could not be read or written: the file, and every problem found in it."""

    def __init__(self, file: object, message: str, place: str = "", more: Iterable[Problem] = ()) -> None:
        self.file = str(file)
        self.problems = (Problem(place, message), *more)
        super().__init__("\n".join(": ".join(filter(None, (self.file, *p))) for p in self.problems))


def unknown(kind: str, name: object, known: Iterable[object]) -> str:
    """Say that a name is unknown, offering the nearest valid one or else a short list."""
    names = {str(each).lower(): str(each) for each in known}
    typed = str(name)[:80]
    message = f"unknown {kind} '{typed}'"
    if near := get_close_matches(typed.lower(), names, n=1):
        return f"{message}; did you mean '{names[near[0]]}'?"
    return f"{message}; choose from {', '.join(names.values())}" if 0 < len(names) <= 16 else message
