"""A table goes on under other rules or with people in other seats, and nothing is lost unsaid."""

import random
from collections import Counter

import pytest

from cardrules.errors import SetupError
from cardrules.language.model.declarations import Pot, State, Zone
from cardrules.reading.document import read
from cardrules.table.compiled import from_document
from cardrules.table.live_table import LiveTable
from cardrules.table.names import as_text
from cardrules.table.succession import take_over

NIGHT = """
name: Night
players: {min: 2, default: 4, max: 6, spots: 2, dealt_in_when: p.chips >= 5}
teams: [P1 P3 P5, P2 P4 P6]
goal: high_score
chips: 50
options: {head_start: 0.25}
deck:
  traits: {suit: [red, blue], rank: 1 to 9}
  written: "{suit}{rank}"
  copies: 2
zones:
  vault: {per: player, carries_over: true}
  shelf: {count: 3, carries_over: true}
  chest: {per: team, carries_over: true}
pots:
  bank: {house: true}
  purse: {per: player, carries_over: true}
state:
  bags: {per: team, start: 0, carries_over: true}
  deals: {per: player, start: 0, carries_over: true}
  marks: {per: spot, start: 0, carries_over: true}
  credit: {per: player, start: head_start, carries_over: true}
  lucky: {type: card, carries_over: true}
  seen: {type: cards, carries_over: true}
  trumps: {type: suit, carries_over: true}
  suits: {start: "[red blue]", carries_over: true}
  chief: {type: player, carries_over: true}
  guild: {type: players, carries_over: true}
  side: {type: team, carries_over: true}
  idle: {start: 3, carries_over: true}
  tidy: {start: false, carries_over: true, quiet: true}
phases:
  play: |
    deal 1 to dealer.vault
    show dealer.vault to left_of(dealer)
    deal 2 to shelf[3]
    pay 7 from bank to dealer
    pay 2 from dealer to dealer.purse
    buy 10 for dealer
    dealer.score += 5
    dealer.team.bags += 3
    dealer.deals += 1
    dealer.credit += 1
    for s in dealer.spots:
      s.marks += 1
    lucky = top(shelf[3])
    seen = shelf[3]
    trumps = lucky.suit
    suits = suits - red
    chief = dealer
    guild = guild + dealer + right_of(dealer)
    side = dealer.team
    tidy = true
"""
NO_TEAMS = ("teams: [P1 P3 P5, P2 P4 P6]", "")
ALONE = (NO_TEAMS, ("    side = dealer.team\n", ""))


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    games, folder = {}, tmp_path_factory.mktemp("rules")

    def edited(*edits, players=4):
        text = NIGHT
        for old, new in edits:
            assert old in text
            text = text.replace(old, new)
        if (text, players) not in games:
            (folder / "night.yaml").write_text(text)
            games[text, players] = from_document(read(folder / "night.yaml"), players)
        return games[text, players]

    return edited


def declaring(game, *edits, players=4):
    """Rules that only declare things, and so need not agree with the steps."""
    steps = (NIGHT[NIGHT.index("    deal 1 to") :], "    buy 10 for dealer\n")
    return game(steps, *edits, players=players)


def played(game, hands=1, cards="red1 blue2 blue2"):
    """P4 deals first, and then P1."""
    table = LiveTable(game, seed=1)
    for hand in range(hands):
        table.deal({} if hand else table.fixed_cards({"": cards}))
    return table


def after(old, game, *args, **keywords):
    before, new = old.memory[:], LiveTable(game, seed=1)
    try:
        take_over(new, old, *args, **keywords)
    finally:
        assert old.memory == before
    return new


def meaning(table):
    reader = table.reader
    zones = {
        str(at): [(reader.card(entry), reader.seers(entry)) for entry in reader.zone(zone, owner)]
        for at, zone, owner in reader.locations(Zone)
        if zone.carries_over
    }
    return {
        **zones,
        **{str(at): as_text(reader.state(state, owner)) for at, state, owner in reader.locations(State)},
        **{str(at): reader.held(pot, owner) for at, pot, owner in reader.locations(Pot)},
        "chips": table.chips,
        "scores": table.scores,
        "bought": reader.by_seat(table.game.layout.bought),
        "dealer": reader.seat(-1),
        "next": table.next_number,
    }


def stock(table):
    return Counter(map(table.reader.card, table.reader.zone(table.game.rules.places[0], 0)))


@pytest.mark.parametrize(
    "edit",
    [
        ("deals: {per: player, start: 0,", "deals: {per: player, start: 0.0,"),
        ("head_start: 0.25", "head_start: 0.125"),
        ("[red, blue], rank: 1 to 9", "[green, red, blue], rank: 0 to 5"),
        ("copies: 2", "copies: 3\n  extras: {joker: 2}"),
        ("[P1 P3 P5, P2 P4 P6]", "[P1 P3 P5, P2 P4 P6]\nabout: The same"),
        ("vault: {per: player,", "vault: {per: player, holds: 1,"),
        ("purse: {per: player, carries_over: true}", "purse: {per: player, house: true}"),
        ("chief: {type: player,", "chief: {type: players,"),
        ("lucky: {type: card,", "lucky: {type: cards,"),
    ],
    ids=lambda edit: edit[1],
)
def test_what_carries_over_keeps_its_meaning(game, edit):
    old = played(game())
    new = after(old, declaring(game, edit))
    assert meaning(new) == meaning(old)
    deck = Counter(map(new.reader.card, new.game.program.deck))
    assert stock(new) + Counter(["red1", "blue2", "blue2"]) == deck


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        (("idle: {start: 3,", "idle: {start: true,"), {"idle": "true"}),
        (("idle: {start: 3,", "fresh: {start: 4,"), {"fresh": "4"}),
        (("tidy: {start: false, carries_over: true,", "tidy: {start: false,"), {"tidy": "false"}),
        (("count: 3", "count: 5"), {"shelf.3": [("blue2", 15)] * 2, "shelf.5": []}),
        (("spots: 2", "spots: 3"), {"P4.marks.2": "1", "P4.marks.3": "0", "P1.marks": "0"}),
        (("P1 P3 P5, P2 P4 P6", "P2 P4 P6, P1 P3 P5"), {"P2.team.bags": "3", "side": "P2 & P4"}),
        (("bags: {per: team", "bags: {per: player"), {"P2.bags": "3", "P4.bags": "3", "P1.bags": "0"}),
        (("purse: {per: player", "purse: {per: spot"), {"P4.purse": 2, "P4.purse.2": 0}),
        (("vault: {per: player,", "vault: {per: player, seen_by: others,"), {"P4.vault": [("red1", 15)]}),
        (("vault: {per: player,", "vault: {per: player, seen_by: nobody,"), {"P4.vault": [("red1", 9)]}),
    ],
    ids=lambda value: value[1] if isinstance(value, tuple) else "",
)
def test_what_changes_its_shape_is_converted(game, edit, expected):
    assert meaning(after(played(game()), declaring(game, edit))).items() >= expected.items()


@pytest.mark.parametrize(
    ("edit", "why"),
    [
        (("head_start: 0.25", "head_start: 0.5"), "credit stands at .*25, which .* in 1 decimal place"),
        (("rank: 1 to 9", "rank: 2 to 9"), "the vault holds a card that the new deck would lack"),
        (("copies: 2", "copies: 1"), "the shelf holds a card"),
        (("count: 3", "count: 2"), "no place for the cards that are in the shelf"),
        (("count: 3", "count: 3, holds: 1"), "the shelf has 2 cards, and would hold only 1"),
        (("spots: 2", "spots: 1"), "no place for the marks"),
        (("bank: {house: true}", "bank: {carries_over: true}"), "the bank is 7 short"),
        (("bank: {house: true}", "bank: {house: true, per: player}"), "chips in the bank would pass"),
        (("purse: {per: player,", "purse: {per: team,"), "chips in the purse would pass"),
        (("vault: {per: player, carries_over: true}", "vault: {per: player}"), "no place for the cards"),
        (("deals: {per: player, start: 0, carries_over: true}", "deals: 0"), "no place for the deals"),
        (("deals: {per: player,", "deals: {per: team,"), "differ in their deals"),
        (("chief: {type: player,", "chief: {type: card,"), "is a player, and these rules make it a card"),
        (("guild: {type: players,", "guild: {type: player,"), "is a group of players"),
        (("trumps: {type: suit,", "trumps: {type: rank,"), "the trumps is 'blue', which"),
        (("P1 P3 P5, P2 P4 P6", "P1 P2 P5, P3 P4 P6"), "whose scores differ"),
        (NO_TEAMS, "the side is a team that would be split up"),
        (("buy 10 for dealer", "win dealer"), "chips have been bought"),
        (("p.chips >= 5", "p.chips >= 60"), "1 player could be dealt in, and the game needs 2"),
        (("chips: 50", "chips: 50\nends_when: hand_number > 1"), "over at once"),
    ],
    ids=lambda value: value[1] if isinstance(value, tuple) else "",
)
def test_what_would_be_lost_is_refused(game, edit, why):
    with pytest.raises(SetupError, match=why) as refusal:
        after(played(game()), declaring(game, edit))
    assert "red1" not in str(refusal.value)


def test_teams_come_and_go_where_nothing_is_lost(game):
    alone = after(played(game(ALONE[1])), game(*ALONE))
    assert (alone.scores, meaning(alone)["P4.team.bags"]) == ((0, 5, 0, 5), "3")
    assert meaning(after(alone, game())) == meaning(played(game(ALONE[1])))
    alone.deal({})
    with pytest.raises(SetupError, match="whose scores differ"):
        after(alone, game())


def test_a_released_record_resets_what_changed_its_shape(game):
    edits = ("deals: {per: player, start: 0,", "deals: {per: player, start: 0.0,"), ("lucky:", "other:")
    now = meaning(after(played(game()), declaring(game, *edits), resets=True))
    assert (now["P4.deals"], now["P4.credit"], now["chips"]) == ("0", "1.25", (50, 50, 50, 65))
    with pytest.raises(SetupError, match="no place for the cards that are in the vault"):
        after(played(game()), declaring(game, ("copies: 2", "copies: 3")), resets=True)


def test_a_player_takes_what_is_theirs_and_leaves_what_is_the_teams(game):
    now = meaning(after(played(game()), game(), [0, 1, 3, 2]))
    expected = {"chips": (50, 50, 65, 50), "bought": (0, 0, 10, 0), "scores": (0, 5, 0, 5), "dealer": 0}
    expected |= {"P3.vault": [("red1", 0b0101)], "P3.purse": 2, "P3.marks.2": "1", "P4.deals": "0"}
    expected |= {"chief": "P3", "P2.team.bags": "3", "side": "P2 & P4"}
    assert now.items() >= expected.items()


def test_seats_are_added_and_dropped(game):
    old = played(game(*ALONE))
    fewer = meaning(after(old, game(*ALONE, players=3), [3, None, 1], chips=[65, 20, 50]))
    expected = {"chips": (65, 20, 50), "scores": (5, 0, 0), "dealer": 2, "guild": "P1", "P2.credit": "0.25"}
    expected |= {"P1.vault": [("red1", 0b001)], "shelf.3": [("blue2", 0b111)] * 2, "P1.team.bags": "3"}
    assert fewer.items() >= expected.items()
    more = after(played(game()), game(players=6), [0, 1, 2, 3, None, None])
    assert (more.scores, more.chips[3:], meaning(more)["side"]) == ((0, 5) * 3, (65, 50, 50), "P2 & P4 & P6")
    with pytest.raises(SetupError, match="seat 4 still has cards in its vault"):
        after(old, game(*ALONE, players=3))


def test_a_start_that_names_players_follows_them_and_takes_in_newcomers(game):
    edits = NO_TEAMS, ("chief: {type: player,", "chief: {start: dealer,"), ("type: players", "start: players")
    rules = declaring(game, *edits)
    now = meaning(after(LiveTable(rules), rules, [3, None, 2, 0]))
    assert (now["chief"], now["guild"]) == ("P1", "P1, P2, P3 and P4")
    assert meaning(after(LiveTable(rules), rules, [0, 1, 2, None]))["chief"] == "none"


def test_a_dealer_who_would_sit_out_passes_the_deal(game):
    old = played(game())
    assert meaning(after(old, game(), chips=[0, 0, 50, 50]))["dealer"] == 2


@pytest.mark.parametrize("edits", [(), ALONE], ids=["partners", "alone"])
def test_going_round_and_back_changes_nothing(game, edits):
    rules, chance = game(*edits), random.Random(0)
    for hands in range(7):
        old, order = played(rules, hands), chance.sample(range(4), 4)
        back = after(after(old, rules, order), rules, [order.index(seat) for seat in range(4)])
        assert meaning(back) == meaning(after(old, rules)) == meaning(old)
        back.deal({}), old.deal({})
        assert meaning(back) == meaning(old)
