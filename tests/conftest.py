import gc
import textwrap

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from cardrules.cli import rules as command_line

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
gc.set_threshold(100_000)  # The games that tests keep make a large heap, which is slow to collect often.


def pytest_sessionfinish():
    gc.freeze()  # A worker that is slow to collect it at the end gets interrupted.


@pytest.fixture(scope="session", autouse=True)
def _own_cache(tmp_path_factory):
    """No test finds a bot that an earlier run has learned, or leaves one in the user's cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(autouse=True)
def files_are_validated_in_this_process(monkeypatch):
    """A spawned worker would know nothing of what a test has patched."""
    monkeypatch.setattr("cardrules.validation.workers._FEWEST_FILES", 10**6)


@pytest.fixture
def rules():
    """Runs the `rules` command in this process. An exception that escapes it fails the test."""
    return lambda *args, **keywords: CliRunner().invoke(
        command_line, [str(arg) for arg in args], catch_exceptions=False, **keywords
    )


@pytest.fixture
def few_playouts(monkeypatch):
    """Has `validate` play a tenth as much, and compile nothing."""
    for name, value in {"_HANDS": 400, "_STEPS": 400_000, "_THIN": 0}.items():
        monkeypatch.setattr(f"cardrules.validation.playouts.{name}", value)


@pytest.fixture
def write(tmp_path):
    """Writes a rule file in a temporary folder, and gives its path."""

    def write_file(text, name="game.yaml"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
        return path

    return write_file
