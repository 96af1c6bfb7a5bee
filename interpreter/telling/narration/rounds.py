"""A round of moves and stakes to sentences."""

import re
from collections.abc import Callable
from itertools import islice, takewhile

from msgspec import Struct, field
from msgspec.structs import replace

from ...language.model.types import ArgumentsType
from ...strings import humanize
from ...table.combinations import by_part
from ...table.events import Dealt, Moved, Paid, Shifted, Shown, WentOut
from ...table.names import Argument, Card, Player, Position
from ..seat.zones import as_known_to, place_name
from ..styled import Row, Styled, faint, joined, spaced, styled
from .backlog import Backlog, grouped
from .cards import cards_of, is_from_stock, received, transfer
from .payments import is_stake, staking
from .phrases import EACH, Clause, phrases

_HOLE = re.compile(r"\{(\w+)\}")
_Turns = list[tuple[Player, list[Clause]]]


class _Act(Struct):
    """A move, or several of one word in a row, with what follows directly from it."""

    word: str
    """The move's word, or nothing if it is hidden."""
    says: str
    arguments: list[Argument]
    paid: list[Paid]
    moved: list[Shifted]
    dealt: list[Dealt] = field(default_factory=list)
    shown: list[Shown] = field(default_factory=list)
    """The zone that the move names, turned up."""
    turned: list[Card] = field(default_factory=list)
    """The cards that were at the places which the move names."""
    times: int = 1
    origin: Styled = ()
    """Where its card came from, if that was another player's."""


def tell_round(backlog: Backlog) -> list[Row]:
    """A long turn gets a row of its own."""
    turns: _Turns = []
    stakes: dict[Player, Paid] = {}
    starts: list[Moved | Paid] = []
    while start := _next_in_round(backlog, starts, stakes):
        starts.append(_by_holder(backlog, start) if isinstance(start, Moved) else start)
        player = _doer(start)
        if isinstance(start, Paid):
            backlog.drop()
            stakes[player] = start
            turns.append((player, [staking(start)]))
            continue
        acts = _acts(backlog, player)
        clauses = [_clause(backlog, act) for act in acts]
        if acts[1:] or acts[0].dealt or (acts[0].word and acts[0].moved[1:]):
            (line,) = phrases([(player, clauses)])
            apart = tuple(styled(player, " ", clause.said()) for clause in clauses)
            return [*map(Row, _round(turns, stakes)), Row(line, if_long=apart)]
        turns.append((player, clauses))
        if len(acts[0].paid) == 1 and not acts[0].arguments:
            stakes[player] = acts[0].paid[0]
    lines = _round(turns, stakes)
    if trick := backlog.peek(Shifted, lambda each: each.target.owner and not each.source.owner):
        lines[-1] = spaced([lines[-1], transfer(backlog, trick)], "; ")
    return list(map(Row, lines))


def _doer(start: Moved | Paid) -> Player:
    return start.player if isinstance(start, Moved) else Player(start.source.seat or 0)


def _by_holder(backlog: Backlog, moved: Moved) -> Moved:
    """The next move. If it plays another player's card to the table, as from a dummy, it is their turn."""
    shifted, named = next(islice(backlog.ahead, 1, None), None), moved.move.arguments if moved.move else ()
    if isinstance(shifted, Shifted) and named == (shifted.card,) and shifted.target.seat is None:
        return replace(moved, player=shifted.source.owner or moved.player)
    return moved


def _payers(backlog: Backlog, test: Callable[[Paid], bool] = is_stake) -> set[Player]:
    stakes = takewhile(lambda each: isinstance(each, Paid) and test(each), backlog.ahead)
    return {_doer(each) for each in stakes if isinstance(each, Paid)}


def _next_in_round(
    backlog: Backlog, earlier: list[Moved | Paid], stakes: dict[Player, Paid]
) -> Moved | Paid | None:
    """A round ends at another question, or when a player who has acted pays, or plays a card again.

    Stakes go on from moves only as more of the same, as when some are asked to ante and others must.
    """
    if stake := backlog.peek(Paid, is_stake):
        if Moved not in map(type, earlier):
            return None if _doer(stake) in stakes else stake
        is_alike = any((each.amount, each.target) == (stake.amount, stake.target) for each in stakes.values())
        are_others = _payers(backlog).isdisjoint(map(_doer, earlier))
        return stake if is_alike and are_others and not stake.by_move else None
    if not (moved := backlog.peek(Moved)) or not earlier:
        return moved
    made = [(each.player, each.move.word) for each in earlier if isinstance(each, Moved) and each.move]
    said = {word for _, word in made} | ({moved.move.word} if moved.move else set())
    holder = _by_holder(backlog, moved).player
    repeats = moved.move and moved.move.arguments and (holder, moved.move.word) in made
    return moved if not repeats and any(said <= asked for asked in backlog.game.questions) else None


def _round(turns: _Turns, stakes: dict[Player, Paid]) -> list[Styled]:
    """When some pay by a move and others just pay, but all pay alike, it is said once."""
    by_verb = grouped((turn for turn in turns if turn[0] in stakes), lambda turn: turn[1][0].verb)
    equal = len({(s.amount, s.target) for s in stakes.values()}) == 1 and len(dict(turns)) == len(turns)
    if not (equal and "pay" in by_verb and len(by_verb) > 1):
        return [spaced(phrases(turns))] if turns else []
    stake, others = next(iter(stakes.values())), [turn for turn in turns if turn[0] not in stakes]
    if len(by_verb) == 2:
        (paying,) = phrases((who, [staking(stake)]) for who in stakes)
    else:
        alike = [(who, [Clause(c.verb, worded=c.worded)]) for each in by_verb.values() for who, (c,) in each]
        paying = styled(spaced(phrases(alike)), f": {stake.amount} each into ", place_name(stake.target))
    return [paying, spaced(phrases(others))] if others else [paying]


def _acts(backlog: Backlog, player: Player) -> list[_Act]:
    """One player's moves in a row."""
    acts: list[_Act] = []
    while moved := backlog.peek(Moved, lambda each: each.player == player):
        act, last = _act(backlog, moved), acts[-1] if acts else None
        is_told = act.paid or act.shown or act.turned or _HOLE.search(act.says)
        is_plain = not is_told and (act.moved or not act.arguments)
        if last and last.word == act.word and is_plain and not (last.paid or last.shown or last.origin):
            last.times += 1
            last.arguments += act.arguments
            last.moved += act.moved
            last.dealt += act.dealt
        else:
            acts.append(act)
    return acts


def _is_price(paid: Paid) -> bool:
    return is_stake(paid) and paid.by_move


def _act(backlog: Backlog, moved: Moved) -> _Act:
    player, is_anothers = moved.player, _by_holder(backlog, moved).player != moved.player
    backlog.drop()
    word, arguments = (moved.move.word, moved.move.arguments) if moved.move else ("", ())
    backlog.take(WentOut, lambda out: out.player == player)
    pays_alone = _payers(backlog, _is_price) == {player}
    paid = backlog.take(Paid, _is_price) if pays_alone else []
    says = backlog.game.rules.moves[word].says if word else ""

    picked_from = {
        each.zone for each in arguments if isinstance(each, Position) and each.zone.owner == player
    }

    def is_told(shifted: Shifted) -> bool:
        """Whether the move's own words say enough of a card that it shifts."""
        within = shifted.target.owner == player and (says or not word or shifted.target.spot)
        unseen = not word and not shifted.target.owner
        taken = shifted.card in arguments and not shifted.source.owner and shifted.target.owner == player
        return (
            taken
            or shifted.source in picked_from
            or (shifted.source.owner == player and (shifted.card in arguments or bool(within) or unseen))
        )

    act = _Act(
        word, says, [as_known_to(player, each) for each in arguments], paid, backlog.take(Shifted, is_told)
    )
    if is_anothers and (shifted := backlog.peek(Shifted)):
        act.origin = styled(" from ", place_name(shifted.source))
        backlog.drop()
    act.shown = backlog.take(Shown, lambda each: each.source in arguments and not (each.viewer or each.label))
    act.turned = [each.card for each in act.moved if each.card and each.source in picked_from]
    backlog.set_aside.update(each.target for each in act.moved if each.target.owner)
    # Cards for another player too, or for another of this player's spots, are not this move's doing.
    deals = takewhile(is_from_stock, backlog.ahead)
    if all(isinstance(each, Dealt) and each.target.owner == player for each in deals):
        spot = backlog.spots.get(player.seat, 0)
        act.dealt = backlog.take(Dealt, lambda each: is_from_stock(each) and each.target.spot == spot)
    return act


def _with_arguments(backlog: Backlog, act: _Act) -> tuple[str, Styled] | None:
    """The verb and the rest, if the move's `says` places its arguments by name."""
    verb, *pieces = _HOLE.split(act.says)
    move = backlog.game.rules.moves.get(act.word)
    if not (move and pieces and verb.strip()) or set(pieces[::2]) - set(move.names):
        return None
    types = move.argument.parts if isinstance(move.argument, ArgumentsType) else (move.argument,)
    parts = zip(move.names, by_part(types, act.arguments), strict=True)
    named = {name: joined(part or ["nothing"], " ") for name, part in parts}
    rest = (styled(named[name], after) for name, after in zip(pieces[::2], pieces[1::2], strict=True))
    return verb.rstrip(), styled(" ", *rest)


def _in_number(arguments: list[Argument]) -> list[Argument]:
    """A bid is of `2 hearts`, but of `1 heart`."""
    match arguments:
        case [1, "clubs" | "diamonds" | "hearts" | "spades" as suit]:
            return [1, str(suit).removesuffix("s")]
    return arguments


def _clause(backlog: Backlog, act: _Act) -> Clause:
    rest: Styled = ()
    says = act.says
    if placed := _with_arguments(backlog, act):
        says, rest = placed
    elif act.arguments:
        rest = styled(" ", joined(_in_number(act.arguments), " "))
    elif not act.word:
        rest = styled(" ", cards_of(backlog, act.moved), EACH) if act.moved else styled(" in secret")
    if act.turned:
        rest += styled(" (", joined(act.turned, " "), ")")
    rest += act.origin
    if act.shown:
        turned = (backlog.zones.held(each.source, each.cards) or "empty" for each in act.shown)
        rest += styled(" (", joined(turned, ", "), ")")
    if act.times > 1 and not (act.arguments or act.moved):
        rest += styled(" twice" if act.times == 2 else f" {act.times} times")
    amount = sum(paid.amount for paid in act.paid)
    if amount and not (act.arguments and str(act.arguments[0]).isdecimal()):
        rest += faint(f" ({'paying ' if act.dealt else ''}{amount}", EACH, ")")
    if act.dealt:
        rest += styled(" and gets ", received(backlog, act.dealt, naming_zones=False))
    hidden = "set aside" if act.moved else "decide"
    ends = {each.target for each in act.moved}
    if not act.word and len(ends) == 1 and not act.moved[0].target.owner:
        hidden, rest = "put", styled(" ", cards_of(backlog, act.moved), EACH, " in ", place_name(*ends))
    return Clause(says or humanize(act.word) or hidden, rest, worded=bool(act.says))
