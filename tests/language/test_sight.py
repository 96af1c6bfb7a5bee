"""Who sees what when cards and state are shown, hands are passed, and zones are shuffled or carried over."""

import textwrap
from contextlib import nullcontext

import pytest

import cardrules

GAME = """
use: [standard_deck]
players: 3
zones:
  hand: {per: player}
  forehead: {per: player, seen_by: others}
  library: {per: player, seen_by: nobody, carries_over: true}
  only: {per: player, holds: 1}
  pile:
state:
  bid: {per: player, start: 0}
values:
  first_player: left_of(dealer)
steps:
  wait: |
    ask first_player:
      stay
      go
  seal_bids: |
    for p in players:
      ask p privately:
        bid n from 1 to 3: p.bid = n
        keep
phases:
  play: |
"""


@pytest.fixture
def game(write):
    return lambda steps, more="": write(GAME + textwrap.indent(textwrap.dedent(steps), "    ") + "\n" + more)


def dealt(path, cards=None, *moves):
    hand = cardrules.load(path).new_table(1).deal(cards)
    for move in moves:
        hand.play(move)
    return hand


def seen(hand, name):
    return [hand.view(seat).zones[name] for seat in range(3)]


def test_a_forehead_is_seen_by_all_but_its_owner(game):
    hand = dealt(game("deal 1 to dealer.forehead\nwait"), "As")
    assert seen(hand, "P3.forehead") == [("As",), ("As",), (None,)]


@pytest.mark.parametrize(
    ("condition", "allowed"),
    [
        ("top(left_of(me).forehead).rank > 9", True),
        ("top(right_of(me, 2).forehead).rank > 9", True),
        ("any q in active - me where top(q.forehead).rank > 9", True),
        ("any q in active where q != me and top(q.forehead).rank > 9", True),
        ("any q in active where known_to(me, q.forehead) has [As]", True),
        ("known_to(me, dealer.bid) > 1", True),
        ("top(me.forehead).rank > 9", False),
        ("top(dealer.forehead).rank > 9", False),
        ("top(left_of(me, 3).forehead).rank > 9", False),
        ("top(left_of(right_of(me)).forehead).rank > 9", False),
        ("any q in active where q != me or top(q.forehead).rank > 9", False),
        ("any q in active - dealer where top(q.forehead).rank > 9", False),
        ("any known_to(dealer, dealer.hand)", False),
        ("dealer.bid > 1", False),
    ],
)
def test_a_strategy_reads_only_what_it_is_sure_to_see(game, condition, allowed):
    path = game("seal_bids\nwait", f"strategies:\n  peer:\n    - go when {condition}\n")
    if allowed:
        assert cardrules.load(path).bots[0] == "peer"
    else:
        with pytest.raises(cardrules.RulesError, match=r"a strategy (may not read|would then give)"):
            cardrules.load(path)


@pytest.mark.parametrize(
    ("others", "test", "refusal"),
    [
        ("players - p", "where q != me and q.forehead.rank has r", None),
        ("players where q != p", "", None),
        ("players", "", "a move's condition may not read"),
        ("players - p", "where q.forehead.rank has r", None),
    ],
)
def test_an_argument_may_be_read_from_the_forehead_of_another(game, others, test, refusal):
    steps = (
        f"for p in players:\n  ask p:\n    tell q in {others}, r in q.forehead.rank\n    look card in p.hand"
    )
    path = game(steps, f"strategies:\n  kind:\n    - tell q r {test}\n    - look card\n")
    with pytest.raises(cardrules.RulesError, match=refusal) if refusal else nullcontext():
        assert cardrules.load(path).bots[0] == "kind"


def test_a_strategy_may_not_read_the_forehead_of_an_argument_that_any_question_lets_be_its_own(game):
    steps = "for p in players:\n  ask p:\n    tell q in players - p, r in rank\n"
    steps += "  ask p:\n    tell q in players, r in rank"
    with pytest.raises(cardrules.RulesError, match="a strategy may not read"):
        cardrules.load(game(steps, "strategies:\n  kind:\n    - tell q r where q.forehead.rank has r\n"))


def test_one_card_is_shown_to_one_player_whose_strategy_can_use_it(game, rules):
    path = game(
        "deal 2 to dealer.hand\nshow top(dealer.hand) from dealer.hand to first_player\nwait",
        "strategies:\n  wary:\n    - go when known_to(me, dealer.hand) has [Kd]\n    - stay\n",
    )
    hand = dealt(path, "As Kd")
    assert seen(hand, "P3.hand") == [("Kd", None), (None, None), ("As", "Kd")]
    assert [hand.view(seat).events[-1].cards for seat in range(3)] == [("Kd",), (None,), ("Kd",)]
    assert [dealt(path, cards).bot_move("wary") for cards in ("As Kd", "Kd As")] == ["go", "stay"]


def test_showing_a_card_twice_tells_of_no_second_copy(game):
    twice = "deal 3 to dealer.hand\nrepeat 2 times: show CARDS from dealer.hand\nwait"
    for cards, known in (("[As]", ("As", None, None)), ("[As As]", ("As", "As", None))):
        hand = dealt(game(twice.replace("CARDS", cards), "deck: {copies: 3}"), "As As As")
        assert hand.view(0).zones["P3.hand"] == known


def test_a_card_that_is_not_there_cannot_be_shown(game):
    with pytest.raises(cardrules.RulesError, match=r"this card is not in P3\.hand"):
        dealt(game("show [As] from dealer.hand"))


def test_a_sealed_number_is_known_once_shown_and_until_it_may_have_changed(game, rules):
    path = game("seal_bids\nshow dealer.bid to first_player\nwait\nseal_bids\nwait")
    hand = dealt(path, None, "bid 1", "bid 2", "bid 3")
    assert [hand.view(seat).state.get("P3.bid") for seat in range(3)] == ["3", None, "3"]
    assert [hand.view(seat).events[-1].text for seat in range(3)] == ["3", None, "3"]
    for move in ("stay", "keep", "keep", "keep"):
        hand.play(move)
    assert hand.view(0).state.get("P3.bid") is None
    assert "P3 shows their bid to P1: " in rules("run", path).stdout


def test_narration_may_tell_of_state_only_once_it_is_shown(game):
    cardrules.load(game('seal_bids\nfor p in players: show p.bid\nsay "{sum(p.bid for p in players)}"'))
    for steps in ("", "show dealer.bid to first_player", "show dealer.bid\nseal_bids"):
        with pytest.raises(cardrules.RulesError, match="narration would then give that away"):
            cardrules.load(game(f'seal_bids\n{steps}\nsay "{{dealer.bid}}"'))


def test_shown_state_cannot_be_changed_in_a_way_that_tells_of_hidden_cards(game):
    raising = "dealer.bid = 1 when dealer.hand has [As]"
    cardrules.load(game(f"{raising}\nshow dealer.bid"))
    cardrules.load(game("show dealer.bid\ndealer.bid = 1 if dealer.hand has [As] else dealer.bid"))
    for steps in (
        f"show dealer.bid\n{raising}",
        f"repeat 2 times:\n  {raising}\n  show dealer.bid to dealer",
    ):
        with pytest.raises(cardrules.RulesError, match="whoever was shown 'bid' would see"):
            cardrules.load(game(steps))


@pytest.mark.parametrize(
    "steps",
    [
        "repeat 1 times:\n  ask dealer privately:\n    stay: stop\n    go\n  dealer.bid = 1",
        "ask dealer privately:\n  stay: end step\n  go\ndealer.bid = 1",
        "let went = false\nask dealer privately:\n  stay\n  go: went = true\ndealer.bid = 1 when went",
    ],
)
def test_nor_in_a_way_that_tells_of_an_earlier_private_answer(game, steps):
    cardrules.load(game(steps))
    with pytest.raises(cardrules.RulesError, match="whoever was shown 'bid' would see"):
        cardrules.load(game(f"show dealer.bid\n{steps}"))


def test_the_screen_does_not_tell_whether_shown_state_was_ever_set(game, rules):
    path = game("deal 1 to dealer.hand\ndealer.bid = 0 when dealer.hand has [As]\nshow dealer.bid\nwait")
    one, other = (
        rules("play", path, "--seed=1", "--bots=random", f"--cards={card}").stdout for card in ("As", "Kd")
    )
    assert one == other and "??   bid: 0" in one


@pytest.mark.parametrize(("showing", "guesses"), [("show dealer.bid to first_player", 3), ("", 1)])
def test_search_uses_a_sealed_number_only_if_it_was_shown(game, showing, guesses):
    path = game(f"""
        seal_bids
        {showing}
        ask first_player:
          guess n from 1 to 3: win first_player when n == dealer.bid
    """)
    start = dealt(path, None, "keep", "keep")
    hands = [start.copy() for _ in range(3)]
    for n, hand in enumerate(hands, 1):
        hand.play(f"bid {n}")
    assert len({hand.bot_move("search:5") for hand in hands}) == guesses


def test_hands_go_one_seat_at_the_same_moment_and_are_remembered(game):
    path = game("for p in players: deal 1 to p.only\npass p.only to left_of(p).only for p in active\nwait")
    hand = dealt(path, "As Kd Qh")
    assert [seen(hand, f"P{n}.only") for n in (1, 2, 3)] == [
        [("Qh",), (None,), ("Qh",)],
        [("As",), ("As",), (None,)],
        [(None,), ("Kd",), ("Kd",)],
    ]


def test_a_shuffle_mixes_both_zones_and_hides_the_order(game, rules):
    path = game("deal 1 to dealer.library\ndeal 2 to pile\nshuffle pile into dealer.library\nwait")
    assert seen(dealt(path), "P3.library") == [(None,) * 3] * 3
    tables = map(cardrules.load(path).new_table, range(60))
    orders = {tuple(event.cards for event in table.deal("As Kd Qh").events[-3:]) for table in tables}
    assert len(orders) == 6
    assert "The pile is shuffled into P3's library" in rules("run", path).stdout


def test_a_carried_zone_stays_with_its_owner_and_out_of_the_stock(game):
    table = cardrules.load(game("deal 2 to dealer.library\nshow dealer.library to dealer\nwait")).new_table(1)
    table.deal("As Kd").play("stay")
    hand = table.deal("2c 3c")
    assert seen(hand, "P3.library") == [(None, None), (None, None), ("As", "Kd")]
    assert seen(hand, "P1.library") == [("2c", "3c"), (None, None), (None, None)]
    assert len(hand.view(0).zones["stock"]) == 48
    hand.play("stay")
    with pytest.raises(cardrules.SetupError, match="As is not there to be dealt"):
        table.deal("As")


def test_a_later_hand_becomes_an_example_with_its_carried_cards(game, rules, tmp_path):
    path, record = game("deal 2 to dealer.library when any stock\nwait"), tmp_path / "night.jsonl"
    rules("run", path, "--hands=3", "--seed=1", "--record", record)
    example = rules("replay", record, "--hand=3", "--as-example").stdout
    assert example.count(".library: ") == 2
    path.write_text(f"{path.read_text()}examples:\n{example}      - count(stock) == 46\n")
    assert rules("validate", path).exit_code == 0


def test_the_new_words_give_way_to_a_files_own(write):
    path = write("""
        use: [standard_deck]
        players: 1
        goal: high_score
        state: {into: 1}
        values:
          known_to(a, b): a + b
        steps:
          shuffle: dealer.score += known_to(into, 1)
          pass(p): p.score += 10
        phases:
          play: |
            shuffle
            shuffle when true
            pass (dealer)
            ask dealer:
              pass n from 1 to 1: shuffle
              shuffle q in players when false
    """)
    assert dealt(path).payoffs == (16,)


def carrying(write, then):
    steps = "    for p in players:\n      deal 1 to p.hand\n      p.best = first(p.hand).rank\n"
    text = GAME.replace("state:", "state:\n  best: {per: player, type: rank, carries_over: true}")
    return write(text + steps + textwrap.indent(then, "    "))


@pytest.mark.parametrize(
    ("then", "known"),
    [("wait", ["9", None, None]), ("show first_player.best\nwait", ["9"] * 3), ("", ["9"] * 3)],
)
def test_state_that_carries_over_is_hidden_while_there_are_moves_to_make(write, then, known):
    hand = dealt(carrying(write, then), "9s 2s 3s")
    assert [hand.view(seat).state.get("P1.best") for seat in range(3)] == known


def test_a_rule_that_tells_such_state_is_warned_of_and_still_plays(write):
    with pytest.warns(UserWarning, match="narration may not read 'best'"):
        hand = dealt(carrying(write, 'wait\nsay "{dealer.best}"'), "9s 2s 3s")
    assert "P1.best" not in hand.view(1).state
