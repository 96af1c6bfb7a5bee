"""A game to the sections of its sheet, as it is set tonight."""

from collections.abc import Iterator

from msgspec.structs import replace

from ...language.model import expressions as ex
from ...language.model import statements as st
from ...language.model.declarations import Pot, Zone
from ...language.model.goals import Goal
from ...language.model.options import spell
from ...language.model.types import is_member
from ...strings import capital, counted, humanize, listing
from ...table.compiled import CompiledGame
from ...table.live_hand import LiveHand
from ...table.names import as_text, team_name
from .cards import card_values, deck_needed, listed_cards
from .english import Item, Line, Section, drawn, flat, items, literal
from .example import hand_sizes
from .facts import Facts
from .rankings import ranking
from .teller import Teller, ruled

ORDER_OF_PLAY = "The order of play"
_WHERE = {
    "middle": "in the middle",
    "left": "to the left",
    "right": "to the right",
    "above": "above",
    "below": "below",
}


def sections(game: CompiledGame, hands: list[LiveHand], stacks: list[int]) -> list[Section]:
    """`hands` are a sample of its hands, which tells what no entry says outright."""
    teller = Teller(Facts(game))
    told = {
        "What you need": list(_needs(teller, stacks)),
        "The stakes" if game.goal is Goal.CHIPS else "As set for this game": list(_stakes(teller, hands)),
        "The cards": listed_cards(game),
        "Card values": list(card_values(teller)),
        ORDER_OF_PLAY: list(_order_of_play(teller)),
    }
    ranked = [call for call in teller.facts.calls.values() if isinstance(call.function.body, ex.Ranked)]
    rankings = {}
    for call in ranked:
        which = f" for {humanize(call.function.name)}" if ranked[1:] else ""
        rankings[f"Hands{which}, best first"] = list(ranking(teller, call, hand_sizes(hands)))
    terms = [item for name, lines in teller.explained() for item in _paragraphs(teller, lines, capital(name))]
    for heading, asides in teller.asides.items():
        texts = drawn(" ".join(text for text, is_ruling in asides.items() if not is_ruling))
        rulings = ruled([text for text, is_ruling in asides.items() if is_ruling])
        told.setdefault(heading, []).extend(map(Item, filter(None, (texts, rulings))))
    told |= rankings | {"What the terms mean": terms}
    return [
        Section(title, tuple(each), "order" if title == ORDER_OF_PLAY else "rules")
        for title, each in told.items()
        if each
    ]


def _paragraphs(teller: Teller, lines: list[Line], label: str = "") -> list[Item]:
    told = [*items(lines), *([Item(rulings)] if (rulings := teller.rulings()) else [])]
    return [replace(item, label=label and (" " if i else label)) for i, item in enumerate(told)]


def _needs(teller: Teller, stacks: list[int]) -> Iterator[Item]:
    game, rules = teller.facts.game, teller.rules
    least, most = rules.seats.min, rules.seats.max
    players = counted(game.players, "player") + (
        f" (the game is for {least} to {most})" if least < most else ""
    )
    chips = f"{counted(stacks[0], 'chip')} each" if len(set(stacks)) == 1 else f"{listing(stacks)} chips"
    chips = chips if stacks[1:] else chips.removesuffix(" each")
    lines = [
        Line(players + f", with {chips}" * any(stacks)),
        Line(deck_needed(game)),
        *(teller.words_for("deck") or ()),
    ]
    yield from _paragraphs(teller, lines)
    lines = []
    if rules.has_partners:
        lines.append(Line(f"the teams are {'; '.join(as_text(team_name(team)) for team in rules.teams)}"))
    if game.goal.by_score:
        lines.append(Line(f"the game is played {game.goal.aim}"))
    lines += [*_layout(game), *_dealing(teller)]
    ending = teller.words_for("ends_when", None, rules.ends_when)
    if ending is None and teller.facts.fixed(rules.ends_when) is None:
        ending = [Line(f"the game ends, between hands, once {teller.clause(rules.ends_when)}")]
    yield from _paragraphs(teller, [*lines, *(ending or ()), *_winning(teller)])


def _winning(teller: Teller) -> list[Line]:
    if not (rule := teller.rules.won_by) or teller.facts.fixed(rule) == 0:
        return []
    if (told := teller.words_for("won_by", None, rule)) is not None:
        return told
    won, condition = rule, ""
    while isinstance(won, ex.Single | ex.TeamFact) and won.span == won.of.span:  # Conversions to a group.
        won = won.of
    nobody = -1 if is_member(won.type) else 0
    if isinstance(won, ex.Choose) and teller.facts.fixed(won.otherwise) == nobody:
        condition = f"if {teller.clause(won.test)}, "
        won = won.then
    return [Line(f"{condition}the game is won by {teller.phrase(won)}; failing that, by the best standing")]


def _layout(game: CompiledGame) -> list[Line]:
    zones = (place for place in game.rules.places if isinstance(place, Zone))
    lying = [f"the {humanize(zone.name)} {_WHERE[zone.lies]}" for zone in zones if zone.lies in _WHERE]
    return [Line(f"in front of each player lie {listing(lying)}")] if lying else []


def _dealing(teller: Teller) -> list[Line]:
    rules, dealt_in, dealer = teller.rules, teller.rules.dealt_in.body, teller.rules.next_dealer
    parts = [*([] if isinstance(dealt_in, ex.Constant) else [dealt_in]), *([dealer.body] if dealer else [])]
    put_by = len(teller.asides.get("", ()))
    told = teller.words_for("players", None, *parts)
    if told is None and len(teller.asides.get("", ())) == put_by:
        can_vary = teller.facts.fixed(dealt_in) is None
        told = [Line(f"a player is dealt in only if {teller.clause(dealt_in)}")] if can_vary else []
        told += [Line(f"the next to deal is {teller.phrase(dealer.body)}")] if dealer else []
    turns = "turns go to the left" if dealer else "turns and the deal pass to the left"
    return [
        *[Line(f"{turns}; as a rule, the player after the dealer starts")] * (rules.players > 1),
        *(told or ()),
    ]


def _stakes(teller: Teller, hands: list[LiveHand]) -> Iterator[Item]:
    """Only numbers are listed unasked. A choice shows in which rules are told."""
    read, lines = {t.span.text for t in teller.facts.played if isinstance(t, ex.Constant)}, list[Line]()
    document, declared = teller.rules.document, teller.rules.names.declared
    own_first = sorted(teller.rules.options, key=lambda name: -document.age(declared[name][1]))
    for name, option in ((name, teller.rules.options[name]) for name in own_first):
        told = teller.words_for(f"options.{name}") if name in read else []
        if told is None and not isinstance(option.value, bool | str):
            told = [Line(f"{literal(option.about).rstrip('.') or humanize(name)}: {spell(option.value)}")]
        lines += told or ()
    readers = (hand.reader for hand in hands)
    left = (pot for reader in readers for _, pot, owner in reader.locations(Pot) if reader.held(pot, owner))
    for name in dict.fromkeys(humanize(place.name) for place in left if not place.house):
        lines.append(Line(f"chips that nobody wins stay in the {name} for the next hand"))
    yield from _paragraphs(teller, lines)


def _order_of_play(teller: Teller) -> Iterator[Item]:
    for name, phase in teller.rules.phases.items():
        assert isinstance(phase, st.Run)
        played = list(teller.facts.reached(phase))
        teller.may_be_out |= any(isinstance(term, st.Out) for term in played)
        is_played = any(
            not isinstance(term, st.Steps | st.Probe | st.Run | st.Branch | st.Leave | ex.Typed)
            for term in played
        )
        if is_played and flat(lines := teller.run(phase)):
            yield from _paragraphs(teller, lines, capital(humanize(name)))
