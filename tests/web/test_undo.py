"""A move is taken back among several people only if nobody has learned anything since."""

from pathlib import Path

import pytest
from serving import Night

from cardrules.table.compiled import load_game

GAME = """
    format: 1
    use: [standard_deck]
    players: 2
    chips: 20
    zones:
      hand: {per: player}
      down: {per: player, seen_by: nobody}
      aside: {per: player}
      pile: {seen_by: everyone}
    state: {secret: {per: player, start: 0}}
    phases:
      deal: |
        for p in players:
          deal 2 to p.hand
          deal 1 to p.down
          p.secret = first(p.hand).rank
        deal 2 to pile
      play: |
        let p = left_of(dealer)
        ask p:
          wait
          tip: pay 1 from p to dealer
          hide: move all from p.hand to p.aside
          bury: deal 1 to p.down
          draw: deal 1 to p.hand
          pick: deal 1 from pile to p.hand
          look: show p.down to p
          glance:
            show p.down to p
            move all from p.down to stock
          play card in p.hand: move card from p.hand to pile
          give: move top(p.hand) from p.hand to dealer.hand
          name card in p.hand
          tell: show p.secret
          spy: show dealer.secret to p
          guess: pay 1 from dealer to p when dealer.hand has [As]
        ask dealer:
          stay
          go
        ask p:
          stay
          go
"""


def seated(rules, *arguments, **keywords):
    night = Night(str(rules) if isinstance(rules, Path) else rules, *arguments, **keywords)
    night.ann = night.join("Ann")
    night.host.must("allow", undo=True)
    night.start()
    return night


def undo(page):
    """The button is there just when it works."""
    offered, reply = page["turn"]["mayUndo"], page.ask("undo", turn=page["turn"]["id"])
    assert offered == ("refused" not in reply)
    return reply.get("refused")


def test_only_what_showed_nothing_is_taken_back(write):
    night, refused = seated(game := load_game(write(GAME))), set()
    for word in [each["word"] for each in night.host["turn"]["question"]["words"]]:
        night = seated(game)
        night.host.play(next(move for move in night.host.moves if move.startswith(word)))
        if why := undo(night.host):
            assert "shown something that was hidden" in why
            refused.add(word)
    assert refused == {"draw", "pick", "look", "glance", "play", "give", "name", "tell", "spy", "guess"}


def test_a_bots_answer_is_something_learned_and_so_is_a_stand_ins(write):
    night = seated(write(GAME))
    night.ann.must("away", seat=1, away=True)
    night.host.play("wait")
    night.let_bots_move()
    assert "another player has moved" in undo(night.host)


def test_an_undo_outlasts_a_change_of_name_and_keeps_it(write, tmp_path):
    night = seated(write(GAME), tmp_path / "night.jsonl")
    night.host.play("tip")
    night.ann.must("name", name="Anna")
    assert not undo(night.host)
    night.restart()
    assert (night.sitting.names, night.sitting.table.chips) == (["Host", "Anna"], (20, 20))


def test_a_sealed_bid_comes_back_without_disturbing_the_others():
    night = seated("goofspiel", players=2)
    turn = night.ann["turn"]
    night.host.play(night.host.moves[0])
    assert not undo(night.host)
    assert (night.ann["turn"], night.ann["table"]["waiting"]) == (turn, [0, 1])
    for page in (night.host, night.ann):
        page.play(page.moves[0])
    assert undo(night.host)
    assert undo(night.ann)


def test_hearts_is_passed_by_all_at_once_and_an_answer_outlasts_a_restart(tmp_path, rules):
    night = seated("hearts", tmp_path / "night.jsonl")
    host, ann = night.host, night.ann
    assert (len(host.moves), len(ann.moves), ann["table"]["waiting"]) == (286, 286, [0, 1])
    first, *_, last = ann.moves
    assert "refused" in ann.ask("move", turn=ann["turn"]["id"], move=first[:-3])
    assert "refused" in ann.ask("move", turn=ann["turn"]["id"], move=first[:-3] + first[4:7])
    ann.play(first)
    assert not undo(ann)
    ann.play(last)
    night.restart()
    assert (ann["turn"]["held"], ann["table"]["waiting"]) == (last, [0])
    host.play(host.moves[0])
    night.let_bots_move()
    assert set(last.split()[1:]) <= set(night.sitting.hands[-1].view(2).zones["P3.hand"])
    assert rules("replay", night.record).exit_code == 0


@pytest.mark.parametrize(
    "together", ["ask each p in players at once", "for p in players:\n          ask p privately"]
)
def test_at_one_keyboard_a_bid_that_has_been_seen_stays(together, write, rules):
    text = f"""
    use: [standard_deck]
    players: 2
    state: {{bid: {{per: player, start: 0}}}}
    phases:
      bidding: |
        {together}:
            bid n from 0 to 9: p.bid = n
        for p in players: show p.bid
        ask dealer:
          accept
          grumble
    """
    shown = rules("play", write(text), "--seat=1,2", input="bid 7\nbid 2\nundo\n").stdout
    assert "cannot be taken back" in shown


def test_alone_with_bots_undo_is_offered_only_for_a_move_of_this_hand():
    night = Night("kuhn_poker")
    night.host.must("allow", undo=True)
    night.start()
    night.play_out()
    night.start()
    assert undo(night.host) == "There is no move to take back"


def test_a_stand_ins_move_is_not_counted_as_its_holders(write):
    night = seated(write(GAME))
    night.host.must("away", seat=0, away=True)
    night.let_bots_move()
    assert (night.ann.moves != [], night.host["turn"]["answered"]) == (True, 0)


@pytest.mark.parametrize("damaged", ['[""]', '["x"]'])
def test_a_held_answer_that_is_damaged_is_asked_for_again(damaged, tmp_path):
    night = seated("goofspiel", record := tmp_path / "night.jsonl", players=2)
    night.ann.play(move := night.ann.moves[0])
    record.write_text(record.read_text().replace(f'["{move}"]', damaged))
    night.restart()
    assert move in night.ann.moves
