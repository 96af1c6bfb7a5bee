"""The `cards` of a deck, which are listed by name, to faces and traits.

Every key of a card but `copies` is a trait, so the rest of the language needs to know nothing of lists.
"""

import re
from collections.abc import Set
from decimal import Decimal
from itertools import pairwise
from unicodedata import normalize

from msgspec import field
from msgspec.structs import replace

from .... import limits
from ....errors import Finding, Findings, Span, problem
from ....frozen import Frozen
from ....reading.card_lists import TEXT_KEYS, card_name, spread
from ....reading.nodes import FLAGS, Mapping, Scalar
from ....reading.numerals import MONEY, PLAIN, value_of
from ....strings import one_slip_apart
from ...model.deck import Face
from ...model.declarations import Vocabulary

_NOT_A_RANGE = re.compile(r"([0-9]{1,9}) *(?:[-–…]|\.{2,3}) *([0-9]{1,9})")
_THOUSANDS = re.compile(r"\d['’ ]\d|[.,]\d+[.,]")
_NO_VALUE = re.compile(r"\?+|#.+|n/?a|nan|null|tb[acd]|todo")
_COURTS = ({"q", "k"}, {"queen", "king"})


class ListedCard(Frozen):
    """One card, with what all the entries that name it give it."""

    key: Scalar
    face: Face
    cells: dict[str, Scalar] = field(default_factory=dict)


def read_list(section: Mapping, faces: list[Face]) -> list[ListedCard]:
    """An entry that names a card again, or one of `faces`, adds to it: so `55` can differ from `1 to 104`.

    It may name several, as in `11 22 33`, if each is of a range or of `faces`; `Gold Mine` is one card.
    """
    known, cards = {face.name.lower(): face for face in faces}, dict[str, ListedCard]()
    singled: dict[str, Scalar] = {}
    in_bulk = set(known)
    _refuse_other_ranges([key for key, _ in section.entries.values()])
    for _, key, node in section.sections():
        titles, several = spread(key), list(key.pieces(r"[^\s,]+"))
        if is_range := titles != [key]:
            in_bulk |= {title.text.lower() for title in titles}
        elif several[1:] and {each.text.lower() for each in several} <= in_bulk:
            titles = several
        for title, cells in zip(titles, _cells(node, titles, is_range), strict=True):
            name = card_name(title.text)
            same = name.lower()
            first = singled.get(same)
            if title is key and first and first.span.source is key.span.source:
                message, hint = f"'{key.text}' is written twice", "keep one of the two"
                raise problem("duplicate", key.span, message, hint, first_written=first.span)
            singled |= {same: key} if title is key else {}
            spellings = (title.text, normalize("NFC", name), re.sub(r"^\+(?=\d+$)|(?<=\d)\.0+$", "", name))
            face = known.get(same) or Face(name, spellings=spellings, title=title.text)
            cards.setdefault(same, ListedCard(key, face)).cells.update(cells)
        check_size(len(cards), key.span)
    return list(cards.values())


def check_size(cards: int, span: Span, hint: str = "list fewer") -> None:
    if cards > limits.CARDS:
        raise problem("too-large", span, f"this deck passes the limit of {limits.CARDS:,} cards", hint)


def _refuse_other_ranges(keys: list[Scalar]) -> None:
    """One name such as `1-104` is meant as a range. Many are dominoes."""
    dashed = [(key, ends) for key in keys if (ends := _NOT_A_RANGE.fullmatch(key.text))]
    for key, ends in dashed if len(dashed) == 1 else ():
        message = f"'{key.text}' would be the name of just one card"
        raise problem("bad-deck", key.span, message, f"write a range as '{ends[1]} to {ends[2]}'")


def _cells(node: Mapping, titles: list[Scalar], is_range: bool) -> list[dict[str, Scalar]]:
    """The cells of an entry's cards. A range's cards have a `number`, and may run through other ranges."""
    columns = {"number": [Scalar(t.span, re.sub(r"\D", "", t.text)) for t in titles]} if is_range else {}
    for name, (key, _) in node.entries.items():
        if not name.isidentifier() and not key.span.source.cells:
            raise problem("bad-name", key.span, f"'{name}' cannot be a name", "use letters, digits and _")
        cell = node.scalar(name) or Scalar(key.span, "")
        values = spread(cell) if is_range else [cell]
        if len(values) not in (1, len(titles)):
            message = f"this range has {len(values)} values, for {len(titles)} cards"
            raise problem("bad-deck", cell.span, message, "give one value for each card, or one for all")
        columns[name] = values * (len(titles) // len(values))
    return [{name: values[i] for name, values in columns.items()} for i in range(len(titles))]


def with_columns(
    traits: dict[str, Vocabulary], cards: list[ListedCard], findings: Findings, number_formats: bool
) -> tuple[dict[str, Vocabulary], list[Face], dict[tuple[str, str], Span]]:
    """The traits with what the cards add to them, the cards' faces, and where each value is first written."""
    columns: dict[str, list[Scalar]] = {}
    for name, cell in (entry for card in cards for entry in card.cells.items()):
        columns.setdefault(name, []).append(cell)
        if len(columns) > limits.CARD_KEYS:
            message = f"the cards pass the limit of {limits.CARD_KEYS} different keys"
            raise problem("too-large", cell.span, message, "take out those that the rules do not need")
    columns.pop("copies", None)
    traits, indexes, places = dict(traits), dict[Scalar, int](), dict[tuple[str, str], Span]()
    for name, cells in columns.items():
        filled = [cell for cell in dict.fromkeys(cells) if cell.text]
        known = traits.get(name)
        trait = (
            _extended(known, filled, findings) if known else _trait(name, filled, findings, number_formats)
        )
        traits[name], order = trait, {_meaning(trait, word): i for i, word in enumerate(trait.words)}
        for cell in filled:
            indexes[cell] = order.get(_meaning(trait, cell.text), -1)
            places.setdefault((name, trait.words[indexes[cell]]), cell.span)
    faces = []
    for card in cards:
        own = {name: indexes[cell] for name, cell in card.cells.items() if name in columns and cell.text}
        texts = {name: cell.text for name, cell in card.cells.items()}
        about = texts.get("about", texts.get("text", ""))
        faces.append(replace(card.face, traits=card.face.traits | own, about=about, cells=texts))
    return traits, faces, places


def _meaning(trait: Vocabulary, text: str) -> object:
    """Capitals tell no values apart, as spreadsheets change them unasked. Among words, `+2` is not 2."""
    if trait.plain == "flag":
        return FLAGS.get(text.lower())
    is_number = trait.plain or (PLAIN.fullmatch(text) and (trait.numbers or text[0] != "+"))
    return value_of(text) if is_number else normalize("NFC", text.lower())


def _trait(name: str, cells: list[Scalar], findings: Findings, number_formats: bool) -> Vocabulary:
    """Numbers, yes and no, or else words, lowest first as they come but for any numbers among them."""
    plain = {cell for cell in cells if PLAIN.fullmatch(cell.text)}
    numbers = {c: n for c in (cells if number_formats else plain) if (n := value_of(c.text)) is not None}
    flags = {cell for cell in cells if cell.text.lower() in FLAGS}
    if name not in TEXT_KEYS and _is_of(name, "a number", numbers.keys(), plain, cells, findings):
        places = max((len(f"{value:f}".partition(".")[2]) for value in numbers.values()), default=0)
        places = max([places, *(len(cell.text.partition(".")[2]) for cell in plain)])
        # A card shows `25%` or `$3` as its list does.
        shown = {n: c.text if re.search(f"%|{MONEY}", c.text) and n else f"{n:f}" for c, n in numbers.items()}
        findings += _mixed_units(name, numbers)
        values = sorted(shown)
        scaled = tuple(int(value.scaleb(places)) for value in values)
        return Vocabulary(name, tuple(shown[value] for value in values), scaled, "number", places)
    if name not in TEXT_KEYS and _is_of(name, "yes or no", flags, flags, cells, findings):
        return Vocabulary(name, ("false", "true"), plain="flag")
    spellings: dict[object, Scalar] = {}
    for cell in cells:
        spellings.setdefault(_meaning(Vocabulary(name, ()), cell.text), cell)
    words = list(spellings.values())
    if number_formats and name not in TEXT_KEYS:
        words = _numbers_in_order(name, words, numbers, findings)
    return Vocabulary(name, tuple(word.text for word in words))


def _numbers_in_order(
    name: str, words: list[Scalar], numbers: dict[Scalar, Decimal], findings: Findings
) -> list[Scalar]:
    """Numbers change places with each other to rank by size. Ranks do not, since `K A 2` may be meant."""
    sized = {word: numbers[word] for word in words if word in numbers and re.search(r"\d", word.text)}
    if any(word.text[0] in "123456789" for word in sized):  # Beside `2`, `+2` is a word.
        sized = {word: size for word, size in sized.items() if word.text[0] != "+"}
    if name != "rank" and not any(court <= {word.text.lower() for word in words} for court in _COURTS):
        rising = iter(sorted(sized, key=sized.__getitem__))
        return [next(rising) if word in sized else word for word in words]
    for a, b in pairwise(words):
        if a in sized and b in sized and sized[a] > sized[b]:
            message = f"'{b.text}' ranks above '{a.text}', since ranks with words among them go as listed"
            hint = f"list the cards from the lowest '{name}' to the highest"
            findings.append(Finding("ambiguous", b.span, message, hint, "warning"))
            break
    return words


def _mixed_units(name: str, numbers: dict[Scalar, Decimal]) -> list[Finding]:
    """`50¢` beside `$2`, or `25` among percentages. Nought and a fraction, as `0.25`, may be meant."""
    units = {cell: "".join(re.findall(f"%|{MONEY}", cell.text)).strip() for cell, n in numbers.items() if n}
    usual = next((cell for cell in units if units[cell]), None)
    for cell, unit in units.items() if usual else ():
        if usual and unit != units[usual] and (unit or (units[usual] == "%" and numbers[cell] > 1)):
            message = f"'{cell.text}' is read as {numbers[cell]:f}, and '{usual.text}' as {numbers[usual]:f}"
            return [
                Finding("ambiguous", cell.span, message, f"write every '{name}' in the same unit", "warning")
            ]
    return []


def _is_of(
    name: str, kind: str, alike: Set[Scalar], plain: Set[Scalar], cells: list[Scalar], findings: Findings
) -> bool:
    """A few odd cells are slips. Many and various ones, as in `9 10 J Q`, make a column of words.

    A slip is an error among plain digits. Among `25%` or `1 000` it is not, as stored lists have such.
    """
    odd = [cell for cell in cells if cell not in alike]
    texts = {cell.text.lower() for cell in odd}
    is_mixed = len(texts) > 1 and 4 * len(odd) >= len(cells) and not any(map(_NO_VALUE.fullmatch, texts))
    if odd and not is_mixed and 2 * sum(bool(re.search(r"\w", cell.text)) for cell in alike) >= len(cells):
        message = f"'{odd[0].text[:40]}' is not {kind}, as the '{name}' of other cards is"
        hint = f"write {kind} here, or leave it empty"
        if 2 * sum(not _THOUSANDS.search(cell.span.text) for cell in plain) >= len(cells):
            findings.add(problem("wrong-type", odd[0].span, message, hint))
            return True
        message += ", so they are all read as words"
        findings.append(Finding("misspelt", odd[0].span, message, hint, "warning"))
    return not odd


def _extended(trait: Vocabulary, cells: list[Scalar], findings: Findings) -> Vocabulary:
    """A value that `traits` does not list comes after those that it does: trumps after the four suits."""
    numbers = dict(zip(trait.words, trait.numbers or (), strict=True))
    known = {_meaning(trait, word) for word in numbers}
    for cell in (cell for cell in cells if _meaning(trait, cell.text) not in known):
        if meant := next((w for w in trait.words if len(w) > 3 and one_slip_apart(cell.text, w)), None):
            message = f"'{cell.text}' is a new value of '{trait.name}'"
            findings.append(Finding("misspelt", cell.span, message, f"did you mean '{meant}'?", "warning"))
        numbers[cell.text] = number_after(cell.text, [*numbers.values()][-1])
        known.add(_meaning(trait, cell.text))
    return Vocabulary(trait.name, tuple(numbers), tuple(numbers.values()))


def number_after(written: str, last: int) -> int:
    """What a trait's value stands for: itself, or one more than the value before it."""
    return int(written) if re.fullmatch(r"[-+]?[0-9]{1,9}", written) else last + 1
