"""What a command writes is whole or absent, costs nothing that was stored, and keeps text as text."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from simulating import QUICK_FLAGS

import cardrules
from cardrules.outputs import Output, refuse_to_replace, write_whole

COMPARE = ("compare", "kuhn_poker", "--vary", "bet_size=1,2", "--hands", 20, *QUICK_FLAGS)
LEARN = ("learn", "kuhn_poker", "--decisions", 2000, "--workers", 1)
FROZEN = Path(__file__).parent / "frozen"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("flag", ["--report", "--csv"])
def test_no_output_replaces_what_was_stored(flag, rules, write):
    rules("run", "kuhn_poker", "--hands", 1, "--record", "night")
    write("name: half written", "mine.yml"), write('{"extends": "hearts"}', "mine.json")
    write('{"cardrules_bot": 1}', "mine.bot")
    write('{"tokens": 1, "host": "h"}', "night.tokens")
    Path("link.html").symlink_to("mine.yml")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    for path in before:
        result = rules(*COMPARE, flag, path, "--force")
        assert result.exit_code == 2 and "choose another name" in result.stderr
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


@pytest.mark.parametrize(
    "command",
    [
        (*COMPARE, "--csv"),
        ("simulate", "kuhn_poker", "--hands", 20, *QUICK_FLAGS, "--report"),
        ("sheet", "kuhn_poker", "--out"),
        ("sheet", "kuhn_poker", "--cards"),
    ],
    ids=lambda command: command[0] + command[-1],
)
def test_only_an_earlier_output_is_replaced_unasked(command, rules, write):
    mine = write("<!doctype html>\n<title>Mine</title>", "mine.html")
    refused = rules(*command, mine)
    assert (refused.exit_code, refused.stdout, "--force" in refused.stderr) == (2, "", True)
    assert "Mine" in mine.read_text()
    assert rules(*command, mine, "--force").exit_code == 0 and "--force" not in mine.read_text()
    assert rules(*command, mine).exit_code == 0 and "Mine" not in mine.read_text()


@pytest.mark.parametrize("kind", Output)
def test_an_output_of_an_earlier_release_is_ours_and_of_one_kind(kind):
    (name,) = map(str, FROZEN.glob(f"outputs/{kind.name.lower()}.*"))
    refuse_to_replace(name, unless=kind)
    for other in set(Output) - {kind}:
        with pytest.raises(cardrules.SetupError, match=f"is not {other.value}"):
            refuse_to_replace(name, unless=other)


def test_figures_with_a_column_of_the_users_own_are_theirs(rules, write):
    notes = write((FROZEN / "outputs/figures.csv").read_text().replace("\n", ",notes\n", 1), "notes.csv")
    assert "--force" in rules(*COMPARE, "--csv", notes).stderr


def test_not_even_force_replaces_the_deck_that_is_played(rules, write):
    deck = write("name\nspy", "cards/deck.csv")
    game = write("{players: 2, deck: {cards: ../cards/deck.csv}, phases: {a: win dealer}}", "games/a.yaml")
    result = rules("compare", game, "kuhn_poker", "--csv", deck, "--force")
    assert "is read by this command" in result.stderr and deck.read_text() == "name\nspy"


def test_learning_replaces_nothing_unasked(rules, write):
    bot, mine = write('{"cardrules_bot": 1}', "old.bot"), write("mine", "mine.html")
    assert "--force" in rules(*LEARN, "--out", "new.bot", "--report", mine).stderr
    for path in (bot, mine):
        assert "--force" in rules(*LEARN, "--out", path).stderr
        with pytest.raises(cardrules.SetupError, match="force=True"):
            cardrules.learn("kuhn_poker", path)
    assert (bot.read_text(), mine.read_text()) == ('{"cardrules_bot": 1}', "mine")


def test_a_draft_that_a_kill_left_is_cleared_away(write):
    left, fresh, other = (write("x", f".cardrules-{name}.tmp") for name in ("a" * 16, "b" * 16, "notes"))
    os.utime(left, (0, 0)), os.utime(other, (0, 0))
    write_whole("new.html", b"new")
    assert (left.exists(), fresh.exists(), other.exists()) == (False, True, True)


def test_a_writer_that_was_suspended_does_not_need_its_draft(monkeypatch):
    def suspended(file):
        monkeypatch.setattr(os, "fsync", lambda file: None)
        os.utime(*Path().glob(".cardrules-*"), (0, 0))
        write_whole("other.html", b"other")

    monkeypatch.setattr(os, "fsync", suspended)
    write_whole("slow.html", b"slow")
    assert {path.name: path.read_text() for path in Path().iterdir()} == {
        "other.html": "other",
        "slow.html": "slow",
    }


def test_a_sheet_is_not_saved_as_what_it_is_not(rules, write):
    notes = write("mine", "rules.pdf")
    result = rules("sheet", "kuhn_poker", "--out", notes)
    assert result.exit_code == 2 and ".html" in result.stderr and notes.read_text() == "mine"
    assert "20 and 5 chips" in rules("sheet", "kuhn_poker", "--chips", "20,5").output


def test_an_output_replaces_an_empty_file_through_its_link(rules, write):
    write("", "old.csv").chmod(0o640)
    Path("link.csv").symlink_to("old.csv")
    assert rules(*COMPARE, "--csv", "link.csv").exit_code == 0
    assert (
        Path("old.csv").read_text().startswith("variant,") and Path("old.csv").stat().st_mode & 0o777 == 0o640
    )


def test_a_write_that_fails_keeps_the_earlier_file(write, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    path = write("old", "old.html")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(cardrules.Error, match="no space left"):
        write_whole("old.html", b"new")
    assert path.read_text() == "old" and os.listdir() == ["old.html"]  # noqa: PTH208


@pytest.mark.slow
def test_a_closed_pipe_costs_no_file():
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "cardrules", *map(str, COMPARE), "--csv", "p.csv", "--report", "p.html"]
    subprocess.run(command, stdout=writer, stderr=writer, check=False)
    os.close(writer)
    assert Path("p.html").read_text().endswith("</html>") and "showdown" in Path("p.csv").read_text()


def test_an_escape_code_in_a_name_is_shown_as_text(rules, write):
    name = write("extends: kuhn_poker", "a\x1b]0;x\x07\x9b.yaml").name
    broken = write("extends: no_such_game", "b\x1b]0;x\x07.yaml").name
    write("name,kind\nspy,\x1b]0;x\x07", "cards.csv")
    listed = write("{players: 2, deck: {cards: cards.csv}, phases: {a: win dealer}}", "listed.yaml")
    files = ("--csv", "p\x1b].csv", "--report", "p.html")
    shown = [
        rules("compare", name, "kuhn_poker", "--hands", 20, *QUICK_FLAGS, *files).output,
        Path(files[1]).read_text("utf-8"),
        Path(files[3]).read_text("utf-8"),
        rules("run", name, "--hands", 1).output,
        rules("run", broken).output,
        rules("eval", listed, "stock.kind").output,
        rules("new", f"new {name}").output,
        rules("run", "kuhn_poker", "--bots", "\x1b]0;x\x07").output,
        rules("validate", broken, "--format", "github").output.partition("::")[2].partition("::")[2],
    ]
    for text in shown:
        assert r"\x1b]0;x\x07" in text and not {"\x1b", "\x07", "\x9b"} & set(text)
