"""A saved bot as it plays. Those in frozen/ are of format 1, and must never be made again."""

import json
import pickle
import shutil
import warnings
from collections import Counter
from pathlib import Path

import pytest
from simulating import figures, loaded, simulate

import cardrules
from cardrules.program.bots.learned.network import Origin
from cardrules.program.bots.learned.saved import _checksum, as_bytes, from_bytes, read_network

FROZEN = Path(__file__).parents[1] / "frozen"
BOT = "learned:auction.bot"


@pytest.fixture(autouse=True)
def in_a_copy(tmp_path, monkeypatch):
    for name in ("auction.yaml", "auction.bot"):
        shutil.copy(FROZEN / name, tmp_path)
    monkeypatch.chdir(tmp_path)


def hand_after(cards, *moves, rules=FROZEN / "auction.yaml", **more):
    hand = (
        cardrules.load(rules, **more).new_table(1).deal(cards)
        if more
        else loaded(rules).new_table(1).deal(cards)
    )
    for move in moves:
        hand.play(move)
    return hand


def test_the_frozen_bots_have_features_of_every_origin():
    networks = [read_network(str(FROZEN / name)) for name in ("auction.bot", "recall.bot")]
    assert {feature.spec.origin for network in networks for feature in network.features} == set(Origin)


@pytest.mark.parametrize("name", ["auction", "recall"])
def test_a_frozen_bot_has_the_policies_that_it_had(name):
    for case in json.loads((FROZEN / f"{name}_policies.json").read_text()):
        with warnings.catch_warnings(action="error"):
            hand = hand_after(case["cards"], *case["moves"], rules=FROZEN / f"{name}.yaml")
            policy = hand.bot_policy(f"learned:{FROZEN / name}.bot")
        assert {move: round(share, 6) for move, share in policy.items() if share} == case["policy"]


def test_a_policy_covers_the_legal_moves_and_bot_move_draws_from_it():
    hand = hand_after("Qs Kh Ks Ah", "keep Kh", "keep Ks")
    policy, even = hand.bot_policy(BOT), hand.bot_policy("random")
    assert list(policy) == list(even) == list(hand.legal_moves())
    assert (even["check"], even["bid 7"]) == (1 / 2, 1 / 60)
    assert sum(policy.values()) == pytest.approx(1)
    drawn = Counter(hand.bot_move(BOT) for _ in range(400))
    assert all(policy[move] for move in drawn)
    assert all(drawn[move] / 400 == pytest.approx(share, abs=0.08) for move, share in policy.items())
    with pytest.raises(cardrules.SetupError, match="only random and learned bots have probabilities"):
        hand.bot_policy("search")


def test_hidden_cards_and_private_moves_change_nothing():
    others = [("Ks Ah", "keep Ks"), ("Ks Ah", "keep Ah"), ("Qh As", "keep As")]
    policies = [hand_after(f"Qs Kh {cards}", "keep Kh", move).bot_policy(BOT) for cards, move in others]
    assert policies[0] == policies[1] == policies[2]
    assert policies[0] != hand_after("Qs As Ks Ah", "keep As", "keep Ks").bot_policy(BOT)


def test_both_engines_and_a_narrated_table_play_the_same_hands(rules):
    played = {"hands": 40, "seed": 3, "bots": [BOT, "random"], "workers": 1}
    native, python = (simulate("auction.yaml", engine=e, **played) for e in ("native", "python"))
    assert figures(native) == figures(python)
    table = loaded(FROZEN / "auction.yaml").new_table(3)
    for _ in range(40):
        hand = table.deal()
        while not hand.over:
            hand.play(hand.bot_move(played["bots"][hand.actor]))
    assert table.chips[0] - 100 == round(40 * native["seats"][0]["payoff"]["mean"])


def test_a_bot_goes_to_other_processes_with_its_weights():
    network = read_network("auction.bot")
    assert (
        pickle.loads(pickle.dumps(network)).number == from_bytes(as_bytes(network)).number == network.number
    )


def test_additions_that_change_no_rule_bring_no_warning(write):
    text = Path("auction.yaml").read_text().replace("values:\n", "values:\n  cheap: price < 3  # new\n")
    text += "strategies:\n  thrifty: [call when cheap]\nmetrics:\n  paid: price\n"
    more = write(text.replace("price = amount", "price  =  amount  # as bid"), "more.yaml")
    with warnings.catch_warnings(action="error"):
        policy = hand_after("Qs Kh", rules=more).bot_policy(BOT)
    assert policy == hand_after("Qs Kh").bot_policy(BOT)


def test_a_frozen_bot_whose_checksums_cover_the_layout_brings_no_warning():
    with warnings.catch_warnings(action="error"):
        hand = hand_after("Ah", rules=FROZEN / "laid_out.yaml")
        assert hand.bot_move(f"learned:{FROZEN / 'laid_out.bot'}") in ("red", "black")


def test_the_layout_is_no_rule_but_a_zone_named_note_is(write):
    base = f"extends: {FROZEN / 'laid_out.yaml'}\n"
    cardrules.learn(FROZEN / "laid_out.yaml", write("old", "new.bot"), decisions=2000, seed=1, force=True)
    with warnings.catch_warnings(action="error"):
        moved = write(base + "zones: {hand: {lies: above, note: Mine}}\ndeck: {symbols: {hearts: H}}")
        assert hand_after("Ah", rules=moved).bot_move("learned:new.bot") in ("red", "black")
    with pytest.warns(UserWarning, match="another 'zones'"):
        hand_after("Ah", rules=write(base + "zones: {note: {holds: 1}}", "one.yaml")).bot_move(
            "learned:new.bot"
        )


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [("price + 1", "price + 2", "another 'phases.showdown'"), ("worth", "merit", "another 'values.worth'")],
)
def test_other_rules_bring_a_warning(write, old, new, told):
    other = write(Path("auction.yaml").read_text().replace(old, new), "other.yaml")
    with pytest.warns(UserWarning, match=f"may play badly: it learned Auction with .*{told}"):
        assert hand_after("Qs Kh", rules=other).bot_move(BOT).startswith("keep")


def test_another_game_is_refused(rules):
    result = rules("run", "kuhn_poker", "--bots", BOT)
    assert result.exit_code == 2
    assert "cannot play this game: it learned Auction, and does not know 'bet' and 'raise'" in result.stderr


@pytest.mark.parametrize(
    ("change", "told"),
    [
        (lambda text: text[: len(text) // 2], "is damaged"),
        (lambda text: text.replace(b"AAAA", b"AAAB", 1), "is damaged"),
        (lambda text: text.replace(b'"trim"', b'"trip"'), "is damaged"),
        (lambda text: text.replace(b'bot": 1', b'bot": 2'), "format 2, from a later release"),
        (lambda text: b"", "is not a saved bot"),
        (lambda text: pickle.dumps([1]), "is not a saved bot"),
    ],
)
def test_a_bad_file_is_told_as_such(rules, change, told):
    Path("auction.bot").write_bytes(change(Path("auction.bot").read_bytes()))
    result = rules("run", "auction.yaml", "--bots", BOT)
    assert (result.exit_code, told in result.stderr) == (1, True), result.stderr


@pytest.mark.parametrize(
    "change",
    [
        {"trim": 1000},
        {"moves": ["keep", 2]},
        {"weights": "AAAA"},
        {"features": [1]},
        {"features": [{"origin": "phase"}]},
        {"features": [{"origin": "value", "text": "1", "cuts": [2, 1]}]},
        {"features": [{"origin": "value", "text": "1", "cuts": [2**63]}]},
    ],
    ids=str,
)
def test_a_right_checksum_does_not_excuse_wrong_contents(change):
    data = json.loads(Path("auction.bot").read_text()) | change
    del data["sha256"]
    with pytest.raises(cardrules.Error, match="is damaged"):
        from_bytes(json.dumps(data | {"sha256": _checksum(data)}).encode())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_survives_an_editor(encoding):
    before = read_network("auction.bot").number
    text = json.dumps(json.loads(Path("auction.bot").read_text()), indent=1, sort_keys=True)
    Path("auction.bot").write_text(text, encoding, newline="\r\n")
    assert read_network("auction.bot").number == before


def test_a_record_replays_without_the_bot_and_resumes_with_another(rules):
    start = ("play", "auction.yaml", "--seed=1", "--seat=2", "--bots", BOT, "--record=r.jsonl")
    assert rules(*start, input="1\nquit\n").exit_code == 0
    Path("auction.bot").unlink()
    assert rules("replay", "r.jsonl").exit_code == 0
    assert "the bot 'auction.bot' cannot be read" in rules("play", "--resume=r.jsonl").stderr
    assert rules("play", "--resume=r.jsonl", "--bots=random", input="quit\n").exit_code == 0


def test_hint_asks_the_bot_that_is_named(rules):
    typed = f"hint {BOT}\nhint learned:none.bot\nquit\n"
    printed = rules("play", "auction.yaml", "--bots=random", "--cards=Qh As", input=typed).stdout
    share = hand_after("Qh As").bot_policy(BOT)["keep As"]
    assert f"How often {BOT} would make each move:\n{share:>9.0%}  keep A♠" in printed
    assert "The bot 'none.bot' cannot be read" in printed
