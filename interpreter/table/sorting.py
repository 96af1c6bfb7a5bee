"""A zone's cards to the numbers by which its `sorted_by` orders them.

The keys are compiled when they are first wanted and run on a copy, so a hand never depends on them.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

from ..engines import Failed, Routines
from ..engines.python import compile_python
from ..errors import RulesError
from ..frozen import Frozen
from ..language.model.declarations import Zone
from ..language.model.expressions import Expression, Function
from ..language.model.types import GROUPS
from ..program.ir.layout import FACE_MASK
from ..program.ir.sites import ItemSite
from ..program.lower.values.loops import each, entries
from ..program.program import Program
from .reader import Reader

_MOST_WAYS = 500
Faces = tuple[int, ...]


class _Key(Frozen):
    program: Program
    routines: Routines
    entry: str
    """It tells the site each card's number in turn, or else the address of each group."""
    site: int


def keys_of(reader: Reader, zone: Zone, owner: int) -> list[tuple[int, ...]]:
    """Each card's keys, if the zone has any. Raises a `RulesError` if one fails."""
    rules = reader.program.rules
    if zone.span in rules.privacy.hidden_keys or not reader.zone(zone, owner):
        return []
    return list(
        zip(*(_numbers(reader, zone, owner, key) for key in rules.sort_keys.get(zone, ())), strict=True)
    )


def _numbers(hand: Reader, zone: Zone, owner: int, function: Function[Expression]) -> list[int]:
    key = hand.program.derived(function, lambda: _compiled(hand.program, function))
    memory, layout = key.program.memory_from(hand.memory), key.program.layout
    memory[layout.steps.base] = 0
    reader, numbers, groups = Reader(key.program, memory), list[int](), set[Faces]()

    def faces(address: int) -> Faces:
        return tuple(entry & FACE_MASK for entry in reader.entries(address))

    def note(site: int, *values: int) -> int:
        if site == key.site and function.body.type == GROUPS:
            groups.add(tuple(sorted(faces(*values))))
        elif site == key.site:
            numbers.extend(values)
        return 0

    cards = layout.places[zone].at(owner)
    try:
        key.routines[key.entry](memory, note, cards, owner // (zone.row or 1))
    except Failed:
        raise RulesError(reader.failure()) from None
    return numbers or _group_numbers(faces(cards), groups - {()})


def _compiled(program: Program, function: Function[Expression]) -> _Key:
    cx, (card, *others), key = program.lowering.fork(), function.params, function.body
    site = cx.site(ItemSite(key.span))
    with cx.routine(name := cx.new_name(), 2, key.span) as given:
        cx.locals.update(zip(others, given, strict=False))
        if key.type == GROUPS:
            with each(cx, key) as group:
                cx.b.emit(site, group)
        else:
            with entries(cx, given[0], key.span) as entry:
                cx.locals[card] = cx.b.let(entry & FACE_MASK)
                cx.b.emit(site, cx.value(key))
    program = program.extended(cx)
    return _Key(program, compile_python(program.build([name], ())), name, site)


def _group_numbers(cards: Faces, groups: set[Faces]) -> list[int]:
    """Numbers the groups that take in the most cards without overlapping. The other cards come last."""
    longest_first = [Counter(group) for group in sorted(groups, key=lambda group: (-len(group), group))]
    best: list[Counter[int]] = []
    for way in islice(_ways(Counter(cards), longest_first), _MOST_WAYS):
        best = max(best, way, key=_size)
        if _size(best) == len(cards):
            break
    places = [(face, number) for number, group in enumerate(best) for face in group.elements()]
    numbers = {face: [number for other, number in places if other == face] for face in cards}
    return [numbers[face].pop() if numbers[face] else len(best) for face in cards]


def _size(way: list[Counter[int]]) -> int:
    return sum(group.total() for group in way)


def _ways(left: Counter[int], groups: list[Counter[int]]) -> Iterator[list[Counter[int]]]:
    """Each way of taking groups out of the cards until none fits."""
    fitting = [group for group in groups if group <= left]
    for index, group in enumerate(fitting):
        yield from ([group, *rest] for rest in _ways(left - group, fitting[index:]))
    if not fitting:
        yield []
