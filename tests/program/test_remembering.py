"""A simulation takes shortcuts, and must come to the same figures as one that takes none."""

import pytest
from marks import mostly_slow
from simulating import QUICK, figures, simulate

from cardrules.reading.bundle import bundled

EVERY_WAY_TO_MOVE = """
    use: [poker_hands]
    deck: {copies: 2}
    players: 3
    goal: high_score
    zones:
      hand: {per: player}
      kept: {per: player, carries_over: true}
      pile:
    values:
      points(card): {A: 1 or 11, other: card.rank}
      total(cards): sum(points(card) for card in cards)
      best_total(cards): highest(t in total(cards) where t < 60)
      top_heavy(cards): best_total(cards) + top(cards).rank
      pairs_up(cards): any some in subsets(cards, 2) where count(some.rank) == 1 and top(some).rank > 7
    steps:
      tally: |
        for p in players:
          p.score += best_total(p.hand) + top_heavy(p.kept) + best_total(pile)
          p.score += count(card in p.hand where poker(p.hand - card) > high_card or pairs_up(p.hand - card))
    phases:
      play: |
        for p in players: deal 4 to p.hand
        tally
        for p in players:
          ask p:
            keep card in p.hand when count(p.kept) < 3: move card from p.hand to p.kept
            toss: deal 1 from p.hand to pile
            recall when any p.kept: move all from p.kept to p.hand
          tally
        pass p.hand to left_of(p).hand for p in players
        tally
        shuffle pile into dealer.hand
        tally
"""


def same_either_way(rules, hands, monkeypatch, **keywords):
    def simulated():
        return figures(simulate(rules, hands, **QUICK, **keywords))

    remembering = simulated()
    for shortcut in ("REMEMBERING", "UNWATCHED"):
        monkeypatch.setattr(f"cardrules.lab.running.batches.{shortcut}", "no such feature")
    return remembering == simulated()


@pytest.mark.parametrize(("bots", "hands"), [("random", 30), ("search:2", 3)])
def test_sums_follow_cards_however_they_move(write, monkeypatch, bots, hands):
    assert same_either_way(write(EVERY_WAY_TO_MOVE), hands, monkeypatch, bots=bots)


@pytest.mark.parametrize("name", mostly_slow(bundled("", "variants"), "black_rat"))
def test_every_game_plays_the_same(name, monkeypatch):
    assert same_either_way(name, 20, monkeypatch)


@pytest.mark.parametrize("seen", ["known_to(left_of(dealer), dealer.hand)", "face_up(dealer.hand)"])
def test_what_is_shown_is_known_wherever_the_rules_ask(write, seen):
    rules = f"""
        use: [standard_deck]
        players: 2
        goal: high_score
        zones: {{hand: {{per: player}}}}
        phases:
          play: |
            deal 3 to dealer.hand
            show dealer.hand
        metrics:
          seen: count({seen})
    """
    assert simulate(write(rules), 10, **QUICK)["metrics"]["seen"]["mean"] == 3
