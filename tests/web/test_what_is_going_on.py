"""What a page is sent says what is asked, what lies on the table, and who won what and why."""

import pytest
from serving import Night, text_of

from cardrules.web.parts.table import table

TENS = "extends: black_rat\ndeck: {only: card.rank >= 10 and card.rank != A}\n"
SHORT_STACKS = [500, 30, 60, 100, 40, 40, 15, 40, 40]


def dealt(rules, **setup):
    """A hand with a person in each seat."""
    night = Night(str(rules), **setup)
    pages = night.fill()
    night.start()
    return night, pages


def asked(night):
    return next(page for page in night.pages if page.moves)


def play(night, *moves):
    for move in moves:
        asked(night).play(move)


def preferring(*words):
    def choose(moves):
        return next((move for word in words for move in moves if move.split()[0] == word), moves[0])

    return choose


def offers(page):
    return {offer["word"]: offer for offer in page["turn"]["question"]["words"]}


def of_players(page, key):
    return [player[key] for player in page["table"]["players"]]


def zone(area, name):
    return next(each for each in area["zones"] if each["name"] == name)


def why(page):
    return text_of(page["result"]["why"], page).splitlines()


def test_a_first_turn_has_the_aim_and_the_price_whatever_the_stakes():
    night, _ = dealt("black_rat", options={"small_ante": 3})
    assert all(text in night.host["table"]["aim"] for text in ("21", "32", "33", "Tonight: small ante 3."))
    assert [(offer["price"], bool(offer["about"])) for offer in offers(night.host).values()] == [
        (3, True),
        (None, True),
        (None, True),
    ]


def test_a_move_is_worded_from_its_narration_where_the_file_says_no_more(write):
    rules = write("""
        use: [standard_deck]
        players: 2
        moves: {keep: {says: keeps their hand}, alone: {says: goes alone}}
        phases: {play: "ask first(players):\\n  keep: win dealer\\n  alone: lose dealer"}
    """)
    night, _ = dealt(rules)
    worded = [(offer["label"], offer["about"]) for offer in offers(night.host).values()]
    assert worded == [("Keep your hand", ""), ("Alone", "Goes alone")]
    assert night.host["table"]["aim"] == "This game is played for wins."


def test_a_trick_has_its_owners_and_leaves_nothing_at_the_seats():
    night, _ = dealt("whist")
    made = []
    for _ in range(5):
        page = asked(night)
        made.append({"card": page.moves[0].split()[1], "seat": page["you"]["seat"]})
        page.play(page.moves[0])
        trick = zone(night.host["table"]["middle"], "trick")["trick"]
        assert trick["played"] == (made[4:] or made)
        assert len(trick["takers"]) == (len(made) == 4)
    assert [seat for seat, did in enumerate(of_players(night.host, "did")) if did] == [made[4]["seat"]]


def test_cards_that_were_passed_are_marked_until_their_player_moves():
    night, pages = dealt("hearts")
    before = [set(zone(page["table"]["players"][seat], "hand")["cards"]) for seat, page in enumerate(pages)]
    while night.host["table"]["phase"] == "Pass":
        asked(night).play(asked(night).moves[0])
    seat = (leader := asked(night))["you"]["seat"]
    hand = zone(leader["table"]["players"][seat], "hand")
    assert len(hand["fresh"]) == 3
    assert set(hand["fresh"]) == set(hand["cards"]) - before[seat]
    leader.play(leader.moves[0])
    assert zone(leader["table"]["players"][seat], "hand")["fresh"] == []


@pytest.mark.parametrize(
    ("players", "ante", "blinds"), [(3, 0, [1, 2, 0]), (3, 5, [1, 2, 0]), (2, 0, [2, 1]), (2, 1, [2, 1])]
)
def test_blinds_and_bets_lie_before_the_seats_for_one_round_and_antes_do_not(players, ante, blinds):
    night, _ = dealt("no_limit_holdem", players=players, options={"ante": ante})
    assert of_players(night.host, "bet") == blinds
    call, raising = (offers(asked(night))[word] for word in ("call", "raise"))
    assert (call["price"], raising["paidAlready"]) == (2 - blinds[-1], blinds[-1])
    play(night, "raise 6")
    assert of_players(night.host, "bet") == [*blinds[:-1], 6]
    play(night, *["call"] * (players - 1), "bet 4")
    assert of_players(night.host, "bet") == [4, 0, 0][:players]


def test_side_pots_are_named_as_they_form_and_as_they_are_won():
    night, _ = dealt("no_limit_holdem", players=4, chips=[200, 30, 200, 60])
    play(night, "raise 80", "call", "call", "call")
    assert of_players(night.host, "isAllIn") == [False, True, False, True]
    (pot,) = night.host["table"]["middle"]["pots"]
    parts = {part["name"]: part["chips"] for part in pot["parts"]}
    assert (pot["chips"], parts) == (250, {"main pot": 120, "side pot 1": 90, "side pot 2": 40})
    night.play_out()
    told = " ".join(why(night.host))
    assert all(text in told for text in ("120 from the main pot", "90 from side pot 1", "40 from side pot 2"))


def test_a_refund_is_no_win():
    night, _ = dealt("no_limit_holdem", players=9, seed=3, chips=SHORT_STACKS)
    night.play_out(lambda moves: "raise 500" if night.host.moves else "call")
    assert why(night.host)[-1] == "Host gets back 400 that nobody matched"
    assert len(why(night.host)) == 5  # A verdict and the pots for each of two winners, however many pots.
    assert 0 not in night.host["result"]["winners"]
    assert "Host gets back 400 that nobody matched" in night.host.story


def test_a_pot_that_goes_whole_has_no_side_pots_and_no_refund(write):
    rules = write("""
        use: [standard_deck]
        players: 3
        chips: 10
        pots: {pot: }
        phases:
          play: |
            for p in players: pay all from p to pot
            ask dealer:
              take: win dealer
            split pot among winners
    """)
    night, _ = dealt(rules, chips=[2, 5, 9])
    assert night.host["table"]["middle"]["pots"][0]["parts"] == []
    night.play_out()
    assert why(night.host) == ["Guest 2 wins 16 from the pot"]


def test_bust_hands_tie_and_the_pot_that_rolls_over_is_told(write):
    night, _ = dealt(write(TENS), players=3)
    play(night, *["hit"] * 6)
    night.play_out(preferring("stand", "check"))
    assert why(night.host) == [
        "Host, Guest 1 and Guest 2 tie with 40, bust",
        "Host, Guest 1 and Guest 2 win 2 each from the table pot",
        "The rat pot of 30 rolls over to the next hand",
    ]


def test_a_verdict_gives_the_totals_and_no_name_of_a_class_that_was_not_shown(write):
    night, _ = dealt(write(TENS), players=3)
    play(night, "hit", "stand", "fold", "ante", "hit")
    night.play_out(preferring("stand", "ante", "check"))
    assert why(night.host)[0] == "Guest 1 (20, 1 short of 21) beats Host (40, bust)"
    assert "live" not in night.host.story


def test_a_win_in_mid_hand_is_announced_and_is_part_of_the_result(write):
    night, _ = dealt(write(TENS + "set: {rat_total: 30}"), players=3)
    play(night, "hit", "stand", "stand", "ante", "ante", "stand", "stand", "stand")
    moment = ["Host declares Black Rat!", "Host wins 30 from the rat pot"]
    assert text_of(night.host["table"]["won"], night.host).splitlines() == moment
    assert of_players(night.host, "hasWon") == [True, False, False]
    night.play_out(preferring("check"))
    assert why(night.host)[:2] == moment


def test_each_count_follows_its_own_cards_and_all_add_up():
    night, _ = dealt("cribbage", seed=11)
    night.play_out()
    rows, middle = why(night.host), night.host["table"]["middle"]
    crib = next(at for at, row in enumerate(rows) if row.startswith("The crib shows"))
    points = sum(int(word) for row in rows[crib + 1 :] for word in row.split()[2:] if word.isdecimal())
    assert points
    assert text_of([{"text": zone(middle, "crib")["note"]}], night.host) == f"for Guest 1: {points} points"
    assert sum(" shows " in row for row in rows) == 3
    assert middle["facts"] == []


def test_a_score_that_is_a_difference_shows_it():
    night, _ = dealt("gin_rummy", options={"knock_at": 30}, seed=4)
    night.play_out(lambda moves: next((m for m in moves if m.startswith(("knock", "draw"))), moves[-1]))
    *_, first, second, score = why(night.host)
    low, high = sorted(int(row.split(": ")[1].split()[0]) for row in (first, second))
    assert f"({high} - {low}" in score


def test_only_a_card_that_lies_secret_among_open_ones_is_marked():
    night, _ = dealt("bruise_rat", players=2)
    mine = night.host["table"]["players"][0]
    assert zone(mine, "down card")["secret"] == zone(mine, "down card")["cards"] != []
    assert zone(mine, "up card")["secret"] == []


def test_wins_are_tallied():
    night, pages = dealt("bruise_rat", players=2)
    for hand in (1, 2):
        night.play_out(preferring("stand"))
        tally = [each["total"] for each in night.host["result"]["totals"]]
        assert sum(tally) == hand
        for page in pages:
            page.must("ready", hand=hand)
    players = table(night.room.views[0], [], night.sitting.totals)["players"]
    assert [player["wins"] for player in players] == tally


def test_a_hand_is_sent_in_the_groups_that_its_file_sorts_it_into():
    night, _ = dealt("gin_rummy", seed=4)
    hand = zone(night.host["table"]["players"][0], "hand")
    assert (hand["cards"][:3], hand["groups"]) == (["As", "2s", "3s"], [3, 7])
    assert zone(night.host["table"]["players"][1], "hand")["groups"] == []
