import io
import json
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from shipyard.cli import main

settings.register_profile(
    "quick",
    derandomize=True,
    max_examples=40,
    deadline=None,
    database=None,
    suppress_health_check=HealthCheck,
)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Every test has an empty player's folder."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("SHIPYARD_HOME", str(folder))
    return folder


@pytest.fixture
def shared():
    """Outside reference figures, which are not part of the project."""
    folder = Path(__file__).parents[2] / "shared"
    if not (folder / "conformance").is_dir():
        pytest.skip("the reference material is not beside this checkout")
    return folder


@dataclass
class Run:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def cli():
    """Runs a shipyard command in this process."""

    def run(*words):
        out, err = io.StringIO(), io.StringIO()
        with redirect_stdout(out), redirect_stderr(err), pytest.raises(SystemExit) as exit:
            main([str(word) for word in words])
        return Run(exit.value.code or 0, out.getvalue(), err.getvalue())

    return run
