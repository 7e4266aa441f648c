from itertools import count

import pytest
import tomlkit

from shipyard.files.events import open_event
from shipyard.files.opening import open_one
from shipyard.files.pricing import price


@pytest.fixture
def write(tmp_path):
    """Writes text, or a table as TOML, and gives the path."""

    def run(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content if isinstance(content, str) else tomlkit.dumps(content), encoding="utf-8")
        return path

    return run


@pytest.fixture
def entered(write):
    """Prices a fleet under an event: a built-in id, the text of a file, or None."""
    numbers = count()

    def run(event, fleet, limit=None):
        if event and "=" in event:
            event = str(write("organiser/event.toml", event))
        path = write(f"entries/fleet-{next(numbers)}.toml", fleet)
        return price(open_one(str(path)), event and open_event(event), limit)

    return run
