"""Recognises a loop whose players could as well all choose at the same time, as when cards are passed.

Its body is one private question to the loop's player, perhaps repeated. Each answer only moves the cards that
it names from a zone of that player's to another, or to one that nobody sees. Nothing that decides who is
asked, or what they are offered, reads those zones of any other player.
"""

from collections.abc import Iterable

from ...frozen import Frozen
from . import expressions as ex
from . import statements as st
from .declarations import Per, SeenBy, Zone
from .rules import Rules
from .types import CARD, CARDS, PLAYERS, ZoneType


class Together(Frozen):
    repeat: st.ForEach | None
    picks: int
    """How often each player is asked, if they may name any of the cards on offer in any order; or else 1."""


def choosing_together(rules: Rules, loop: st.ForEach) -> Together | None:
    repeat: st.ForEach | None = None
    question, times = _lone(loop.body), 1
    match question:
        case st.ForEach(local=ex.Local(name=""), source=ex.Range(right=ex.Constant(value=times))) as repeat:
            question = _lone(repeat.body)
    if not (isinstance(question, st.Ask) and question.private and _is(question.player, loop.local)):
        return None
    if times < 1 or not _has_each_once(loop.source) or loop.span in rules.privacy.disclosures:
        return None
    zones = set[Zone]()
    for answer in question.answers:
        if (touched := _zones_of(answer, loop.local)) is None:
            return None
        zones |= touched
    offers = [term for answer in question.answers for term in (answer.condition, *answer.sources)]
    notes = [rules.move_notes[answer.word] for answer in question.answers if answer.word in rules.move_notes]
    named = {local for answer in question.answers for local in answer.locals}
    if _has_other_cards([loop.source, *offers], named) or _reads([loop.source, *offers], zones, loop.local):
        return None
    if any(_reads([note.body], zones, note.params[0]) for note in notes):
        return None
    return Together(repeat, times if _takes_any(question, zones) else 1)


def _lone(step: st.Statement) -> st.Statement:
    match step:
        case st.Steps(steps=(inner,)) | st.Probe(body=inner) | st.Quietly(body=inner):
            return _lone(inner)
    return step


def _is(term: ex.Expression | None, *locals: ex.Local) -> bool:
    return isinstance(term, ex.ReadLocal) and term.local in locals


def _has_each_once(players: ex.Expression) -> bool:
    if isinstance(players, ex.Filter):
        return _has_each_once(players.source)
    return (players.of if isinstance(players, ex.Rotated) else players).type == PLAYERS


def _zones_of(answer: st.Answer, player: ex.Local) -> set[Zone] | None:
    """The zones that an answer changes, if all that it does is put its cards aside unseen."""
    match _lone(answer.steps):
        case st.Steps(steps=()):
            return set()
        case st.MoveCards(
            cards=cards,
            source=ex.PlaceName(place=Zone(per=Per.PLAYER, seen_by=SeenBy.OWNER) as source, owner=giver),
            target=ex.PlaceName(place=Zone(seen_by=SeenBy.OWNER | SeenBy.NOBODY) as target, owner=taker),
            face_up=False,
        ) if _is(cards, *answer.locals) and _is(giver, player) and source is not target:
            if target.per == Per.TABLE or (target.per == Per.PLAYER and _is(taker, player)):
                return {source, target}
    return None


def _reads(terms: Iterable[ex.Expression], zones: set[Zone], but_of: ex.Local | None = None) -> bool:
    """Whether the terms name any of the zones, besides those of one player."""
    return any(
        not (but_of and isinstance(term, ex.PlaceName) and _is(term.owner, but_of))
        for term in ex.within(*terms)
        if isinstance(term, ex.Typed) and isinstance(term.type, ZoneType) and term.type.zone in zones
    )


def _has_other_cards(terms: Iterable[ex.Expression], named: set[ex.Local]) -> bool:
    """Cards that a step was given may be a zone's own, and change with it."""
    inside = (part for term in terms for part in ex.written_in(term))
    return any(isinstance(t, ex.ReadLocal) and t.type == CARDS and t.local not in named for t in inside)


def _takes_any(question: st.Ask, zones: set[Zone]) -> bool:
    """Whether it offers single cards of a zone, and picking one takes just that one off the offer."""
    answer, *others = question.answers
    move = _lone(answer.steps)
    if others or [local.type for local in answer.locals] != [CARD] or not isinstance(move, st.MoveCards):
        return False
    (cards,), tests = answer.sources, [answer.condition]
    while isinstance(cards, ex.Filter):
        tests.append(cards.inside)
        cards = cards.source
    return isinstance(cards, ex.Contents) and cards.of.type == move.source.type and not _reads(tests, zones)
