"""Several files at once, each in a process of its own."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

import cardrules

KUHN = "extends: kuhn_poker\n"
FILES = {
    "aims.yaml": KUHN + "metrics: {always: 1 == 1}\naims: {always: {is: at most 10%, bots: random}}",
    "base.yaml": KUHN + "values: {idle: 1}",
    "example.yaml": KUHN + "examples: {wrong: {moves: check, expect: table_pot == 77}}",
    "greedy.yaml": KUHN + "phases: {deal: {at_start: pay 2 from dealer to table_pot}}",
    "misspelt.yaml": KUHN + "ends_when: nevr",
    "variant.yaml": "extends: misspelt",
}
TWO_CORES = "import cardrules.lab.running.workers as w; w.cores = lambda: 2\n"
COMMAND = TWO_CORES + "from cardrules.__main__ import main; main()"
A_THREAD = "import threading; threading.Thread(target=threading.Event().wait, daemon=True).start()\n"
"""With it, workers are spawned, as they are on macOS and Windows."""
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it finds the workers in /proc")


@pytest.fixture
def folder(write, tmp_path):
    for name, text in FILES.items():
        write(text, f"games/{name}")
    return tmp_path / "games"


def python(*args):
    return subprocess.run([sys.executable, *args], capture_output=True, encoding="utf-8")


@pytest.mark.parametrize("start", ["", A_THREAD], ids=["forked", "spawned"])
def test_the_command_prints_what_it_would_if_files_took_turns(start, folder, rules):
    together, in_turn = python("-c", start + COMMAND, "validate", folder), rules("validate", folder)
    assert (together.returncode, together.stderr, together.stdout) == (1, "", in_turn.output)
    for code in ("aim-missed", "unused", "example-failed", "cannot-pay", "unknown-name"):
        assert together.stdout.count(f"[{code}]") == 1


@pytest.mark.parametrize("start", ["", A_THREAD], ids=["alone", "with a thread"])
def test_a_script_needs_no_guard(start, folder, write):
    script = f"import cardrules, json; print(json.dumps(cardrules.validate({str(folder)!r}, coverage=True)))"
    done = python(write(start + TWO_CORES + script, "script.py"))
    assert done.stderr == ""
    assert json.loads(done.stdout) == json.loads(json.dumps(cardrules.validate(folder, coverage=True)))


@pytest.fixture
def stuck():
    """The command, and its two workers, which will never finish their files."""
    never = "import cardrules.validation.checking as c, time; c._check = lambda *_: time.sleep(600)\n"
    command = [sys.executable, "-c", never + COMMAND, "validate", "hearts", "whist", "euchre"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, start_new_session=True) as process:
        children = Path(f"/proc/{process.pid}/task/{process.pid}/children")
        try:
            while len(workers := children.read_text().split()) < 2 or not all(map(is_ready, workers)):
                assert process.poll() is None
                time.sleep(0.05)
            yield process, list(map(int, workers))
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def is_ready(worker):
    """It has started the thread that follows its parent."""
    return len([*Path(f"/proc/{worker}/task").iterdir()]) > 1


@on_linux
def test_ctrl_c_ends_the_workers_and_leaves_quietly(stuck):
    process, workers = stuck
    os.killpg(process.pid, signal.SIGINT)
    assert (process.communicate(timeout=60)[1].strip(), process.returncode) == ("", 130)
    assert not any(Path(f"/proc/{worker}").exists() for worker in workers)


@on_linux
def test_a_worker_that_is_killed_is_an_error(stuck):
    process, workers = stuck
    os.kill(workers[0], signal.SIGKILL)
    assert "a worker process was killed" in process.communicate(timeout=60)[1]
    assert process.returncode == 1
