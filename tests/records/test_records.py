import json
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner
from marks import mostly_slow

from cardrules.cli.commands.run import command as run
from cardrules.reading.bundle import bundled
from cardrules.reading.document import read
from cardrules.table.live_hand import LiveHand
from cardrules.validation.examples import Games, run_examples

FROZEN = Path(__file__).parents[1] / "frozen"

CARRIED = """
format: 1
name: Carried
use: [standard_deck]
players: 3
goal: high_score
options:
  rate: {default: 0.5}
  mood: {default: "on", choices: ["on", "off"]}
zones:
  hand: {per: player, seen_by: everyone}
state:
  friend: {type: player, carries_over: true}
  picked: {type: players, carries_over: true}
  last_card: {type: card, carries_over: true}
  trump: {type: suit, carries_over: true}
  luck: {per: player, start: 0.5, carries_over: true}
phases:
  play: |
    for p in picked:
      p.score += round_down(p.luck * 10) + hand_number
      p.score += 100 when p == friend
      p.score += last_card.rank + (1000 if trump == last_card.suit else 0)
    deal 1 to dealer.hand
    last_card = first(dealer.hand)
    trump = last_card.suit
    ask dealer:
      pick q in players - dealer:
        friend = q
        picked += q
        q.luck += rate if mood == off else 0
"""

FAILING = """
format: 1
name: Failing
use: [standard_deck]
players: 2
goal: wins
zones:
  hand: {per: player, seen_by: owner, holds: 1}
phases:
  play: |
    deal 1 to dealer.hand
    ask dealer:
      hit: deal 1 to dealer.hand
      stand: win dealer
"""


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def kuhn_record(tmp_path_factory):
    path = tmp_path_factory.mktemp("records") / "kuhn.jsonl"
    CliRunner().invoke(
        run, ["kuhn_poker", "--seed=1", "--cards=Ks Js", "--moves=BET,call", f"--record={path}"]
    )
    return path.read_text()


@pytest.fixture
def kuhn(kuhn_record, in_empty_folder):
    """The lines of a record, in kuhn.jsonl, whose first hand is Ks against Js: bet, call."""
    Path("kuhn.jsonl").write_text(kuhn_record)
    return kuhn_record.splitlines(keepends=True)


def example_findings(write, base, entry):
    path = write(f"extends: {base}\nexamples:\n{entry}", "disputed.yaml")
    (outcome,) = (o for o in run_examples(Games(read(path))) if o.name.startswith("hand "))
    return list(map(str, outcome.findings))


@pytest.mark.parametrize(
    "name",
    mostly_slow(bundled(""), "black_rat", "bruise_rat", "no_limit_holdem", "euchre", "rummy", "pearl_thief"),
)
def test_every_game_replays_to_the_same_chips_and_events(name, rules):
    ran = rules("run", name, "--seed=4", "--hands=2", "--bots=random", "--record=r.jsonl", "--json")
    replayed = rules("replay", "r.jsonl", "--json")
    assert (ran.exit_code, replayed.exit_code) == (0, 0)
    assert json.loads(replayed.stdout) == json.loads(ran.stdout)


@pytest.mark.parametrize(
    "more", [[], ["--skip=3", "--table=2"], ["--until=rat_won"], ["--chips=12", "--skip=9"]]
)
def test_a_replay_reads_as_the_run_did(more, rules):
    ran = rules("run", "black_rat", "--seed=2", "--set=unwon_pot=merge", "--record=r.jsonl", *more)
    assert "Standings" in ran.stdout
    assert rules("replay", "r.jsonl").stdout == ran.stdout


def test_a_record_outlives_its_files_and_names_no_folder(rules, write, tmp_path):
    write("{extends: kuhn_poker, name: Base}", "private/a/game.yaml")
    path = write("{extends: ../a/game.yaml, name: Münzen}", "private/b/game.yaml")
    ran = rules("run", path, "--seed=1", "--record=r.jsonl")
    shutil.rmtree("private")
    assert rules("replay", "r.jsonl").stdout == ran.stdout
    names = json.loads(Path("r.jsonl").read_text().splitlines()[0])["rules"]["files"]
    assert [name for name in names if "game" in name] == ["game.yaml", "2/game.yaml"]
    assert not any(Path(name).is_absolute() for name in names)
    assert str(tmp_path) not in Path("r.jsonl").read_text()


def test_a_replay_needs_nothing_of_the_generator(rules, monkeypatch):
    ran = rules("run", "blackjack", "--seed=1", "--hands=5", "--record=r.jsonl")
    monkeypatch.setattr("cardrules.program.lower.chance._MIX_1", 0x2545F4914F6CDD1D)
    assert rules("run", "blackjack", "--seed=1", "--hands=5").stdout != ran.stdout
    assert rules("replay", "r.jsonl").stdout == ran.stdout


def test_the_lines_are_as_the_manual_says(kuhn):
    assert list(map(json.loads, kuhn[1:4])) == [
        {"hand": 1, "cards": ["Ks", "Js"]},
        {"seat": 0, "move": "bet"},
        {"seat": 1, "move": "call", "result": {"winners": [0], "chips": [1002, 998]}},
    ]


def test_each_move_is_on_disk_before_the_next_is_chosen(rules, monkeypatch):
    sizes, choose = [], LiveHand.bot_move

    def watching(hand, bot):
        sizes.append(len(Path("r.jsonl").read_text().splitlines()) - len(hand.log.decisions))
        return choose(hand, bot)

    monkeypatch.setattr(LiveHand, "bot_move", watching)
    rules("run", "black_rat", "--seed=1", "--hands=1", "--record=r.jsonl")
    assert len(sizes) > 5
    assert set(sizes) == {2}


def test_any_number_of_lines_from_the_top_opens(rules, kuhn):
    for count, moves in enumerate([[], [[]], [["bet"]], [["bet", "call"]]], 1):
        Path("cut.jsonl").write_text("".join(kuhn[:count]))
        assert [
            hand["moves"] for hand in json.loads(rules("replay", "cut.jsonl", "--json").stdout)["hands"]
        ] == moves
        assert ("The record stops here" in rules("replay", "cut.jsonl").stdout) == (count < 4)


def test_a_last_line_that_a_kill_cut_short_is_left_out(rules, kuhn):
    Path("cut.jsonl").write_text("".join(kuhn[:3]) + kuhn[3][:20])
    with pytest.warns(UserWarning, match="cut.jsonl:4: this last line was cut short"):
        result = rules("replay", "cut.jsonl")
    assert result.exit_code == 0
    assert "P1 bets" in result.stdout


@pytest.mark.parametrize(
    ("line", "old", "new", "message"),
    [
        (1, '"record": 3', '"record": 4', "is in format 4"),
        (1, '"record": 3', '"other": 1', "not the start of a record"),
        (1, '"seed": 1', '"seed": null', "the first line lacks"),
        (1, '"players": 2', '"players": 9', "9"),
        (1, '"chips": [1000, ', '"chips": [null, ', "chips must be a whole number"),
        (1, '"seats": [', '"seats": [1, ', "'seats' must name"),
        (1, '"links": {', '"links": {"x": 3, ', "the first line lacks"),
        (1, '"root": "', '"root": "x', "the rules in this record are wrong"),
        (1, "phases:", "phasse:", "the rules in this record are wrong"),
        (2, "{", "<", "this line is damaged"),
        (2, '"hand": 1', '"hand": 5', "hand 1 is next"),
        (2, '"Js"', '"Ks"', "'Ks' is not there to be dealt"),
        (2, '"Js"', "7", "7 is not there to be dealt"),
        (2, ', "Js"', "", "deal more cards here"),
        (2, '"Js"', '"Js", "Qs"', "one more than the rules deal"),
        (2, '["Ks", "Js"]', "3", "must be a list"),
        (3, "bet", "raise", "'raise' is not a legal move"),
        (3, '"bet"', "[]", "is not a legal move"),
        (3, '"seat": 0', '"seat": 1', "out of turn"),
        (3, '"move"', '"mood"', "no deal and no move"),
        (3, '"seat": 0, "move": "bet"', '"hand": 2', "hand 1 is not over"),
        (4, "1002", "1003", "but the record has"),
    ],
)
def test_damage_is_reported_with_its_line(line, old, new, message, rules, kuhn):
    assert old in kuhn[line - 1]
    kuhn[line - 1] = kuhn[line - 1].replace(old, new)
    Path("bad.jsonl").write_text("".join(kuhn))
    result = rules("replay", "bad.jsonl")
    assert result.exit_code == 1
    assert result.stderr.startswith(f"error: bad.jsonl:{line}: ")
    assert message in result.stderr


@pytest.mark.parametrize("data", [b"", b"\xff\xfe\x00", b"[1]\n", b"[" * 100_000, None])
def test_what_is_no_record_is_refused_in_a_line(data, rules):
    if data is not None:
        Path("x.jsonl").write_bytes(data)
    for command in (["replay"], ["play", "--resume"]):
        result = rules(*command, "x.jsonl")
        assert (result.exit_code, result.stderr.count("\n")) == (1, 1)


@pytest.mark.parametrize("command", ["run", "play"])
def test_a_file_is_replaced_only_when_asked(command, rules):
    Path("r.jsonl").write_text("mine")
    refused = rules(command, "kuhn_poker", "--record=r.jsonl")
    assert (refused.exit_code, "--force" in refused.stderr) == (2, True)
    assert rules(command, "kuhn_poker", "--record=r.jsonl", "--force", "--cards=Zz").exit_code == 2
    assert Path("r.jsonl").read_text() == "mine"
    assert rules(command, "kuhn_poker", "--record=r.jsonl", "--force").exit_code == 0
    assert rules("replay", "r.jsonl").exit_code == 0
    assert [path.name for path in Path().iterdir()] == ["r.jsonl"]


@pytest.mark.parametrize("path", ["no/folder/r.jsonl", "."])
def test_a_record_that_cannot_be_written_stops_the_run(path, rules):
    result = rules("run", "kuhn_poker", "--record", path, "--force")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "cannot be written" in result.stderr


@pytest.mark.parametrize("form", [[], ["--json"]])
def test_a_seat_is_shown_nothing_that_it_did_not_see(form, rules):
    shown = []
    for seed, other in ((11, "Js"), (22, "Qs")):
        cards = f"--cards=Ks {other}"
        rules("run", "kuhn_poker", "--seed", seed, "--hands=1", cards, "--moves=bet,fold", "--record", other)
        shown.append([rules("replay", other, "--seat", seat, *form).stdout for seat in (1, 2)])
    assert shown[0][0] == shown[1][0]
    assert shown[0][1] != shown[1][1]


def test_a_seat_is_not_shown_anothers_private_moves(rules):
    rules("run", "hearts", "--seed=1", "--hands=1", "--record=r.jsonl")
    moves = json.loads(rules("replay", "r.jsonl", "--seat=2", "--json").stdout)["hands"][0]["moves"]
    assert [move is not None for move in moves[:13]] == [False] * 3 + [True] * 3 + [False] * 6 + [True]


def test_one_hand_can_be_picked(rules, kuhn):
    told = rules("replay", "kuhn.jsonl", "--hand=2").stdout
    assert [f"Hand {number}," in told for number in (1, 2, 3)] == [False, True, False]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--hand=4"], "there is no hand 4; this record has hands 1 to 3"),
        (["--as-example"], "say which hand"),
        (["--seat=3"], "the seat must be from 1 to 2"),
        (["--hand=1", "--as-example", "--seat=1"], "neither --seat nor --json"),
    ],
)
def test_a_wrong_command_line(arguments, message, rules, kuhn):
    result = rules("replay", "kuhn.jsonl", *arguments)
    assert result.exit_code == 2
    assert message in result.stderr


@pytest.mark.parametrize("name", mostly_slow(bundled(""), "black_rat", "blackjack", "crazy_eights"))
def test_a_later_hand_of_every_game_becomes_an_example_that_holds(name, rules, write):
    rules("run", name, "--seed=3", "--skip=1", "--hands=1", "--bots=random", "--record=r.jsonl")
    entry = rules("replay", "r.jsonl", "--hand=2", "--as-example").stdout
    assert entry == rules("replay", "r.jsonl", "--as-example").stdout
    assert example_findings(write, name, entry) == []


def test_an_example_brings_along_what_earlier_hands_left(rules, write):
    write(CARRIED, "carried.yaml")
    rules(
        "run", "carried.yaml", "--seed=1", "--hands=5", "--set=rate=0.7", "--set=mood=off", "--record=r.jsonl"
    )
    entry = rules("replay", "r.jsonl", "--hand=5", "--as-example").stdout
    assert all(
        f"{name}:" in entry for name in ("hand_number", "friend", "picked", "last_card", "trump", ".luck")
    )
    assert example_findings(write, "carried.yaml", entry) == []


def test_an_example_fails_once_the_rule_changes(rules, write, kuhn):
    entry = rules("replay", "kuhn.jsonl", "--hand=1", "--as-example").stdout
    write("extends: kuhn_poker\nphases:\n  showdown: pay all from table_pot to dealer\n", "changed.yaml")
    assert "P1.chips == 1002" in example_findings(write, "changed.yaml", entry)[0]


def test_an_unfinished_hand_becomes_an_example_too(rules, write, kuhn):
    Path("cut.jsonl").write_text("".join(kuhn[:3]))
    assert example_findings(write, "kuhn_poker", rules("replay", "cut.jsonl", "--as-example").stdout) == []


def test_a_hand_in_which_the_rules_fail_replays_to_the_same_failure(rules, write):
    write(FAILING, "failing.yaml")
    ran = rules("run", "failing.yaml", "--seed=1", "--bots=random", "--moves=hit", "--record=r.jsonl")
    replayed = rules("replay", "r.jsonl")
    assert "[zone-full]" in ran.stderr
    assert (replayed.exit_code, replayed.stdout, replayed.stderr) == (1, ran.stdout, ran.stderr)
    entry = rules("replay", "r.jsonl", "--as-example").stdout
    assert "[zone-full]" in example_findings(write, "failing.yaml", entry)[0]


# The files in frozen/ were written by the first release. They must never be made again: a change that
# breaks these tests breaks the records and rule files that users have kept.


def test_the_first_releases_record_still_replays_and_resumes(rules):
    result = json.loads(rules("replay", FROZEN / "record.jsonl", "--json").stdout)
    payoffs = [[-12, -13, -13, -2], [-16, -16, -14, 6], [-13, 147, -7, -7], [5, -15, -15, -15], None]
    assert [hand["payoffs"] for hand in result["hands"]] == payoffs
    assert (result["chips"], result["pots"]) == ([176, 271, 119, 150], {"table_pot": 4, "rat_pot": 80})
    shutil.copy(FROZEN / "record.jsonl", "copy.jsonl")
    assert "Standings after 5 hands" in rules("play", "--resume=copy.jsonl", input="fold\n").stdout


def test_the_first_releases_rule_file_still_passes_its_examples():
    outcomes = run_examples(Games(read(FROZEN / "rules.yaml")))
    assert [list(outcome.findings) for outcome in outcomes] == [[], []]


def test_pitch_is_won_by_the_side_that_the_rules_name(rules):
    assert "P1 & P3 win the game" in rules("run", "pitch", "--seed=19", "--hands=200").stdout
