"""A page is never sent what its seat may not know."""

import json
import random
from contextlib import suppress
from itertools import islice

import pytest
from marks import mostly_slow
from serving import Night, Page, Refusal

from cardrules.reading.bundle import bundled
from cardrules.table.compiled import load_game
from cardrules.table.events import Dealt
from cardrules.table.live_hand import LiveHand

MOST_MOVES = 40


@pytest.fixture
def stack(monkeypatch):
    """Has every hand dealt these cards, by where they go."""
    begin = LiveHand.__init__

    def stack_cards(game, cards):
        fixed = {to: tuple(map(game.rules.deck.find, names)) for to, names in cards.items()}
        monkeypatch.setattr(LiveHand, "__init__", lambda h, g, m, o, _, w: begin(h, g, m, o, fixed, w))

    return stack_cards


def heard_by_first_seat_and_onlooker(game, moves):
    night = Night(game)
    pages, onlooker = night.fill(), Page(night, None)
    night.start()
    for move in moves:
        next(page for page in pages if page.moves).play(move)
    return night.host.heard, onlooker.heard


def test_a_forced_move_does_not_give_a_singleton_away(stack):
    game = load_game("hearts", options={"passing": False})
    first = "2c 3c 4c 2d 3d 4d 5d 2h 3h 4h 2s 3s 4s"
    rest = "6d 7d 8d 9d 5h 6h 7h 8h 5s 6s 7s"
    heard = []
    for last in ("8s", "6c"):  # With the first, the five is P2's only club.
        stack(game, {"P1": first.split(), "P2": ["5c", last, *rest.split()], "P3": ["Ac", "Kc"]})
        heard.append(heard_by_first_seat_and_onlooker(game, ["play 2c", "play 5c", "play Ac"]))
    assert heard[0] == heard[1]
    assert any('"waiting":[1]' in message for message in heard[0][0])


def step_by_step(night, choose):
    """After the deal and each move: what the engine lets the last seat know, and what its page has heard."""
    pages = night.fill()
    night.start()
    for page in pages[1:]:
        page.heard[:] = [message for message in page.heard if '"token"' not in message]
    while True:
        hand = night.sitting.hands[-1]
        yield hand.view(len(pages) - 1).events, list(pages[-1].heard)
        page = next((page for page in pages if page.moves), None)
        if not page or (move := choose(page.moves)) is None:
            return
        page.play(move)


@pytest.mark.ci
@pytest.mark.parametrize("name", mostly_slow(bundled(""), "black_rat"))
def test_games_that_differ_only_in_hidden_cards_send_the_same_messages(name, stack):
    game, chance, made = load_game(name), random.Random(1), []

    def at_random(moves):
        made.append(chance.choice(moves))
        return made[-1] if len(made) < MOST_MOVES else None

    night = Night(game)
    first = list(step_by_step(night, at_random))
    hand, last_seat = night.sitting.hands[-1], game.players - 1
    dealt = [each.card for each in hand.seen_by(None) if isinstance(each, Dealt)]
    seen = [each.card for each in hand.seen_by([last_seat]) if isinstance(each, Dealt)]
    hidden = [card for card, known in zip(dealt, seen, strict=True) if not known and card not in seen]
    undealt = [
        face.name for face in map(game.rules.deck.faces.__getitem__, game.faces) if face.name not in dealt
    ]
    if not hidden or not (others := undealt or [card for card in hidden if card != hidden[0]]):
        pytest.skip("no card is hidden that could be another")

    def compared(swap):
        script, count = iter(made[: MOST_MOVES - 1]), 0
        stack(game, {"": [swap.get(card, card) for card in dealt]})

        def as_before(moves):
            move = " ".join(swap.get(word, word) for word in next(script, "").split())
            return move if move in moves else None

        second = step_by_step(Night(game), as_before)
        with suppress(Refusal):  # The swap has put a card in a pile that the rules keep it out of.
            for (events, heard), (same_events, same) in zip(first, second, strict=False):
                if events != same_events:
                    break
                assert heard == same
                count += 1
        return count

    swaps = [{card: other, other: card} for card in hidden for other in others if card != other]
    assert list(islice(filter(None, map(compared, chance.sample(swaps, len(swaps)))), 3))


def test_no_page_is_sent_the_seed_or_another_token():
    night = Night("kuhn_poker", seed=987654321987654321)
    guest, onlooker = night.join("Ann"), Page(night, None)
    night.start()
    night.play_out()
    night.host.must("finish", finished=True)
    for page in (night.host, guest, onlooker):
        page.must("rules")
        heard = "".join(page.heard)
        assert "987654321" not in heard
        assert not [
            token for token in night.room.roster.names if token in heard and token != page.client.token
        ]


def test_a_host_without_a_seat_sees_what_an_onlooker_does():
    night = Night("kuhn_poker")
    night.host.must("seat", seat=0, bot="random")
    onlooker = Page(night, None)
    night.start()
    assert night.host["table"] == onlooker["table"]
    assert [zone["hidden"] for player in onlooker["table"]["players"] for zone in player["zones"]] == [1, 1]


def test_nobody_looks_at_a_second_hand_by_changing_seats():
    night = Night("kuhn_poker")
    night.start()
    players = night.host["table"]["players"]
    night.host.must("seat", seat=0, bot="random")
    night.host.must("seat", seat=1, guest="Host")
    assert (night.host["you"]["seat"], night.host["table"]["players"]) == (0, players)


def test_a_failure_names_no_seed_and_no_card(write):
    rules = write("""
        extends: kuhn_poker
        zones: {spare: }
        phases: {deal: {at_end: "move [Ks] from spare to dealer.hand"}}
    """)
    night = Night(str(rules), seed=987654321)
    night.start()
    assert "987654321" in str(night.reported[0])
    message = night.host["hostPanel"]["failure"].splitlines()[0]
    assert "game.yaml:3" in message
    assert "Ks" not in message
    assert "987654321" not in json.dumps(night.host)
