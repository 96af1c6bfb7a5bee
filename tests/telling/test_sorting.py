"""A zone's `sorted_by` orders its cards for those who see them all."""

import re
from pathlib import Path

import pytest

import cardrules
from cardrules.lab.learning.cache import _code
from cardrules.program.bots.learned.fit import summary
from cardrules.table.game import behind

FROZEN = Path(__file__).parents[1] / "frozen"
SUITS = str.maketrans("♣♦♥♠", "cdhs")


@pytest.fixture
def shown(rules):
    """What P1 is shown at the last question before the moves run out."""

    def show(game, cards, moves=""):
        result = rules("play", game, "--cards", cards, "--seed", 1, input=f"{moves}quit\n")
        assert result.exit_code == 0
        return result.stdout.translate(SUITS).replace("10", "T").rpartition("P1 to move")[2]

    return show


def held(screen):
    return re.search(r"> P1 +\d+ points? +(.*?)( \(.*|   .*)?$", screen, re.MULTILINE)[1].split("  ")


def dealt_in_turn(cards, others):
    return " ".join(f"{mine} {theirs}" for mine, theirs in zip(cards.split(), others, strict=True))


def test_the_left_bower_joins_the_trumps_once_there_are_trumps(shown):
    others = ["9c Tc Qc", "Kc Ac 9s", "Ts Qs Ks", "As 9d Td", "Qd Kd Th"]
    cards = dealt_in_turn("Jd Ah Jh Ad Js", others) + " 9h"
    assert held(shown("euchre", cards)) == ["Jd Ad", "Jh Ah", "Js"]
    screen = shown("euchre", cards, "order\ntogether\n")
    assert held(screen) == ["Ad", "Ah Jd Jh", "Js"]
    assert re.search(r"1 Ad +2 Ah +3 Jd +4 Jh +5 Js", screen)


@pytest.mark.parametrize(
    ("game", "cards", "groups"),
    [
        ("gin_rummy", "7s 7h 7d 7c 8s 9s Kd 2c 3c 4c", ["2c 3c 4c", "7c 7d 7h", "7s 8s 9s", "Kd"]),
        ("rummy", "9s 9h 9d 8s 7s Kd 2c 4c 6h Qh", ["9d 9h 9s", "2c 4c Kd 6h Qh 7s 8s"]),
    ],
)
def test_melds_lie_together_with_the_least_deadwood_apart(shown, game, cards, groups):
    others = [rank + suit for rank in "A5J" for suit in "cdhs"][:10]
    assert held(shown(game, dealt_in_turn(cards, others))) == groups


def test_the_frozen_sample_keeps_its_meaning(shown):
    assert held(shown(FROZEN / "sorted_and_won.yaml", "2h 9c 5d Kh 5s 3c")) == ["5d 5s", "9c 3c Kh 2h"]


def test_copies_of_a_card_can_be_in_and_out_of_a_group(shown, write):
    variant = write(f"extends: {FROZEN / 'sorted_and_won.yaml'}\ndeck: {{copies: 3}}")
    assert held(shown(variant, "5d 9c 5d 5d 2s 3c")) == ["5d 5d", "9c 5d 3c 2s"]


@pytest.mark.parametrize(
    "values", ["key(card): dealer", "key(card): top(secret).rank - card.rank", "key(card): 1 / count(pile)"]
)
def test_a_key_that_fails_or_does_not_fit_a_variant_leaves_the_cards_unsorted(shown, write, values):
    base = """
        use: [standard_deck]
        players: 1
        goal: high_score
        zones: {hand: {per: player, sorted_by: key(card)}, secret: {seen_by: nobody}, pile: {}}
        values: {key(card): -card.rank}
        phases:
          play: |
            deal 3 to dealer.hand
            deal 1 to secret
            ask dealer:
              keep
              leave
    """
    assert held(shown(write(base, "base.yaml"), "3c 2c 4c")) == ["4c", "3c", "2c"]
    assert held(shown(write(f"extends: base\nvalues:\n  {values}"), "3c 2c 4c")) == ["2c 3c 4c"]


def test_it_changes_nothing_that_a_bot_is_kept_or_checked_by(write):
    def keys(game):
        rules = behind(cardrules.load(game)).rules
        uses = {(value.name, types) for value, types in rules.names.values}
        return summary(rules, ()), _code(rules.entries.at("zones")), uses

    assert keys("rummy") == keys(write("extends: rummy\nremove: [zones.hand.sorted_by]"))
