"""`p.starting_chips`."""

import pytest

import cardrules

GAME = """
    players: 3
    chips: 10
    deck: {cards: [coin]}
    phases:
      play: |
        buy 5 for dealer
        for p in players: p.score = p.starting_chips
    metrics: {staked: sum(p.starting_chips for p in players)}
"""


def test_it_stays_with_the_seat_as_the_deal_passes_and_chips_are_bought(write):
    table = cardrules.load(write(GAME)).new_table(1, chips=[7, 8, 9])
    for _ in range(3):
        table.deal()
        assert table.scores == (7, 8, 9)


@pytest.mark.parametrize("engine", ["python", "native"])
def test_a_metric_follows_the_chips_that_are_varied(write, engine):
    result = cardrules.compare(write(GAME), vary="chips=4,1+2+3", hands=20, engine=engine)
    assert [each["metrics"]["staked"]["mean"] for each in result["variants"]] == [12, 6]


def test_an_examples_chips_are_what_its_players_start_with(write, few_playouts):
    example = "    examples: {uneven: {chips: [1, 2, 3], expect: P3.starting_chips == 3 and P3.chips == 8}}"
    assert "example-failed" not in str(cardrules.validate(write(GAME + example)))
    assert "example-failed" in str(cardrules.validate(write(GAME + example.replace("== 3", "== 10"))))


def test_a_files_own_comes_first(write):
    table = cardrules.load(write(GAME + "    state: {starting_chips: {per: player, start: 2}}")).new_table(1)
    table.deal()
    assert table.scores == (2, 2, 2)


def test_the_sheet_has_words_for_it(write, rules):
    text = GAME.replace("buy 5 for dealer", "dealer.score += dealer.starting_chips")
    assert "the dealer's starting chips" in " ".join(rules("sheet", write(text)).stdout.split())
