"""Card abstraction: how the rules tell cards apart. A bot that is blind to the rest has less to learn."""

from itertools import combinations

from msgspec.structs import astuple

from ....language.model import expressions as ex
from ....language.model.deck import Deck
from ....language.model.rules import Rules
from ....language.model.statements import Assign
from ....language.model.types import CARD

_FEW_FACES, _MOST_TRAITS = 64, 6


def card_views(rules: Rules) -> list[str]:
    """The traits that matter, and "" if cards are also to be known by their faces."""
    deck, terms = rules.deck, terms_of(rules)
    fields = {id(field) for term in terms for field in astuple(term)}
    traits = [name for name, trait in deck.traits.items() if id(trait) in fields]
    groups = {frozenset(term.faces) for term in terms if isinstance(term, ex.TableRow | ex.CardList)}
    groups |= {frozenset([t.value]) - {0} for t in terms if isinstance(t, ex.Constant) and t.type == CARD}
    others = [name for name in deck.traits if name not in traits]
    for more in ((), *combinations(others, 1)):
        if (told := [*traits, *more]) and all(_is_told_by(deck, told, group) for group in groups):
            return [*told[:_MOST_TRAITS], *([""] if len(told) > 1 and len(deck.faces) <= _FEW_FACES else [])]
    return [*traits[:_MOST_TRAITS], ""]


def reads_hand_number(rules: Rules) -> bool:
    return any(isinstance(term, ex.TableFact) and term.name == "hand_number" for term in terms_of(rules))


def reads_scores(rules: Rules) -> bool:
    """Whether the scores so far bear on the play or on who wins, and are not merely added to."""
    terms = terms_of(rules)
    added_to = {term.place.span for term in terms if isinstance(term, Assign)}
    is_read = any(is_score(term) and term.span not in added_to for term in terms)
    return is_read or not isinstance(rules.ends_when, ex.Constant)


def is_score(term: ex.Term) -> bool:
    return isinstance(term, ex.OwnFact) and term.name == "score"


def terms_of(rules: Rules) -> list[ex.Term]:
    return ex.within(*rules.phases.values(), rules.ends_when, rules.dealt_in.body)


def _is_told_by(deck: Deck, traits: list[str], group: frozenset[int]) -> bool:
    """Whether these traits tell if a card is in the group. A card that has none is told by its name."""
    kinds = [tuple(face.traits.get(trait, face.name) for trait in traits) for face in deck.faces]
    inside = {kinds[face] for face in group}
    return not any(kind in inside for face, kind in enumerate(kinds) if face not in group)
