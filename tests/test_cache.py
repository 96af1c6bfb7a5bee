"""The user's cache saves work, and whatever happens to it costs only time."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from simulating import figures

import cardrules
from cardrules import cache
from cardrules.engines import machine_code

SIMULATE = "simulate", "kuhn_poker", "--bots", "random", "--hands", "200", "--seed", "1", "--json"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    return tmp_path / "cardrules"


@pytest.fixture
def compiled(monkeypatch):
    """An item for each time that LLVM compiles."""
    times, compile = [], machine_code._object_code  # noqa: SLF001
    monkeypatch.setattr(machine_code, "_object_code", lambda *given: times.append(1) or compile(*given))
    return times


def simulated(**options):
    return figures(cardrules.simulate("kuhn_poker", 200, bots="random", seed=1, options=options))


def in_a_process(**env):
    command = [sys.executable, "-m", "cardrules", *SIMULATE]
    done = subprocess.run(command, env=os.environ | env, capture_output=True, check=True)
    assert not done.stderr
    return figures(json.loads(done.stdout))


def test_the_same_rules_are_compiled_once_and_others_afresh(compiled):
    assert simulated() == simulated() and len(compiled) == 1
    assert simulated(bet_size=2)["moves"] == simulated()["moves"] and len(compiled) == 2
    assert simulated(bet_size=2)["seats"] != simulated()["seats"]


def test_code_for_another_processor_is_not_run(compiled, monkeypatch):
    simulated()
    monkeypatch.setattr(machine_code.llvm, "get_host_cpu_name", lambda: "generic")
    simulated()
    assert len(compiled) == 2


def test_another_process_finds_the_entries_and_another_installation_does_not(folder, tmp_path):
    first = in_a_process(PYTHONHASHSEED="1")
    entries = {path: path.stat().st_ino for path in folder.iterdir()}
    assert sorted(path.suffix for path in entries) == [".code", ".parser"]
    assert in_a_process(PYTHONHASHSEED="2") == first
    assert {path: path.stat().st_ino for path in folder.iterdir()} == entries

    project, copy = Path(__file__).parents[1], tmp_path / "site" / "cardrules"
    for source, place in ("interpreter", ""), ("grammar", "grammar"), ("rulesets", "rulesets"):
        shutil.copytree(project / source, copy / place)
    with (copy / "limits.py").open("a") as file:
        file.write("# The version number is the same.\n")
    assert in_a_process(PYTHONPATH=str(copy.parent)) == first
    assert len(list(folder.iterdir())) == 4


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: b"",
        lambda content: content[: len(content) // 2],
        lambda content: content[:-9] + bytes([content[-9] ^ 1]) + content[-8:],
        lambda content: bytes(len(content)),
    ],
    ids=["empty", "cut short", "one bit", "zeros"],
)
def test_a_damaged_entry_is_made_again(folder, compiled, damage):
    first = simulated()
    (entry,) = folder.glob("*.code")
    entry.write_bytes(damage(entry.read_bytes()))
    assert simulated() == first == simulated() and len(compiled) == 2


def test_an_entry_under_another_name_is_not_believed():
    one, other = cache.cache_file(".code", 1), cache.cache_file(".code", 2)
    cache.cached(one, lambda: b"one")
    shutil.copy(one, other)
    assert cache.cached(other, lambda: b"other") == b"other"


def test_what_was_used_longest_ago_makes_room(folder, monkeypatch):
    monkeypatch.setattr(cache, "MOST_BYTES", 3500)
    files = [cache.cache_file(".code", number) for number in range(4)]
    (mine := folder / "notes.txt").write_bytes(bytes(5000))
    for age, file in enumerate(files[:3]):
        cache.cached(file, lambda: bytes(1000))
        os.utime(file, (age, age))
    assert cache.cached(files[0], lambda: b"made again") == bytes(1000)
    cache.cached(files[3], lambda: bytes(1000))
    assert [Path(file).exists() for file in files] == [True, False, True, True] and mine.exists()


def test_a_folder_that_others_can_write_to_is_not_used(folder, compiled):
    first = simulated()
    folder.chmod(0o777)
    assert simulated() == first and len(compiled) == 2


def test_it_works_with_no_cache(tmp_path):
    (file := tmp_path / "file").touch()
    assert in_a_process(XDG_CACHE_HOME=str(file)) == simulated()
