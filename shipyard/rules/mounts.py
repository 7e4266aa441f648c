"""Which sets of arcs a system may have."""

from collections.abc import Mapping
from itertools import groupby
from typing import Any

from shipyard.catalog.arcs import Compass
from shipyard.catalog.ruleset import Ruleset
from shipyard.catalog.scope import Scope
from shipyard.rules.lines import system_scope

RING = 8
"""With more arcs than this there are too many sets to list, and the single arcs stand for them."""


def legal_arcs(ruleset: Ruleset, key: str, values: Mapping[str, Any], ship: Scope) -> list[list[str]]:
    """The sets that a system may have with these (read) parameters, smallest first."""
    system, compass = ruleset.systems[key], ruleset.compass
    return [
        arcs
        for arcs in compass.patterns(RING if len(compass.names) <= RING else 1)
        if system.arcs
        and system.arcs(system_scope(ruleset, key, system, {**values, "arcs": arcs}, ship.given()))
    ]


def describe(patterns: list[list[str]], compass: Compass) -> str:
    """Sets of arcs in words, such as "3 adjacent arcs or all 6 arcs"."""
    if len(compass.names) > RING:
        return "arcs from " + " ".join(arc for arcs in patterns for arc in arcs)
    ways = []
    for count, group in groupby(patterns, len):
        legal = list(group)
        every = [arcs for arcs in compass.patterns(count) if len(arcs) == count]
        runs = [arcs for arcs in every if compass.adjacent(arcs)]
        if legal == every:
            ways.append(f"all {count} arcs" if len(every) == 1 else f"any {count} arc" + "s" * (count > 1))
            continue
        if runs and all(run in legal for run in runs):
            ways.append(f"{count} adjacent arcs")
            legal = [arcs for arcs in legal if arcs not in runs]
        ways += [compass.text(arcs) for arcs in legal]
    return " or ".join(filter(None, [", ".join(ways[:-1]), *ways[-1:]])) or "no arcs"
