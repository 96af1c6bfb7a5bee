"""What players are told of poker's house rules, however those are combined."""

import pytest

from cardrules.table.compiled import load_game
from cardrules.telling.changes import rule_changes
from cardrules.telling.styled import plain

DEUCES = "values: {is_wild(card): card.rank == 2}"


@pytest.mark.parametrize(
    ("rest", "told"),
    [
        (f"use: [wild_cards, lowball]\n{DEUCES}", "A card is wild if it is 2♣, 2♦, 2♥ or 2♠."),
        ("use: [two_from_hand]", "A hand is exactly two of the player's face-down cards"),
    ],
)
def test_the_sheet_has_each_rule_that_is_played(write, rules, rest, told):
    assert told in " ".join(rules("sheet", write(f"extends: seven_card_stud\n{rest}")).stdout.split())


def test_a_new_library_is_one_change_and_comes_after_the_authors_own(write, rules):
    path = write(f"extends: seven_card_stud\nuse: [wild_cards]\n{DEUCES}")
    told = rule_changes((load_game("seven_card_stud"),), (load_game(path),))
    assert list(map(plain, told)) == [
        "The rule is wild is new: card.rank == 2.",
        "The house rule Wild cards is new.",
    ]
    shown = rules("show", path).stdout
    assert shown.index("values.is_wild") < shown.index("values.ranks_in")


def test_queens_are_not_called_wild_once_a_variant_has_others(write, rules):
    path = write(f"extends: follow_the_queen\n{DEUCES}")
    flags = "--seed=3", "--hands=4", "--bots=calling_station"
    assert "queens are wild" in rules("run", "follow_the_queen", *flags).stdout
    assert "queens are wild" not in rules("run", path, *flags).stdout
    assert "The wild rank  There is none at first" in rules("sheet", "follow_the_queen").stdout
    assert "wild rank" not in rules("sheet", path).stdout
