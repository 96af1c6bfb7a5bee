"""A game's rules to passages, in full, for their author."""

from collections.abc import Iterable, Iterator
from difflib import ndiff
from textwrap import indent

from ..language.model.declarations import Definition, Ranking
from ..language.model.entries import Entry
from ..language.model.goals import Goal
from ..language.model.options import spell
from ..strings import humanize
from ..table.compiled import CompiledGame
from .differences import CardDifference, Difference, from_base
from .hand_order import hand_order
from .seat.card_texts import card_glossary
from .sheet.cards import card_values
from .sheet.english import Section
from .sheet.facts import Facts
from .sheet.teller import Teller
from .styled import Heading, Paragraph, Passage, Row, Style, faint, strong, styled

_RUNGS = 40
_FEW_CLASSES = 4
"""A ranking with more classes than this is listed by its classes alone."""
_DIFF_STYLES = {"-": Style.BAD, "+": Style.GOOD, " ": Style.FAINT}


def in_full(game: CompiledGame) -> Iterator[Passage]:
    yield from _summary(game)
    if based := from_base(game.rules):
        yield Heading(styled(f"What differs from {based[0]}"))
        yield from changes(based[1])
    yield from card_glossary(game.rules.deck, game.program.deck)
    if values := tuple(card_values(Teller(Facts(game)))):
        yield from Section("Card values", values).passages()
    yield from _options(game)
    yield Heading(styled("Phases"))
    for name, phase in game.rules.entries.at("phases").parts.items():
        yield Paragraph(strong(name))
        for steps in filter(None, (phase.at(part).text for part in ("at_start", "do", "at_end"))):
            yield Paragraph(styled(indent(steps, "  ")), verbatim=True)
    yield from _rankings(game)
    yield Heading(styled("Bots and metrics"))
    yield Row(styled(", ".join(game.bot_names)), faint("bots"), 9)
    yield Row(styled(", ".join(game.rules.metrics) or "none"), faint("metrics"), 9)
    aims = {name: aim.text + f", with {aim.bots}" * bool(aim.bots) for name, aim in game.rules.aims.items()}
    yield from glossary(f"Aims, for evenings of {game.rules.hands_per_table:,} hands", aims)


def glossary(title: str, entries: dict[str, str]) -> Iterator[Passage]:
    if entries:
        yield Heading(styled(title))
    for name, text in entries.items():
        yield Row(styled(text), strong(name), 2 + max(map(len, entries)))


def changes(differences: Iterable[Difference]) -> Iterator[Passage]:
    for difference in differences:
        if isinstance(difference, CardDifference):
            yield Paragraph(styled(difference.text))
            continue
        yield Paragraph(strong(difference.entry))
        for line in ndiff((difference.before or "").splitlines(), (difference.after or "").splitlines()):
            if style := _DIFF_STYLES.get(line[0]):
                yield Paragraph(styled(line, style=style), verbatim=True)


def _summary(game: CompiledGame) -> Iterator[Passage]:
    yield Paragraph(strong(game.name))
    for file in game.document.files:
        if not file.is_library and file.about:
            yield Row(styled(file.about), indent=1)
    least, most = game.rules.seats.min, game.rules.seats.max
    players = f"{least} to {most} players (here {game.players})" if least < most else f"{least} players"
    chips = f", with {game.rules.chips} each" if game.goal is Goal.CHIPS else ""
    cards = len(game.program.deck)
    yield Row(styled(f"{players} and {cards} cards; played {game.goal.aim}{chips}."), indent=1)


def _options(game: CompiledGame) -> Iterator[Passage]:
    settings = {name: f"{name} = {spell(option.value)}" for name, option in game.rules.options.items()}
    if settings:
        yield Heading(styled("Options"))
    for name, option in game.rules.options.items():
        others = [spell(c) for c in option.choices if c != option.value and not isinstance(c, bool)]
        about = option.about + (f" (or {', '.join(others)})" if others else "")
        label = styled(settings[name], style=Style.PLAIN if option.value == option.default else Style.NOTICE)
        yield Row(styled(about.strip()), strong(label), min(32, 2 + max(map(len, settings.values()))))


def _rankings(game: CompiledGame) -> Iterator[Passage]:
    for entry in game.rules.names.globals.values():
        if isinstance(entry, Definition) and entry.ranking:
            yield Heading(styled(f"Ranking {entry.key.text}, best first"))
            classes = entry.ranking.classes.words[:0:-1]
            rungs = hand_order(game, entry) if len(classes) <= _FEW_CLASSES else {}
            margin = 2 + max(map(len, classes))
            for name in classes:
                rule = _class_rule(game.rules.entries.at("rankings", entry.name), entry.ranking, name)
                yield Row(styled(rule), strong(humanize(name)), margin)
                labels = [equals[-1] for equals in rungs.get(name, [])]
                lines = [f"{place:2}. {label}" for place, label in enumerate(labels[:_RUNGS], 1)]
                for line in (lines + ["..."] * (len(labels) > _RUNGS)) if labels[1:] else ():
                    yield Row(styled(line), indent=margin)


def _class_rule(entry: Entry, ranking: Ranking, name: str) -> str:
    texts = {key: entry.at("classes", name, key).text or entry.at(key).text for key in ("when", "by")}
    rule = "; ".join(f"{key} {text}" for key, text in texts.items() if text)
    for reason in ranking.reasons[name]:
        rule = rule.replace(f' as "{reason}"', "")
    return " ".join(rule.split()) or "any other"
