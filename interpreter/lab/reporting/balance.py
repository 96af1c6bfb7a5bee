"""Which cards are too strong, and which cards and moves are never worth choosing, in sentences and grids.

A card is judged beside the other cards of the same word, since buying it is not discarding it.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import hypot, inf
from statistics import median

from msgspec.structs import replace

from ...strings import counted, some
from ..measuring.estimates import ENOUGH_TO_JUDGE, Estimate
from ..measuring.figures import Choice, Figure, Study, luck
from .grids import Grid
from .numbers import Spelled, a_hand, bare, decimals, sentence, size, spelled

FIGURES = ("offered", "chosen", "worth")
_FELT, _SELDOM, _FEW = 0.02, 1 / 20, 1 / 4
"""Shares: of a hand's standard deviation, of the usual rate of choosing, and of some offers or cards."""
_MOST_NAMES, _END_ROWS, _FURTHER = 10, 8, 3


def judged(study: Study) -> dict[str, list[Choice]]:
    """Each word's cards, worth most first. A word that makes few of a card's offers says nothing of it."""
    offers, by_word = {c.name: c.offered.mean for c in study.choices}, defaultdict(list)
    for each in sorted(study.choices, key=lambda c: -c.worth.mean):
        if each.card and each.word and each.worth.estimate and each.offered.mean > _FEW * offers[each.name]:
            by_word[each.word].append(each)
    return dict(sorted(by_word.items()))


def _moves(study: Study) -> list[Choice]:
    return sorted((c for c in study.choices if c.offered.mean and not c.card), key=lambda c: -c.worth.mean)


def verdicts(study: Study) -> Iterator[str]:
    if not study.barred:
        return
    if not study.choices:
        yield "Nobody has a decision, so there is no card or move to weigh."
        return
    judge, by_word, hands = _Judge(study), judged(study), counted(study.barred.hands, "hand")
    found = [text for word, cards in by_word.items() for text in judge.of_cards(word, cards)]
    found += judge.never([move for move in _moves(study) if move.worth.estimate], "making")
    if study.barred.tables < ENOUGH_TO_JUDGE:
        yield f"{hands} are too few to judge cards and moves: --hands must fill {ENOUGH_TO_JUDGE} tables."
    elif tried := [c.worth for c in judge.tried if c.worth.estimate]:
        yield from map(sentence, found)
        most = max(_ends(worth, 0)[1] - worth.mean for worth in tried)
        doubt = a_hand(judge.goal, replace(tried[0], estimate=Estimate(float(f"{most:.2g}"), 0, 1, None)))
        within = f", and good to within {doubt}" * bool(most)
        yield (
            f"No {'other ' * bool(found)}{'card or ' * bool(by_word)}move is clearly out of line. Worth is "
            f"what a player loses by never choosing it: from {hands} each{within}."
        )
        if rare := {c.name for cards in by_word.values() for c in cards if c.offered.few_sightings}:
            yield f"{counted(len(rare), 'card')} came up too seldom to be judged; give more --hands."
    if not any(c.card for c in judge.tried):
        yield "No decision in this game offers a card, so only its moves are measured."
    if stuck := dict.fromkeys(c.name for c in judge.tried if not c.worth.estimate):
        yield f"Not measured, since a hand can fail or never end if a player goes without: {some(stuck)}."


class _Judge:
    def __init__(self, study: Study) -> None:
        self.lineup, self.tried = study.plan.lineups[0], [c for c in study.choices if c.offered.mean]
        self.weighs = bool(self.lineup.networks or self.lineup.searching)
        """Whether the bots weigh their moves, and do not just follow a strategy."""
        self.felt, self.goal = _FELT * luck(study.played, 0), self.lineup.game.goal

    def is_sure(self, choice: Choice, worth: float, error: float = 0) -> bool:
        """Whether its worth differs from that beyond doubt. One that seldom tells may be far off."""
        found = choice.worth.estimate or Estimate(0, 0, 1, None)
        if found.few_sightings and not choice.chosen.few_sightings:
            found = replace(found, error=_FURTHER * found.error, few_sightings=False)
        return replace(found, mean=found.mean - worth, error=hypot(found.error, error)).is_real(
            len(self.tried)
        )

    def is_beyond(self, choice: Choice, worth: float, error: float = 0, way: int = 1) -> bool:
        """Whether it is surely worth more than that, or less if `way` is -1, and by enough to feel."""
        gap = way * (choice.worth.mean - worth)
        return gap > self.felt * min(1, choice.chosen.mean) and self.is_sure(choice, worth, error)

    def of_cards(self, word: str, cards: Sequence[Choice]) -> Iterator[str]:
        """Where most of a word's cards belong to another word, the best that is left is no strong card."""
        strong, leads, use = cards[:0], False, f" for '{word}'" * any(not c.word for c in self.tried)
        is_main = 2 * len(cards) > sum(c.word == word for c in self.tried if c.card)
        for count in range(1, min(len(cards), 1 + max(1, int(_FEW * len(cards)))) * is_main):
            last, after = cards[count - 1 : count + 1]
            if self.is_beyond(last, max(0, after.worth.mean), after.worth.error):
                offers = last.offered.mean / after.offered.mean
                double = 2 * after.worth.mean * max(offers, min(1, 2 * offers))
                strong, leads = cards[:count] if last.worth.mean > double else strong, leads or count == 1
        cost = f"Never choosing {_first(strong)} costs a player {a_hand(self.goal, cards[0].worth)}"
        if strong:
            yield f"too strong{use}: {_names(strong)}. {cost}: offer for offer, over twice the next best"
        elif leads:
            yield f"the best card{use} is {cards[0].name}. {cost}"
        # Careless players do better without an ordinary card, if that leads them to one that is too strong.
        usual = min(0, median(card.worth.mean for card in cards)) if strong else 0
        yield from self.never(cards, f"choosing{use}", usual)

    def never(self, peers: Sequence[Choice], doing: str, usual: float = 0) -> Iterator[str]:
        """Those that do harm, those that are passed over, and those that do nothing where others do much."""
        if bad := [c for c in peers[::-1] if self.is_beyond(c, usual, way=-1) and not c.gains_ground]:
            gain = f"does better by {a_hand(self.goal, size(bad[0].worth))}"
            told = f"never worth {doing}: {_names(bad)}. A player who never chooses {_first(bad)} {gain}"
            yield told if self.weighs else f"perhaps {told}, but against bots that only follow a strategy"
        rate = _SELDOM * sum(c.chosen.mean for c in peers) / (sum(c.offered.mean for c in peers) or 1)
        idle = [c for c in peers[::-1] if _ends(c.chosen, inf)[1] < rate * c.offered.mean]
        if idle := [c for c in idle if c not in bad and _ends(c.worth, 0)[0] <= 0]:
            often, them = "almost " * any(c.chosen.mean for c in idle), "them" if idle[1:] else "it"
            told = f"never worth {doing}: {_names(idle)}. The bots {often}never choose {them}"
            yield told if self.weighs else f"perhaps {told}, but they only follow a strategy"
        if peers and self.is_beyond(model := peers[len(peers) // 2 if peers[0].card else 0], 0):
            rate = _SELDOM * model.worth.mean / model.offered.mean
            void = [c for c in peers if c not in bad + idle and _ends(c.worth, 0)[0] <= 0]
            void = [
                c for c in void if c.card or (c.worth.mean <= 0 and c.chosen.mean < _FEW * c.offered.mean)
            ]
            void = [c for c in void if c.worth.mean < rate * c.offered.mean and not c.chosen.few_sightings]
            if void := [c for c in void if self.is_sure(c, rate * c.offered.mean)]:
                yield f"never worth {doing}: {_names(void)}. Going without costs a player next to nothing"


def _ends(figure: Figure, margin: float) -> tuple[float, float]:
    """Its interval, or one with this margin if it has none."""
    return (figure.estimate and figure.estimate.interval) or (figure.mean - margin, figure.mean + margin)


def _names(choices: Sequence[Choice]) -> str:
    return some((choice.name for choice in choices), _MOST_NAMES)


def _first(choices: Sequence[Choice]) -> str:
    return choices[0].name if choices[1:] else "it"


def choices_grid(study: Study, full: bool) -> Grid | None:
    """In brief, the cards that are judged, or of many those at either end; and then the moves."""
    shown = [card for cards in judged(study).values() for card in cards]
    if more := 0 if full else max(0, len(shown) - 2 * _END_ROWS):
        shown.sort(key=lambda card: -card.worth.mean)
        del shown[_END_ROWS:-_END_ROWS]
    every = sorted(study.choices, key=lambda c: (not c.card, c.word, -c.worth.mean))
    shown = every if full else shown + _moves(study)
    places, rows = decimals(c.worth for c in shown) if shown else 0, []
    for c in shown:
        worth = Spelled(bare(c.worth, places)) if c.worth.few_sightings else spelled(c.worth, True, places)
        cells = [Spelled(f"{count.mean:,.3f}") for count in (c.offered, c.chosen)]
        label = (f"{c.word} {c.name}" if c.word else f"{c.name}, any move") if c.card else c.word
        rows.append((label, [*cells, worth if c.worth.estimate else Spelled("n/a")]))
    rows[_END_ROWS:_END_ROWS] = [(f"({more} more)", [Spelled("")] * len(FIGURES))] * bool(more)
    return Grid("Per player and hand", list(FIGURES), rows) if rows else None
