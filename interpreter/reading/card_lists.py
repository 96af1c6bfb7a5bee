"""A deck's `cards` in any of their forms to one: a mapping from each card to its keys.

A spreadsheet's rows become such keys, each at its place in the CSV text, so that a variant changes them and a
finding points at them as if they stood in the rule file.
"""

import csv
import dataclasses
import io
import re
import unicodedata
from collections.abc import Iterator
from itertools import zip_longest

from msgspec.structs import replace

from .. import limits
from ..errors import Finding, Findings, RulesError, Source, Span, problem
from ..frozen import Frozen
from ..strings import identifier, suggestion
from .nodes import Mapping, Node, Scalar, Sequence, WholeMapping
from .numerals import MONEY, readings

TEXT_KEYS = ("about", "text")
_SPREADSHEET = re.compile(r"(?i).*\.(csv|tsv|xls[xm]?|ods|numbers)")
_DELIMITERS = ",;\t|"
_NAME_HEADS = ("name", "card", "card_name", "title")
_RANGE = re.compile(
    r"(?P<before>[^\d\s]*)([0-9]{1,9})(?P<after>[^\d\s]*) +to +(?P=before)([0-9]{1,9})(?P=after)"
)
_NOT_IN_A_NAME = re.compile(r"[\s,\[\]\x00-\x1f\x7f-\x9f]+")
_SEVERAL = "; for several of one card, give it 'copies'"
_SUMS = ("total", "totals", "grand total", "subtotal", "sum")


def names_a_spreadsheet(node: Node | None) -> bool:
    return isinstance(node, Scalar) and bool(_SPREADSHEET.fullmatch(node.text.strip()))


def spread(written: Scalar) -> list[Scalar]:
    """`1 to 104` or `T1 to T21` as each of those, and anything else as itself."""
    if not (match := _RANGE.fullmatch(written.text.strip())):
        return [written]
    before, first, after, last = match[1], int(match[2]), match[3], int(match[4])
    if abs(last - first) >= limits.CARDS:
        message = f"this range passes the limit of {limits.CARDS:,} cards"
        raise problem("too-large", written.span, message, "narrow it")
    step = 1 if first <= last else -1
    return [Scalar(written.span, f"{before}{n}{after}") for n in range(first, last + step, step)]


def card_name(title: str) -> str:
    """`Jet Stream` is `Jet_Stream`. Capitals tell no cards apart."""
    return _NOT_IN_A_NAME.sub("_", title).strip("_")


def card_key(deck: Mapping, typed: Scalar) -> tuple[str, str, str]:
    """For `jet_stream.Cost`: the entry of `cards` to write it in, the card as listed, and the key.

    Later entries win, so a card that was last named among others needs a new entry.
    """
    titles, homes, ranged = dict[str, str](), dict[str, str](), set[str]()
    keys = ["copies", *deck.section("traits").entries]
    for entry, head, node in (cards := deck.section("cards")).sections():
        named, several = [title.text for title in spread(head)], head.text.replace(",", " ").split()
        ranged |= {title.lower() for title in named if title != head.text}
        keys += [*node.entries, *["number"] * bool(ranged)]
        for title in several if set(map(str.lower, several)) <= ranged else named:
            titles.setdefault(same := card_name(title).lower(), title)
            homes[same] = entry if title == head.text else ""
        if len(titles) > limits.CARDS:  # The deck will be refused.
            break
    card, _, key = (part.strip() for part in typed.text.rpartition("."))
    alike = [same for same, title in titles.items() if identifier(title) == identifier(card)]
    if (same := alike[0] if len(alike) == 1 else card_name(card).lower()) not in titles:
        hint = suggestion(card, titles.values()) or "only a card under the deck's 'cards' has keys to set"
        raise problem("unknown-card", typed.span, f"the deck lists no card '{card}'", hint)
    loose = {identifier(each).strip("_"): each for each in keys}
    if key not in keys and (key := loose.get(identifier(key), key)) not in keys:
        raise problem("unknown-name", typed.span, f"no card has the key '{key}'", suggestion(key, keys))
    entry = homes[same] or titles[same]
    while not homes[same] and entry in cards.entries:
        entry += " "
    return entry, titles[same], key


def listed(node: Scalar | Sequence, findings: Findings) -> Mapping:
    """`cards: [scout, spy]`, or `cards: 1 to 104`."""
    cards = WholeMapping(node.span)
    for name in node.items if isinstance(node, Sequence) else (node,):
        if isinstance(name, Scalar) and name.text:
            _enter(cards, name, Mapping(name.span), findings)
    return cards


def from_spreadsheet(source: Source, findings: Findings, number_formats: bool) -> Mapping:
    delimiter, start = _layout(source)
    try:
        cells = list(_cells(source, delimiter, '"'))
    except RulesError:
        if delimiter != "\t":
            raise
        cells = list(_cells(source, delimiter, None))  # Between tabs, some programs quote nothing.
    source = dataclasses.replace(source, cells=tuple((cell.start, cell.row, cell.column) for cell in cells))
    rows: dict[int, list[Scalar]] = {}
    for cell in (cell for cell in cells if cell.row >= start):
        written = Scalar(Span(source, cell.start, cell.end), " ".join(cell.text.split()))
        rows.setdefault(cell.row, []).append(written if number_formats else _as_first_read(written))
    keys, cards = [identifier(head.text) for head in rows[start]], WholeMapping(Span(source))
    heads, (naming, *others) = _heads(rows.pop(start)), (key for key in _NAME_HEADS if key in keys)
    if others and "#" in (at := heads[keys.index(naming)].span).text:
        message, hint = f"the cards go by their '{at.text}'", "head the column of their names just 'Name'"
        findings.append(Finding("ambiguous", at, message, hint, "warning"))
    for row in rows.values():
        if findings.full or not any(cell.text.strip("`-=") for cell in row):  # It is empty, or just ruled.
            continue
        if [identifier(cell.text) for cell in row] != keys:  # A printed page repeats the heads.
            with findings.collecting():
                _enter(cards, *_card(heads, row, naming, findings), findings)
    if number_formats:
        _settle_marks([card for _, _, card in cards.sections()], delimiter, findings)
    return cards


def _heads(row: list[Scalar]) -> list[Scalar]:
    """As a rule writes them. Signs are spelt out where nothing else tells a head: `#` is `number`."""
    names = [identifier(head.text) for head in row]
    for i, head in enumerate(row):
        if not names[i] or names[i] in names[:i]:
            spelt = identifier(re.sub(r"[^\w ()]", lambda c: f" {unicodedata.name(c[0], '')} ", head.text))
            names[i] = spelt if (short := spelt.replace("_sign", "")) in names else short
    return [replace(head, text=re.sub(r"^(?=\d)", "_", name)) for head, name in zip(row, names, strict=True)]


def _card(heads: list[Scalar], row: list[Scalar], naming: str, findings: Findings) -> tuple[Scalar, Mapping]:
    card = Mapping(Span(row[0].span.source, row[0].span.start, row[-1].span.end))
    for head, cell in zip_longest(heads, row):
        if head and head.text:
            _enter(card, head, cell or Mapping(card.span), findings, "")
        elif cell and cell.text:
            hint = "name the column in the row of heads; if this belongs to the cell before, quote that cell"
            raise problem("missing-key", cell.span, "this stands in a column that has no head", hint)
    name = card.scalar(naming)
    if not name:
        raise problem("missing-key", card.span, "this card has no name", f"fill in its '{naming}'")
    if name.text.lower().rstrip(":") in _SUMS:
        hint = "take out rows that are not cards; if this is a card, give it a longer name"
        raise problem("bad-deck", name.span, f"'{name.text}' looks like a row of sums, not a card", hint)
    del card.entries[naming]
    return name, card


def _enter(mapping: Mapping, key: Scalar, node: Node, findings: Findings, more: str = _SEVERAL) -> None:
    if (first := mapping.entries.setdefault(key.text, (key, node))[0]) is not key:
        hint = f"rename or take out one of the two{more}"
        findings.add(
            problem("duplicate", key.span, f"'{key.text}' is written twice", hint, first_written=first.span)
        )


def _settle_marks(cards: list[Mapping], delimiter: str, findings: Findings) -> None:
    """Whether `1.000` is 1 or 1000 is told by the other numbers of its column, or else of the file."""
    cells = [(card, key, card.scalar(key)) for card in cards for key in card.entries if key not in TEXT_KEYS]
    numbers = [(card, key, cell, ways) for card, key, cell in cells if cell and (ways := readings(cell.text))]
    told = {(key, *ways) for _, key, _, ways in numbers if len(ways) == 1}
    own = {key: {mark for column, mark in told if column == key} for key, _ in told}
    anywhere, doubts = {mark for _, mark in told}, []
    for card, key, cell, ways in numbers:
        marks = own.get(key, anywhere)
        meant = {ways[mark] for mark in marks if mark in ways} or set(ways.values())
        if len(meant) > 1 and not marks and re.search(MONEY, cell.text):  # No price has three decimals.
            meant = {ways["." if "," in cell.text else ","]}
        if len(meant) > 1:
            doubts.append((cell, ways))
        text = ways["."] if len(meant) > 1 else meant.pop()
        card.entries[key] = card.entries[key][0], replace(cell, text=text.lstrip("+" * (key == "copies")))
    for cell, ways in doubts[:10]:
        message = f"'{cell.text}' could be {ways['.']} or {ways[',']}"
        hint = "write thousands without a mark, and decimals with more or fewer digits than three"
        if re.fullmatch(r"[-+−]?\d+[.,]\d+", cell.text) and (cell.text[-4], delimiter) != (".", ","):
            findings.add(problem("wrong-type", cell.span, message, hint))
        else:
            findings.append(
                Finding("ambiguous", cell.span, f"{message}, and is read as the first", hint, "warning")
            )


def _as_first_read(cell: Scalar) -> Scalar:
    """Without number formats, as in older records, any one mark is a decimal point and a plus is dropped."""
    ways = readings(cell.text.replace(",", ".")) if re.fullmatch(r"[-+−]?\d+([.,]\d+)?", cell.text) else {}
    return replace(cell, text=ways["."].lstrip("+")) if ways else cell


def _layout(source: Source) -> tuple[str, int]:
    """The delimiter, and the row of heads: the widest with a column of names, under any titles."""
    found = []
    for delimiter in _DELIMITERS:
        for number, line in enumerate(_rows(source, delimiter, strict=False), 1):
            if set(map(identifier, line)) & set(_NAME_HEADS):
                found.append((-sum(map(bool, line)), number, delimiter))
            if number == limits.ROWS_ABOVE_HEADS + 1:
                break
    if not found:
        hint = "start with a row of heads such as 'name,copies,cost', and save the sheet as CSV"
        message = "no column here is headed 'name'"
        if source.text.count("\n") > limits.ROWS_ABOVE_HEADS:
            message += f", within the limit of {limits.ROWS_ABOVE_HEADS} rows above the heads"
        raise problem("missing-key", Span(source), message, hint)
    _, number, delimiter = min(found)
    return delimiter, number


def _rows(source: Source, delimiter: str, strict: bool, quote: str | None = '"') -> Iterator[list[str]]:
    text = io.StringIO(source.text)
    reader = csv.reader(text, delimiter=delimiter, quotechar=quote, skipinitialspace=True, strict=strict)
    lines = 0
    try:
        for row in reader:
            lines = reader.line_num
            yield row
    except csv.Error:
        span = Span(source, source.line_starts[lines], len(source.text)).first_line()
        hint = 'close each quoted cell just before its delimiter, and write a quote inside one as ""'
        raise problem("syntax", span, "the quotes in this row do not pair up", hint) from None


class _Cell(Frozen):
    text: str
    start: int
    end: int
    row: int
    column: int


def _cells(source: Source, delimiter: str, quote: str | None) -> Iterator[_Cell]:
    """The reader tells no positions, but a cell's length in the file follows from its text."""
    at = 0
    for row, texts in enumerate(_rows(source, delimiter, True, quote), 1):
        for column, text in enumerate(texts or [""], 1):
            while source.text.startswith(" ", at):
                at += 1
            quoted = source.text[at : at + 1] == quote
            end = at + quoted + len(text) + quoted * text.count('"')
            yield _Cell(text, at + quoted, end, row, column)
            at = end + quoted + 1
