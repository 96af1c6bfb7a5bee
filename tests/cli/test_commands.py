"""`rules run`, `show`, `eval`, `list` and `schema`, and the manners that every command shares."""

import json
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import jsonschema
import pexpect
import pytest
import yaml
from marks import mostly_slow

import cardrules
from cardrules.reading.bundle import bundled
from cardrules.strings import for_shell

RULES = [sys.executable, "-m", "cardrules"]


def test_run_takes_fixed_cards_and_moves(rules):
    moves = "hit,stand,stand,ante,ante,stand,stand,stand,check,check"
    result = rules(
        "run",
        "black_rat",
        "--players",
        3,
        "--hands",
        1,
        "--cards",
        "As 9c Kd Ah 9d Qd Ad",
        "--moves",
        moves,
        "--json",
    )
    data = json.loads(result.stdout)
    assert (data["game"], data["chips"], data["pots"]["rat_pot"]) == ("Black Rat", [219, 189, 192], 0)
    (hand,) = data["hands"]
    assert (hand["payoffs"], hand["winners"], hand["moves"]) == ([19, -11, -8], [0, 2], moves.split(","))
    assert {"kind": "say", "text": "P1 declares Black Rat!"} in hand["events"]


def test_a_seed_is_picked_and_printed(rules):
    first = rules("run", "black_rat").stdout
    seed = first.partition("seed ")[2].partition(")")[0]
    assert rules("run", "black_rat", "--seed", seed).stdout == first


def test_until_skips_to_a_hand_where_the_metric_holds(rules):
    result = rules("run", "black_rat", "--seed", 1, "--bots", "random", "--until", "rat_won")
    assert result.stdout.count("declares Black Rat") == 1


def test_options_are_read_as_people_type_them(rules):
    settings = ["--set", "unwon-pot=Merge", "--set", "stand_is_final=yes"]
    assert rules("eval", "black_rat", "merging and stand_is_final", *settings).stdout == "true\n"


@pytest.mark.parametrize(
    ("args", "status", "message"),
    [
        (["--players", 2], 2, "3 to 10 players"),
        (["--set", "unwon_pot"], 2, "name=value"),
        (["--set", "unwon_pot=merg"], 2, "did you mean 'merge'"),
        (["--chips", "lots"], 2, "not a whole number"),
        (["--set", "large_ante=" + "9" * 13], 2, "at most 12 digits"),
        (["--chips", 5], 2, "no hand can be dealt"),
        (["--bots", "wild"], 2, "steady"),
        (["--cards", "As As"], 2, "'As'"),
        (["--until", "rat_one"], 2, "did you mean 'rat_won'"),
        (["--moves", "hit,raise"], 1, "P2 may hit, stand or fold"),
        (["--moves", "P2 hit"], 1, "P1's decision"),
    ],
)
def test_wrong_input_gets_its_status_and_a_cure(rules, args, status, message):
    result = rules("run", "black_rat", *args)
    assert result.exit_code == status
    assert message in result.stderr


@pytest.mark.parametrize(
    ("change", "warning"),
    [
        ("values:\n  is_bus(cards): false", r"(?s)yaml:3:3: 'is_bus' is new.*'is_bust'"),
        ("options:\n  big_ante: {default: 20}", "yaml:3:3: nothing uses the option 'big_ante'"),
        ("deck:\n  extras: {joker: 2}", "yaml:3:12: 'points' counts joker by a trait"),
    ],
)
def test_a_variant_with_a_slip_is_played_with_a_warning(rules, write, change, warning):
    with pytest.warns(UserWarning, match=warning):
        assert rules("run", write(f"extends: black_rat\n{change}\n")).exit_code == 0


@pytest.mark.filterwarnings("error")
def test_a_row_of_a_card_table_may_test_for_a_trait(rules, write):
    path = write("""
        extends: black_rat
        deck: {extras: {joker: 2}}
        values:
          points(card):
            other: 5 if card.rank == none else card.rank
    """)
    assert rules("eval", path, "total([joker 9d])").output == "14\n"


def test_a_wrong_expression_is_pointed_at(rules):
    result = rules("eval", "black_rat", "1 + totl([As])")
    assert result.exit_code == 1
    assert result.stderr.startswith("expression:1:5: error:")
    assert "did you mean 'total'?" in result.stderr


def test_show_gives_the_order_of_hands_and_what_a_variant_changes(rules):
    shown = rules("show", "black_rat_aces_high", "--set", "small_ante=3").stdout
    assert "small_ante = 3" in shown
    assert "values.points.A\n- 1 or 11\n+ 11\n" in shown
    places = [shown.index(f". {total},") for total in (21, 32, 20, 31, 19, 30)]
    assert places == sorted(places)


@pytest.mark.parametrize(
    "name", mostly_slow(bundled(""), "black_rat", "bruise_rat", "hearts", "gin_rummy", "golf")
)
def test_every_game_runs_and_shows_within_80_columns(rules, name):
    result = rules("run", name, "--seed", 1, "--hands", 2, env={"COLUMNS": "80"})
    assert result.exit_code == 0
    assert max(map(len, result.stdout.splitlines())) <= 80
    assert "Phases" in rules("show", name).stdout


def test_list_and_version(rules):
    assert set(bundled()) <= set(rules("list").stdout.split())
    groups = {part.split(" ─")[0]: part.split() for part in rules("list").stdout.split("── ")}
    assert "hearts" in groups["Games: tricks"] and "Games" not in groups
    assert rules("--version").stdout == f"cardrules {cardrules.__version__}\n"


def test_an_editors_reading_of_every_bundled_file_fits_the_schema(rules):
    schema = json.loads(rules("schema").stdout)
    for path in bundled().values():
        jsonschema.validate(json.loads(json.dumps(yaml.safe_load(path.read_text("utf-8")))), schema)


def test_a_name_is_not_taken_for_markup(rules, write):
    assert "[bold]Rat :smile:" in rules("run", write('extends: black_rat\nname: "[bold]Rat :smile:"')).stdout


def test_a_terminal_without_suit_symbols_gets_letters():
    command = [*RULES, "run", "black_rat", "--cards", "As Kd Qd Jd Ah"]
    output = pexpect.run(shlex.join(command), env=os.environ | {"PYTHONIOENCODING": "ascii", "TERM": "dumb"})
    assert b"As Ah" in output
    assert b"?" not in output
    assert b"\\" not in output


@pytest.mark.parametrize("setting", [{"PYTHONIOENCODING": "cp1252"}, {"LC_ALL": "C", "PYTHONUTF8": "0"}])
def test_what_is_redirected_is_utf_8(write, tmp_path, setting):
    def output(*args, typed=""):
        done = subprocess.run(
            [*RULES, *args], input=typed.encode(), capture_output=True, cwd=tmp_path, env=os.environ | setting
        )
        return (done.stdout + done.stderr).decode()

    write("""
        players: 2
        deck: {cards: [Łucznik, Żuraw]}
        zones: {hand: {per: player}}
        phases:
          play: |
            deal all to left_of(dealer).hand
            ask left_of(dealer):
              name card in left_of(dealer).hand: win dealer
    """)
    played = output(
        "play", "game.yaml", "--bots=random", "--hands=1", "--record=g.jsonl", typed="name Żuraw\n"
    )
    assert "P1 names Żuraw" in played
    assert "\x1b" not in played
    assert "Łucznik" in output("replay", "g.jsonl", "--as-example")
    assert "Łucznik" in output("run", write("Łucznik: 1", "wrong.yaml"))


@pytest.mark.parametrize(
    ("word", "on_windows", "elsewhere"),
    [
        ("bots=a,b+c", "bots=a,b+c", None),
        ("gry/Żuraw.yaml", "gry/Żuraw.yaml", None),
        ("Bob's game (2) & co.yaml", '"Bob\'s game (2) & co.yaml"', None),
        (r"learned:C:\games\a.bot", r'"learned:C:\games\a.bot"', None),
        (r"\\pc\a b\c.yaml", r'"\\pc\a b\c.yaml"', r"'\\pc\a b\c.yaml'"),
        ("go!.yaml", '"go!.yaml"', "'go!.yaml'"),
        ("", '""', None),
    ],
)
def test_a_suggested_command_is_quoted_for_every_shell(monkeypatch, word, on_windows, elsewhere):
    assert for_shell(word) == (elsewhere or on_windows)
    assert subprocess.check_output(f"printf %s {for_shell(word)}", shell=True).decode() == word
    monkeypatch.setattr(sys, "platform", "win32")
    assert for_shell(word) == on_windows


def test_a_closed_pipe_is_quiet():
    command = [*RULES, "run", "hearts", "--hands", "9"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_is_told_in_a_line():
    with Path("/dev/full").open("w") as full:
        result = subprocess.run([*RULES, "list"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (result.returncode, result.stderr) == (1, "error: no space left on device\n")


def test_a_misspelt_command_is_suggested(rules):
    result = rules("simulat", "black_rat")
    assert result.exit_code == 2
    assert "did you mean 'simulate'?" in result.stderr


@pytest.mark.parametrize("command", ["run", "validate"])
def test_slow_libraries_are_not_loaded_unless_needed(command):
    traced = [sys.executable, "-X", "importtime", "-m", "cardrules", command, bundled()["kuhn_poker"]]
    imports = subprocess.run(traced, capture_output=True, check=True, text=True).stderr
    assert "lark" in imports
    assert not [name for name in ("llvmlite", "jsonschema", "multiprocessing") if name in imports]


def test_the_wheel_runs_a_game_by_name_from_an_empty_folder(tmp_path):
    project, source, site, empty = (
        Path(__file__).parents[2],
        tmp_path / "source",
        tmp_path / "site",
        tmp_path / "empty",
    )
    generated = shutil.ignore_patterns(".*", "*.egg-info", "build", "__pycache__", "node_modules")
    shutil.copytree(project, source, ignore=generated)
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, source]
    subprocess.run(build, check=True, capture_output=True)
    install = [sys.executable, "-m", "pip", "install", "--no-deps", "--no-index", "--target", site]
    subprocess.run([*install, *tmp_path.glob("*.whl")], check=True, capture_output=True)
    empty.mkdir()

    def run(*args):
        env = os.environ | {"PYTHONPATH": str(site)}
        return subprocess.check_output([sys.executable, *args], cwd=empty, env=env, encoding="utf-8")

    assert run("-c", "import cardrules.rulesets as r; print(r.__file__)").startswith(str(site))
    assert "Standings" in run(site / "bin" / "rules", "run", "black_rat_jokers")
    assert "Standings" in run(site / "bin" / "rules", "run", "updraft")  # Its cards are in a CSV file.
    shipped = {p.relative_to(site / "cardrules") for p in (site / "cardrules").rglob("*")}
    written = (p.relative_to(source / "interpreter") for p in (source / "interpreter").rglob("*.*"))
    assert {path for path in written if "egg-info" not in str(path)} <= shipped
