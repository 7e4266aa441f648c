"""A ruleset's firing arcs, and the geometry of sets of them."""

import cmath
import math
import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations

from shipyard.errors import unknown

Span = tuple[int, int]  # degrees clockwise from the bow: from, to


class Compass:
    """Arcs by their upper-case names, in the ruleset's order, and its named mounts."""

    def __init__(self, spans: Mapping[str, Span], mounts: Mapping[str, Sequence[str]]) -> None:
        self.spans = {name.upper(): span for name, span in spans.items()}
        self.names = list(self.spans)
        self.is_ring = len(spans) <= 8 and sum((end - start) % 360 for start, end in spans.values()) == 360
        """Whether a few arcs divide the circle between them, as opposed to many that may overlap."""
        self.mounts: dict[str, list[str]] = {}
        self.mounts = {name: self.read(arcs) for name, arcs in mounts.items()}

    def read(self, value: object) -> list[str]:
        """Typed arcs or mount names, as a list or in one text, in the ruleset's order."""
        arcs: list[str] = []
        for item in value if isinstance(value, list | tuple) else [value]:
            for word in re.findall(r"[^\s,+/]+", str(item)):
                if word.upper() in self.spans:
                    arcs.append(word.upper())
                elif word.lower() in self.mounts:
                    arcs += self.mounts[word.lower()]
                else:
                    raise ValueError(unknown("arc", word, [*self.names, *self.mounts]))
        if len(set(arcs)) < len(arcs):
            raise ValueError(f"an arc is given twice in {' '.join(arcs[:20])}")
        return self.ordered(arcs)

    def ordered(self, arcs: Iterable[str]) -> list[str]:
        return sorted(arcs, key=self.names.index)

    def _starts(self, arcs: Sequence[str]) -> list[str]:
        """The arcs at which an unbroken run begins."""
        ends = {self.spans[arc][1] % 360 for arc in arcs}
        return [arc for arc in arcs if self.spans[arc][0] % 360 not in ends]

    def adjacent(self, arcs: Sequence[str]) -> bool:
        return bool(arcs) and len(self._starts(arcs)) <= 1

    def clockwise(self, arcs: Sequence[str]) -> list[str]:
        """As players say them: FP F FS, not F FS FP."""
        starts = self._starts(arcs) if self.is_ring else []
        first = arcs.index(starts[0]) if starts else 0
        return [*arcs[first:], *arcs[:first]]

    def text(self, arcs: Sequence[str]) -> str:
        return (" " if self.is_ring else "+").join(self.clockwise(arcs))

    def bearing(self, arcs: Iterable[str]) -> int | None:
        """Where the arcs face on the whole, from -179 (port) to 180 degrees; None if they balance out."""
        pull = sum(
            cmath.rect(1, math.radians(a + (b - a) % 360 / 2)) for a, b in map(self.spans.__getitem__, arcs)
        )
        return None if abs(pull) < 1e-6 else 180 - (180 - round(math.degrees(cmath.phase(pull)))) % 360

    def mirror(self, arcs: Iterable[str]) -> list[str]:
        """The same mount on the other side of the ship."""

        def image(arc: str) -> str:
            start, end = self.spans[arc]
            twins = [n for n, (a, b) in self.spans.items() if (a + end) % 360 == (b + start) % 360 == 0]
            # Two arcs may share a span, so pair them off in order.
            peers = [n for n, span in self.spans.items() if span == (start, end)]
            return twins[peers.index(arc)] if len(twins) == len(peers) else arc

        return self.ordered(map(image, arcs))

    def patterns(self) -> list[list[str]]:
        """Every set of a ring's arcs, smallest first. Otherwise the single arcs stand for their sets."""
        counts = range(1, len(self.names) + 1) if self.is_ring else [1]
        return [list(arcs) for count in counts for arcs in combinations(self.names, count)]

    def plainest(self, patterns: Iterable[list[str]]) -> list[str]:
        """Of some sets, the fewest adjacent arcs that face forward, as far as there are such."""

        def oddness(arcs: list[str]) -> tuple[bool, bool, int, int]:
            turn = abs(self.bearing(arcs) or 0)
            return not self.adjacent(arcs), turn > 45, len(arcs), turn

        return min(patterns, key=oddness, default=[])
