"""How long bots learn and play by default: counted in work and not in seconds, so that a seed repeats."""

from ..running.plan import HANDS
from .features.selection import Selection

LOOKS = 3
"""How many earlier checkpoints a finding is held against: a half, a quarter and an eighth of the way."""
_DECISIONS, _SMALL_DECISIONS, _WORK = 1_400_000, 3_200_000, 48 * 10**9
"""The most that one bot of a study is given. A small game seldom needs all of its decisions."""
_DECISIONS_ALONE, _SMALL_DECISIONS_ALONE = 6_400_000, 1_600_000
_DECISIONS_A_ROW, _FEWEST_DECISIONS = 400, 25_000
"""What a bot makes before its first checkpoint, if the budget allows. Sooner, it may only seem to rest."""
_FEWEST_HANDS, _ENOUGH_HANDS = 2_000, 50_000


def default_decisions(found: Selection) -> int:
    """It goes by halves, so that rules which differ little get the same."""
    decisions = _SMALL_DECISIONS if found.small else _DECISIONS
    while decisions * found.work > _WORK and decisions > 2**LOOKS:
        decisions //= 2
    return decisions


def checkpoints(found: Selection, decisions: int) -> list[int]:
    """After how many decisions a bot is kept. They double, so twice the budget goes on from these."""
    rows = sum(feature.rows for feature in found.features)
    least = min(max(_FEWEST_DECISIONS, _DECISIONS_A_ROW * rows), default_decisions(found) >> LOOKS)
    marks = [decisions]
    while marks[0] > 1 and (len(marks) <= LOOKS or marks[0] // 2 >= least):
        marks.insert(0, marks[0] // 2)
    return marks


def default_hands(found: Selection, players: int, decisions: int) -> int:
    """As many as hold the decisions that one bot learns from, or up to three times that if those are few."""
    hands = decisions / (found.decisions_a_hand * players)
    hands = max(_FEWEST_HANDS, hands, min(3 * hands, _ENOUGH_HANDS))
    return int(float(f"{min(hands, HANDS):.1g}"))


def decisions_alone(found: Selection) -> int:
    """The budget of the one bot that sits at a table or gives hints."""
    most = _SMALL_DECISIONS_ALONE if found.small else _DECISIONS_ALONE
    return max(1, min(most, 2 * _WORK // found.work))
