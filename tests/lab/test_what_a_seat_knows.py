"""A learned bot goes by all that its seat knows, and by nothing else."""

import random

import pytest
from hiding import with_other_secrets
from marks import mostly_slow

import cardrules
from cardrules.lab.learning.features.candidates import candidates
from cardrules.lab.learning.jobs import plan_job, run_job
from cardrules.lab.running.dispatch import Watcher
from cardrules.program.bots.learned.network import Origin
from cardrules.table.game import behind

BOT = "learned:b.bot"
HEAD = """
players: {min: 2, max: 2, spots: 3}
goal: high_score
deck: {cards: {bomb: 1, blank: 5}}
zones:
  pile: {seen_by: nobody}
  aside: {seen_by: nobody}
  open: {}
  heap: {per: player, seen_by: nobody}
  slot: {per: spot, holds: 1, seen_by: others}
  row: {count: 3, holds: 1, seen_by: nobody}
state:
  kept: {type: cards}
  sealed: {start: 0}
values:
  bomb_at(p): place(bomb, known_to(p, pile))
steps:
  reward(right): |
    if right:
      for p in players: p.score += 1
  chatter: |
    ask dealer:
      hum n from 1 to 1000
  find(z): |
    ask dealer:
      guess n from 0 to 5:
        repeat n times: move top(z) from z to aside
        show top(z) from z
        reward(top(z) == bomb)
phases:
  play: |
"""
GAMES = {
    "a pile that was shown": """
    deal 6 to pile
    show pile to dealer
    find(pile)
    """,
    "the top of a pile": """
    deal 6 to pile
    show top(pile, 5) from pile to dealer
    find(pile)
    """,
    "the bottom of a pile": """
    deal 6 to pile
    show first(pile, 5) from pile to dealer
    find(pile)
    """,
    "an open pile": """
    deal 6 to open
    find(open)
    """,
    "another's face-down cards, shown before they moved": """
    deal 6 to pile
    show pile to dealer
    move all from pile to left_of(dealer).heap
    find(left_of(dealer).heap)
    """,
    "state that holds cards": """
    deal 6 to open
    kept = open
    move all from open to stock
    ask dealer:
      guess n from 1 to 6: reward(place(bomb, kept) == n)
    """,
    "a row": """
    move [blank blank blank] from stock to open
    for z in row: deal 1 to z
    for z in row: show z to dealer
    ask dealer:
      guess z in row: reward(z has bomb)
    """,
    "another's spots": """
    move [blank blank blank] from stock to open
    for s in left_of(dealer).spots: deal 1 to s.slot
    ask dealer:
      guess n from 1 to 3:
        for s in left_of(dealer).spots where place(s, left_of(dealer).spots) == n: reward(s.slot has bomb)
    """,
    "cards that were shuffled since": """
    deal 3 to pile
    show pile to dealer
    deal all from pile to aside
    ask dealer:
      there: reward(aside has bomb)
      gone: reward(not aside has bomb)
    """,
    "state that may have been shown": """
    chatter
    chatter
    deal 3 to pile
    sealed = 1 if count(card in pile where card == blank) == 4 else 0
    show sealed to dealer when pile has bomb
    ask dealer:
      there: reward(pile has bomb)
      gone: reward(not pile has bomb)
    """,
    "its own private move": """
    chatter
    deal 3 to pile
    show pile to dealer
    ask dealer privately:
      frown when known_to(dealer, pile) has bomb
      smile when not known_to(dealer, pile) has bomb
    sealed = 1 if pile has bomb else 0
    move all from pile to stock
    ask dealer:
      there: reward(sealed == 1)
      gone: reward(sealed == 0)
    """,
    "another's argument": """
    deal 6 to pile
    show pile to left_of(dealer)
    chatter
    ask left_of(dealer):
      tell n from bomb_at(left_of(dealer)) to bomb_at(left_of(dealer))
    find(pile)
    """,
    "its own private argument": """
    chatter
    deal 6 to pile
    show pile to dealer
    ask dealer privately:
      note n from bomb_at(dealer) to bomb_at(dealer): sealed = n
    move all from pile to stock
    ask dealer:
      guess n from 1 to 6: reward(n == sealed)
    """,
}


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def learned(write, play, decisions):
    game = cardrules.load(write(HEAD + play.strip("\n")))
    run_job(plan_job(game, "b.bot", decisions, None, None, None, 1, None, 1), Watcher())
    return game


@pytest.mark.parametrize("name", mostly_slow(GAMES, "the top of a pile"))
def test_it_is_right_about_what_it_has_seen_and_blind_to_the_rest(write, name):
    game, chance, right = learned(write, GAMES[name], 100_000), random.Random(1), 0
    for seed in range(60):
        hand = game.new_table(seed).deal()
        while not hand.over:
            assert with_other_secrets(hand, chance).bot_policy(BOT) == hand.bot_policy(BOT)
            hand.play(hand.bot_move(BOT))
        right += hand.view(0).scores[0]
    assert right >= 57


def test_a_card_that_is_shown_by_name_does_not_tell_where_it_lies(write):
    play = GAMES["a pile that was shown"].replace("show pile", "show [bomb] from pile")
    game = learned(write, play, 20_000)
    deals = (" ".join(["blank"] * above + ["bomb"] + ["blank"] * (5 - above)) for above in range(6))
    assert len({tuple(game.new_table(1).deal(cards).bot_policy(BOT).values()) for cards in deals}) == 1


@pytest.mark.parametrize(
    ("end", "cards"), [("top", "blank blank blank blank bomb blank"), ("first", "blank bomb")]
)
def test_of_several_copies_those_that_were_shown_are_the_ones_known(write, end, cards):
    play = GAMES["a pile that was shown"].replace("show pile", f"show {end}(pile, 3) from pile")
    hand = cardrules.load(write(HEAD + play.strip("\n"))).new_table(1).deal(cards)
    assert hand.view(hand.actor).zones["pile"] == ("blank", "bomb", "blank", None, None, None)


@pytest.mark.parametrize("name", ["black_rat", "hearts", "no_limit_holdem"])
def test_a_game_in_which_order_and_arguments_leave_their_trace_gets_no_features_for_them(name):
    specs = [each.spec for each in candidates(behind(cardrules.load(name)).rules)]
    assert not [
        s for s in specs if s.origin == Origin.ARGUMENTS or s.text.startswith(("first(top", "top(first"))
    ]
