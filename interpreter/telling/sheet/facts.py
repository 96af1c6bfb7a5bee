"""What is known of a game before any card is dealt: which terms are fixed, and which are never reached."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any, TypeVar

from msgspec.structs import replace

from ...errors import RulesError
from ...language.model import expressions as ex
from ...language.model import statements as st
from ...language.model.declarations import Place, State
from ...language.model.expressions import within
from ...language.words import Call
from ...table.compiled import CompiledGame

_T = TypeVar("_T", bound=ex.Term)
_C = TypeVar("_C", bound=Call)
_LARGEST_FOLDED = 3000


def substituted(term: _T, given: Mapping[ex.Local, ex.Expression]) -> _T:
    def inside(field: Any) -> Any:
        if isinstance(field, ex.ReadLocal):
            return given.get(field.local, field)
        if isinstance(field, tuple):
            return tuple(map(inside, field))
        if isinstance(field, ex.Term) and field.parts:
            return replace(field, **{name: inside(getattr(field, name)) for name in field.__struct_fields__})
        return field

    result: _T = inside(term) if given else term
    return result


def arguments(call: Call) -> dict[ex.Local, ex.Expression]:
    return dict(zip(call.function.params, call.args, strict=True))


def uncalled(call: _C) -> _C:
    """With its own parameters for arguments."""
    return replace(call, args=tuple(ex.ReadLocal(call.span, p.type, p) for p in call.function.params))


def opened(call: ex.Apply) -> ex.Expression:
    return substituted(call.function.body, arguments(call))


class Facts:
    def __init__(self, game: CompiledGame) -> None:
        self.game, self.rules = game, game.rules
        self._lowering, self._fixed = game.program.lowering.fork(), dict[ex.Term, int | None]()
        ending = filter(None, (self.rules.ends_when, self.rules.won_by))
        self._roots = (*self.rules.phases.values(), self.rules.dealt_in.body, *ending)

    def constant(self, term: ex.Expression, given: dict[ex.Local, int] | None = None) -> int | None:
        try:
            return self._lowering.constant(term, given)
        except RulesError:
            return None

    def fixed(self, term: ex.Expression) -> int | None:
        """A term's value, if that is the same in every hand."""
        if term not in self._fixed:
            self._fixed[term] = self._fold(term) if term.size < _LARGEST_FOLDED else None
        return self._fixed[term]

    def _fold(self, term: ex.Expression) -> int | None:
        match term:
            case ex.Constant():
                return term.value
            case ex.Apply():
                return self.fixed(opened(term))
            case ex.TableFact(name="dealt_in") if isinstance(self.rules.dealt_in.body, ex.Constant):
                return (1 << self.game.players) - 1
            case ex.Logic():
                sides, deciding = {self.fixed(term.left), self.fixed(term.right)}, int(term.op == "or")
                return deciding if deciding in sides else None if None in sides else 1 - deciding
            case ex.Choose() if (test := self.fixed(term.test)) is not None:
                return self.fixed(term.then if test else term.otherwise)
            case ex.Exists(of=ex.Shared(trait=trait, count=count)) if count:
                faces = (self.rules.deck.faces[face].traits for face in self.game.program.deck)
                most = max(Counter(each.get(trait.name) for each in faces).values())
                return 0 if (self.fixed(count) or 0) > most else None
            case ex.Shared(of=ex.CardList(faces=faces), trait=trait, count=None):
                values = {self.rules.deck.faces[face].traits.get(trait.name) for face in faces}
                return sum(1 << value for value in values if value is not None)
            case ex.Single(of=ex.Constant()):
                return self.constant(term)
            case ex.Arithmetic() | ex.Compare() | ex.Quotient():
                left, right = self._as_constant(term.left), self._as_constant(term.right)
                return self.constant(replace(term, left=left, right=right)) if left and right else None
            case ex.Not() | ex.Absolute() | ex.Count() | ex.NumberOf():
                return self.constant(replace(term, of=of)) if (of := self._as_constant(term.of)) else None
        return None

    def _as_constant(self, term: ex.Expression) -> ex.Constant | None:
        return None if (value := self.fixed(term)) is None else ex.Constant(term.span, term.type, value)

    def open_sides(self, term: ex.Logic) -> list[ex.Expression]:
        return [side for side in (term.left, term.right) if self.fixed(side) is None]

    def is_empty(self, group: ex.Expression) -> bool:
        if isinstance(group, ex.Range):
            first, last = self.fixed(group.left), self.fixed(group.right)
            return first is not None and last is not None and first > last
        return isinstance(group, ex.Filter) and self.fixed(group.inside) == 0

    def leaves(self, step: st.Statement) -> bool:
        """Whether what follows it is never reached."""
        match step:
            case st.Probe():
                return self.leaves(step.body)
            case st.Steps():
                return any(map(self.leaves, step.steps))
            case st.Branch() if (test := self.fixed(step.test)) is not None:
                return self.leaves(step.then if test else step.otherwise)
        return isinstance(step, st.Leave)

    def live_parts(self, term: ex.Term) -> tuple[ex.Term, ...]:
        """A term's parts, without the branches that are not being played."""
        match term:
            case st.Steps():
                last = next((i for i, step in enumerate(term.steps) if self.leaves(step)), len(term.steps))
                return term.steps[: last + 1]
            case st.Branch() | ex.Choose() if (test := self.fixed(term.test)) is not None:
                return term.test, term.then if test else term.otherwise
            case ex.Logic() if self.fixed(term) is not None:
                return tuple(side for side in (term.left, term.right) if self.fixed(side) is not None)
            case st.Answer(condition=test) | st.While(test=test) | ex.RankClass(condition=test):
                return () if self.fixed(test) == 0 else term.parts
            case st.ForEach() if self.is_empty(term.source):
                return ()
            case st.Say():
                return ()
        return term.parts

    def reached(self, *terms: ex.Term, through_calls: bool = True) -> Iterator[ex.Term]:
        """All that these terms play, with each function followed once, as it is first called."""
        followed, ahead = set[object](), list(reversed(terms))
        while ahead:
            yield (term := ahead.pop())
            if through_calls and isinstance(term, Call) and term.function not in followed:
                followed.add(term.function)
                ahead.append(substituted(term.function.body, arguments(term)))
            ahead += reversed(self.live_parts(term))

    @cached_property
    def played(self) -> list[ex.Term]:
        return list(self.reached(*self._roots))

    @cached_property
    def calls(self) -> dict[str, ex.Apply]:
        """The first call of each value that is played."""
        return {t.function.name: t for t in self.played if isinstance(t, ex.Apply)}

    @cached_property
    def places(self) -> list[Place]:
        """The zones, pots and state that are played with."""
        used: set[Place] = {term.place for term in self.played if isinstance(term, ex.PlaceName)}
        used |= {term.zone for term in self.played if isinstance(term, ex.Row)}
        used |= {term.state for term in self.played if isinstance(term, ex.ReadState)}
        return [place for place in self.rules.places if place in used]

    @cached_property
    def rankings(self) -> list[ex.Apply]:
        return [call for call in self.calls.values() if isinstance(call.function.body, ex.Ranked)]

    @cached_property
    def loops(self) -> dict[ex.Local, ex.Expression]:
        """What each loop's name runs through."""
        return {term.local: term.source for term in self.played if isinstance(term, st.ForEach)}

    @cached_property
    def lets(self) -> dict[ex.Local, ex.Expression]:
        """What each name stands for, if it never changes."""
        places = (term.place for term in within(*self._roots) if isinstance(term, st.Assign))
        assigned = {place.local for place in places if isinstance(place, ex.ReadLocal)}
        return {t.local: t.value for t in self.played if isinstance(t, ex.Let) and t.local not in assigned}

    @cached_property
    def heeded(self) -> set[State]:
        """The state that some rule reads, other than to change that same state."""
        own = {
            read
            for term in self.played
            if isinstance(term, st.Assign) and isinstance(term.place, ex.ReadState)
            for read in (term.place, *term.value.parts)
            if isinstance(read, ex.ReadState) and read.state is term.place.state
        }
        return {term.state for term in self.played if isinstance(term, ex.ReadState) and term not in own}
