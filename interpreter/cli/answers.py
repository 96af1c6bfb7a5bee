"""What a person types at the prompt, to moves or a command."""

from collections.abc import Sequence

from ..errors import IllegalMove
from ..language.deck import Deck
from ..table.moves import Offer
from ..wording import closest, listing

COMMANDS = {
    "help": "Show the rules of this game",
    "hint": "Show what the search bot expects of each move",
    "undo": "Take back the last move that a person made",
    "quit": "Leave the table",
}
_OTHER_NAMES = {"?": "help", "exit": "quit"}
_ENDS = {"min": 0, "max": -1, "all": -1, "all in": -1, "all-in": -1}


def menu(offers: Sequence[Offer]) -> list[Offer]:
    """The numbered entries: one for each move, but just one for a whole range of amounts."""
    entries = []
    for offer in offers:
        whole = isinstance(offer.arguments, range)
        entries += [offer] if whole else [Offer(offer.word, (str(each),)) for each in offer.arguments]
    return entries


def is_numbered(offers: Sequence[Offer]) -> bool:
    """When an amount is all that is asked for, a number that is typed is that amount."""
    return not (len(offers) == 1 and isinstance(offers[0].arguments, range))


def read_command(text: str) -> str | None:
    """A `/` in front marks a command, for a game that has a move of the same name."""
    word = text.strip().lower().removeprefix("/")
    found = _starting(_OTHER_NAMES.get(word, word), list(COMMANDS))
    return found[0] if len(found) == 1 else None


def read_moves(text: str, offers: Sequence[Offer], deck: Deck) -> list[str]:
    """One move, or several if several cards are named. Raises `IllegalMove` with what to type instead."""
    first, *rest = text.replace(",", " ").split() or [""]
    offer, arguments = _offer(first, rest, offers, deck)
    if offer.arguments == ("",) and arguments:
        raise IllegalMove(f"'{offer.word}' takes nothing after it")
    if not arguments and len(offer.arguments) == 1:
        return [offer.move(offer.arguments[0])]
    if isinstance(offer.arguments, range):
        return [offer.move(_amount(offer.word, offer.arguments, arguments))]
    several = arguments and all(deck.find(each) or each.isdecimal() for each in arguments)
    given = arguments if several else [" ".join(arguments)]
    return [offer.move(_argument(offer, each, offers, deck)) for each in given]


def _offer(first: str, rest: list[str], offers: Sequence[Offer], deck: Deck) -> tuple[Offer, list[str]]:
    """The offer that the first word picks, and the words that are left for its argument."""
    by_word = {offer.word: offer for offer in offers}
    if first.lstrip("-").isdecimal():
        if not is_numbered(offers):
            return offers[0], [first, *rest]
        entry = _entry(first, offers)
        lists = not isinstance(entry.arguments, range) and entry.arguments != ("",)
        return (by_word[entry.word], [str(entry.arguments[0]), *rest]) if lists else (entry, rest)
    found = _starting(first, list(by_word))
    if len(found) == 1 and (first.lower() == found[0].lower() or not _is_command(first)):
        return by_word[found[0]], rest
    if len(found) > 1:
        raise IllegalMove(f"'{first}' could be {listing(found, 'or')}; type a little more")
    card = deck.find(first)
    takers = [o for o in offers if isinstance(o.arguments, tuple) and _fitting(first, o.arguments, deck)]
    if len(takers) == 1 and (card or not read_command(first)):
        return takers[0], [first, *rest]
    if takers and card:
        raise IllegalMove(f"say what to do with it: {listing((o.move(first) for o in takers), 'or')}")
    guess = closest(first, [*by_word, *COMMANDS])
    wrong = f"'{first[:40]}' is not a legal move" if first else "type a move or its number"
    raise IllegalMove(
        f"{wrong}; " + (f"did you mean '{guess}'?" if guess else f"you may {listing(offers, 'or')}")
    )


def _is_command(word: str) -> bool:
    return word.lower() in (*COMMANDS, *_OTHER_NAMES)


def _entry(number: str, offers: Sequence[Offer]) -> Offer:
    entries = {str(n): entry for n, entry in enumerate(menu(offers), 1)}
    if number not in entries:
        raise IllegalMove(f"the moves are numbered from 1 to {len(entries)}")
    return entries[number]


def _starting(text: str, known: Sequence[str]) -> list[str]:
    """The word that this is, or else all that start with it."""
    text = text.lower().replace("-", "_")
    starting = [word for word in known if text and word.lower().replace("-", "_").startswith(text)]
    return [word for word in starting if len(word) == len(text)] or starting


def _fitting(text: str, arguments: Sequence[str], deck: Deck) -> list[str]:
    """A card must be named in full, so that `q` for quit never plays a queen."""
    if (face := deck.find(text)) and deck.faces[face].name in arguments:
        return [deck.faces[face].name]
    return _starting(text, [each for each in arguments if not deck.find(each)])


def _amount(word: str, amounts: range, given: list[str]) -> int:
    text = " ".join(given).lower().removeprefix("to ")
    if text in _ENDS:
        return amounts[_ENDS[text]]
    if not Offer(word, amounts).takes(text):
        raise IllegalMove(
            f"'{word}' takes an amount from {amounts[0]} to {amounts[-1]}: "
            f"type '{word} {amounts[0]}', or '{word} max'"
        )
    return int(text)


def _argument(offer: Offer, text: str, offers: Sequence[Offer], deck: Deck) -> str:
    arguments = list(map(str, offer.arguments))
    found = _fitting(text, arguments, deck)
    if not found and text.isdecimal() and (entry := _entry(text, offers)).word == offer.word:
        found = [str(entry.arguments[0])]
    if len(found) != 1:
        raise IllegalMove(f"'{offer.word}' takes {listing(found or arguments, 'or')}")
    return found[0]
