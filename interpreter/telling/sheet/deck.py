"""The whole deck in words: which cards, how many of each, and what is written on them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from ...language.model.deck import Face
from ...language.model.declarations import Definition, Vocabulary
from ...strings import counted, humanize, identifier, listing
from ...table.compiled import CompiledGame
from ..styled import Style
from .english import Item, Line, card, drawn, literal, runs, sentence
from .teller import Teller

LISTED = "which are listed below"
_FEW = 3
_Block = tuple[frozenset[int], ...]
"""Some values of each trait, which stand for every card that has one of each."""


def deck_needed(game: CompiledGame) -> str:
    deck, copies = game.rules.deck, Counter(game.program.deck)
    listed = {face for face in copies if deck.faces[face].title and _own_text(game, deck.faces[face])}
    parts = []
    for count in sorted(set(copies.values()), key=lambda n: -list(copies.values()).count(n)):
        faces = {face for face in copies if copies[face] == count} - listed
        for block, members in _blocks(game, faces):
            if members[_FEW:]:
                parts.append(f"{'one' if count == 1 else count} for each {_every_way(game, block)}")
                faces = faces.difference(members)
        if faces:
            each = f"{count} {'each of' if len(faces) > 1 else '×'} " * (count > 1)
            parts.append(each + by_name(game, faces))
    size = counted(len(game.program.deck), "card")
    if not parts:
        return f"{size}, {LISTED}"
    return f"{size}: {'; '.join(parts)}" + "; and those that are listed below" * bool(listed)


def own_traits(game: CompiledGame) -> list[Vocabulary]:
    """Those under `traits`, and not the keys of listed cards."""
    return [game.rules.deck.traits[name] for name in game.rules.entries.at("deck", "traits").parts]


def _blocks(game: CompiledGame, faces: set[int]) -> Iterator[tuple[_Block, list[int]]]:
    """Parts those of the cards that the traits make into blocks, and gives each block's cards."""
    traits, made = own_traits(game), ((face, game.rules.deck.faces[face]) for face in faces)
    by_values = {tuple(f.traits[t.name] for t in traits): n for n, f in made if f.traits and not f.title}
    blocks = {tuple(frozenset([v]) for v in values): [face] for values, face in sorted(by_values.items())}
    for at in reversed(range(len(traits))):  # Blocks that differ in just this trait become one.
        alike = defaultdict(list)
        for block in blocks:
            alike[block[:at], block[at + 1 :]].append(block)
        blocks = {
            (*before, frozenset().union(*(b[at] for b in same)), *after): [f for b in same for f in blocks[b]]
            for (before, after), same in alike.items()
        }
    yield from blocks.items()


def _every_way(game: CompiledGame, block: _Block) -> str:
    """`rank (2 to 10) and suit (clubs and spades), with color red`."""
    held = [
        (humanize(t.name), listing(values_of(t, v)), len(v))
        for t, v in zip(own_traits(game), block, strict=True)
    ]
    same = [f"{name} {values}" for name, values, count in held if count == 1]
    each = listing(f"{name} ({values})" for name, values, count in held if count > 1)
    return each + f", with {listing(same)}" * bool(same)


def values_of(trait: Vocabulary, indexes: Iterable[int]) -> list[str]:
    return [literal(humanize(each)) for each in runs(trait.words[index] for index in sorted(indexes))]


def by_name(game: CompiledGame, faces: Iterable[int], *before: str) -> str:
    return listing([*before, *runs(card(game.rules.deck.faces[face].name) for face in sorted(faces))])


def listed_cards(teller: Teller) -> list[Item]:
    """The cards that have a text or keys of their own. Those that read alike share an item."""
    game, teller.place = teller.facts.game, "The cards"
    copies, alike = Counter(game.program.deck), defaultdict[tuple[int, str], list[int]](list)
    for face in game.faces:
        if text := _own_text(game, game.rules.deck.faces[face]):
            alike[copies[face], text].append(face)
            own = game.rules.deck.faces[face]
            told = f"{card(own.name)} ({counted(copies[face], 'card')}): {text}"
            teller.told(f"deck.cards.{own.title or own.name}", [Line(told)])
    return [
        Item(
            (
                *drawn(f"{by_name(game, faces)} ", Style.STRONG),
                *drawn(f"({counted(count, 'card')}{' each' * bool(faces[1:])}): {text}"),
            )
        )
        for (count, text), faces in alike.items()
    ]


def own_keys(game: CompiledGame, face: Face) -> dict[str, str]:
    """Those that a player must know, with "" for a yes. A card's text tells its effect, if it has one."""
    deck, declared = game.rules.deck, own_traits(game)
    keys = deck.figures(face)
    for name, index in face.traits.items():
        trait = deck.traits[name]
        word = trait.words[index]
        is_effect = isinstance(game.rules.names.globals.get(identifier(word)), Definition)
        is_named = trait in declared and (not face.title or (word.isdecimal() and word in face.name))
        if trait.plain == "flag" and word == "true":
            keys[name] = ""
        elif not (trait.plain or word == face.about or (is_effect and face.about) or is_named):
            keys[name] = humanize(word)
    return keys


def _own_text(game: CompiledGame, face: Face) -> str:
    traits, own = game.rules.deck.traits, own_keys(game, face).items()
    keys = (f"{humanize(name)}{'' if traits[name].plain else ':'} {value}".strip() for name, value in own)
    return f"{sentence(literal(', '.join(keys)))} {sentence(literal(face.about))}".strip()
