"""What a page is sent fits the types in types/, by which its JavaScript is checked."""

import json
import random
import subprocess
from pathlib import Path

import pytest
from learners import Lab
from serving import Night, Page

from cardrules.reading.bundle import bundled

PROJECT = Path(__file__).parents[2]
TSC = PROJECT / "node_modules" / ".bin" / "tsc"
MOST_MOVES = 12

pytestmark = [
    pytest.mark.ci,
    pytest.mark.slow,
    pytest.mark.skipif(not TSC.exists(), reason="the test of the page's types needs `npm ci`"),
]


def assert_well_typed(nights, folder):
    """Each message becomes a literal, in which tsc refuses a key too many as well as one too few."""
    messages = sorted({message for night in nights for page in night.pages for message in page.heard})
    lines = [f"const message{number}: ServerMessage = {text};" for number, text in enumerate(messages)]
    (folder / "messages.ts").write_text("\n".join(lines))
    files = ["messages.ts", *(str(PROJECT / "types" / name) for name in ("protocol.d.ts", "table.d.ts"))]
    config = {"extends": str(PROJECT / "tsconfig.json"), "include": files}
    (folder / "tsconfig.json").write_text(json.dumps(config))
    checked = subprocess.run([TSC, "--project", folder], capture_output=True, text=True)
    assert messages
    assert not checked.returncode, checked.stdout[:2000]


def played(name):
    night, chance = Night(name), random.Random(1)
    night.start()
    for _ in range(MOST_MOVES):
        night.let_bots_move()
        if night.host.moves:
            night.host.play(chance.choice(night.host.moves))
    night.host.must("rules")
    night.host.must("finish", finished=True)
    return night


def test_every_bundled_game_is_sent_as_declared(tmp_path):
    assert_well_typed(map(played, bundled("")), tmp_path)


def test_so_are_replies_changes_of_rules_and_failures(write, tmp_path, monkeypatch):
    (lab := Lab(monkeypatch)).ready.clear()
    night = Night(str(write("extends: kuhn_poker")), record=tmp_path / "night.jsonl")
    night.join("Ann")
    Page(night, None).ask("adopt")
    night.host.must("allow", hints=True)
    night.start()
    night.host.must("hint")
    lab.ready.set()
    night.host.hint()
    night.play_out()
    for text in ("set: {bet_sise: 2}", 'phases: {deal: {at_end: "deal 9 to dealer.hand"}}'):
        write(f"extends: kuhn_poker\n{text}")
        night.read_rules()
    night.host.must("adopt")
    night.start()
    assert night.host["room"]["hasFailed"]
    assert_well_typed([night], tmp_path)
