"""What a catalog says about combat."""

from shipyard.reading import Table


class Dice(Table):
    """How a system fires or defends."""


class Combat(Table):
    """A ruleset's rules of damage."""
