"""One lineup's figures, in a few plain sentences."""

from collections.abc import Iterator
from operator import itemgetter

from msgspec.structs import replace

from ...frozen import Frozen
from ...language.model.goals import Goal
from ...strings import counted, humanize, listing
from ..measuring.estimates import ENOUGH_TO_JUDGE, Estimate
from ..measuring.figures import Figure, Figures, Study, is_claim
from ..measuring.measures import FigurePath, position_name
from ..running.plan import Lineup
from .balance import verdicts
from .numbers import a_hand, bare, gains, sentence, spelled

FEW_HANDS = 2500
"""Fewer hands can hide a difference that players would feel, so finding none says nothing."""
ALIKE = 1.5
"""Two kinds of player agree on a figure if neither's is more than this many times the other's."""
_MOST_METRICS = 6
_NO_SPREAD = "; every table gave the same, so a rare event may have been missed"


class _Claim(Frozen):
    text: str
    figures: tuple[FigurePath, ...] = ()
    """The figures that the claim tells."""


def conclusions(study: Study, index: int, written: Study | None = None) -> list[str]:
    """What the `written` bots really make otherwise of a figure is said beside it, and comes first:
    edges and the file's own metrics before the rest."""
    figures = study.figures[index]
    others = written.plan.with_rules_of(study.plan, index) if written else []
    told = []
    aimed_at = [outcome.figure for outcome in study.aims[index].values()] if study.aims else []
    for claim in _claims(study, index):
        moves = any(figures[path].unsettled for path in claim.figures)
        beside = "".join(_beside(written, other, figures, claim) for other in others if written)
        if not beside and any(figures[path] in aimed_at for path in claim.figures):
            continue
        is_own = any(path[0] in ("metrics", "edges") for path in claim.figures)
        told.append((bool(beside) * (1 + is_own), sentence(claim.text + " (not settled)" * moves) + beside))
    return [*verdicts(study), *(text for _, text in sorted(told, key=itemgetter(0), reverse=True))]


def tells_unsettled(study: Study, index: int) -> bool:
    return any(study.figures[index][path].unsettled for c in _claims(study, index) for path in c.figures)


def _claims(study: Study, index: int) -> list[_Claim]:
    lineup, figures = study.plan.lineups[index], study.figures[index]
    judged = study.played.tables >= ENOUGH_TO_JUDGE
    return [
        *(_skill(study, index) if judged else []),
        *(_edges(study, lineup, figures) if judged else [_Claim(too_few(study))]),
        *_payoffs(study, lineup, figures),
        *_metrics(figures),
        *(_evenings(study, lineup, figures) if judged else []),
        *_lengths(study, figures),
        *_unseen(figures),
        *_unsafe(figures),
    ]


def _beside(written: Study, index: int, own: Figures, claim: _Claim) -> str:
    figures, paths = written.figures[index], claim.figures
    if not all(path in figures for path in paths) or not any(disagree(own[p], figures[p]) for p in paths):
        return ""
    way = "Reversed" if any(figures[p].real and figures[p].mean * own[p].mean < 0 for p in paths) else "But"
    sizes = (spelled(figures[path], signed=is_claim(path)) for path in paths)
    return f" {way} with {written.plan.lineups[index].played_by}: {listing(sizes)}."


def disagree(one: Figure, other: Figure) -> bool:
    """Whether two kinds of player give figures that differ beyond doubt, and by enough to matter."""
    ends = [
        figure.estimate.interval for figure in (one, other) if figure.estimate and figure.estimate.interval
    ]
    if len(ends) < 2 or one.few_sightings or other.few_sightings:
        return False
    are_apart = max(low for low, _ in ends) > min(high for _, high in ends)
    return are_apart and abs(one.mean - other.mean) > (1 - 1 / ALIKE) * max(abs(one.mean), abs(other.mean))


def who(position: int, players: int) -> str:
    """A position as the subject of a sentence."""
    is_first = position == 0 and players > 1
    return "the first player (dealer's left)" if is_first else position_name(position, players)


def too_few(study: Study) -> str:
    return (
        f"with {counted(study.played.tables, 'table')}, nothing can be told from chance; "
        f"play more hands, or fewer per table, so that there are at least {ENOUGH_TO_JUDGE}"
    )


def too_few_to_tell(hands: int, what: str) -> str:
    return f"{counted(hands, 'hand')} are too few to tell {what}"


def _edges(study: Study, lineup: Lineup, figures: Figures) -> Iterator[_Claim]:
    n = lineup.game.players
    if n == 1:
        return
    edges = [figures["edges", i] for i in range(n)]
    if not (real := sorted((i for i in range(n) if edges[i].stands_out), key=lambda i: -edges[i].mean)):
        yield from _no_edge(study, lineup, edges)
        return
    ends = ((0, edges[0].mean),) if n == 2 else ((real[0], 1), (real[-1], -1))
    claims = {
        ("edges", i): f"{who(i, n)} {gains(lineup.game.goal, edges[i])}"
        for i, sign in ends
        if edges[i].mean * sign > 0
    }
    unlike = len(set(lineup.bots)) > 1 or len(set(lineup.chips)) > 1
    cut_short = any(figure.mean for path, figure in figures.items() if path[::2] == ("after_hands", "ended"))
    uneven = cut_short or not study.plan.stages or study.plan.hands_per_table % n
    caveat = " (but P1 is at the dealer's left most often, and the seats are not alike)"
    text = f"position matters: {', and '.join(claims.values())}, compared with the average"
    yield _Claim(text + caveat * bool(unlike and uneven), tuple(claims))


def _no_edge(study: Study, lineup: Lineup, edges: list[Figure]) -> Iterator[_Claim]:
    ends = (end for edge in edges if edge.estimate for end in edge.estimate.interval or ())
    most, goal = max(map(abs, ends), default=0), lineup.game.goal
    bound = replace(edges[0], estimate=Estimate(float(f"{most:.2g}"), 0, 1, None))
    hidden = f": an edge of up to {a_hand(goal, bound)} could be hidden" * bool(most)
    if study.played.hands < FEW_HANDS:
        yield _Claim(too_few_to_tell(study.played.hands, "whether position matters") + hidden)
    else:
        yield _Claim(f"no position has an edge that stands out from chance{hidden.replace(':', ';')}")


def _payoffs(study: Study, lineup: Lineup, figures: Figures) -> Iterator[_Claim]:
    payoff = figures["payoff",]
    if lineup.game.goal is Goal.CHIPS and payoff.stands_out:
        player = "the player" if lineup.game.players == 1 else "the average player"
        carried = [humanize(path[1]) for path, f in figures.items() if path[0] == "carried" and f.mean > 0]
        where = f", which end up in the {listing(carried)}" if carried and payoff.mean < 0 else ""
        same = "" if payoff.estimate and payoff.estimate.error else _NO_SPREAD
        yield _Claim(f"{player} {gains(Goal.CHIPS, payoff)}{where}{same}", (("payoff",),))
    bots = list(dict.fromkeys(lineup.bots))
    if len(bots) > 1:
        best = max(bots, key=lambda bot: figures["by_bot", bot, "lead"].mean)
        lead, rest = figures["by_bot", best, "lead"], listing(bot for bot in bots if bot != best)
        if lead.stands_out:
            text = f"the bot {best} does better than {rest} by {a_hand(lineup.game.goal, lead)}"
            yield _Claim(text, (("by_bot", best, "lead"),))
            yield from _ahead(study, lineup, figures, best, "at this table")
        elif lead.estimate and not (lead.mean or lead.estimate.error):
            yield _Claim(f"the bots {listing(bots)} did exactly as well as each other at every table")
        else:
            yield _Claim(too_few_to_tell(study.played.hands, f"which of {listing(bots)} leads"))


def _skill(study: Study, index: int) -> Iterator[_Claim]:
    lineup, figures = study.plan.lineups[index], study.figures[index]
    if not (gain := figures.get(("skill",))) or not figures["decisions_per_hand",].mean:
        return
    game, hands = lineup.game, study.trial_hands
    usual, better = game.bot(), game.free_bot_name("learned")
    gained = f"in the place of {usual}, a learned player {gains(game.goal, gain)}"
    if gain.real:
        yield _Claim("skill pays: " * (gain.mean > 0) + gained)
    else:
        yield _Claim(f"{too_few_to_tell(hands, 'whether skill pays')}: {gained}")
    if game.players > 1 and (better not in lineup.bots or len(set(lineup.bots)) == 1):
        yield from _ahead(study, lineup, figures, better, f"at a table of {usual}")


def _metrics(figures: Figures) -> Iterator[_Claim]:
    paths = [path for path in figures if path[0] == "metrics"]
    for path in paths[:_MOST_METRICS]:
        figure = figures[path]
        if not figure.estimate or (figure.percent and not figure.mean):
            yield _Claim(f"{figure.name}: never seen", (path,))
        else:
            yield _Claim(
                f"{figure.name}: {spelled(figure)}{'' if figure.percent else ' on average'}", (path,)
            )
    if more := paths[_MOST_METRICS:]:
        yield _Claim(f"the full figures have {counted(len(more), 'more metric')}")


def _ahead(study: Study, lineup: Lineup, figures: Figures, bot: str, where: str) -> Iterator[_Claim]:
    found = {hands: figures.get(("evenings", str(hands), "ahead", bot)) for hands in study.plan.evenings}
    times = [
        f"{spelled(share)} after {hands:,}" for hands, share in found.items() if share and share.estimate
    ]
    if times:
        times[0] = f"{times[0].replace(' after', ' of the time after')} hands"
        even = f"an equal one would be {1 / len(lineup.game.rules.teams):.0%} of the time"
        yield _Claim(f"one {bot} player {where} is ahead of all the rest {listing(times)}; {even}")


def _evenings(study: Study, lineup: Lineup, figures: Figures) -> Iterator[_Claim]:
    for hands in study.plan.evenings[-1:] if lineup.game.goal is Goal.CHIPS else ():
        paths = tuple(("evenings", str(hands), name) for name in ("swing", "biggest_win", "biggest_loss"))
        swing, won, lost = (bare(figures[path], int(figures[paths[0]].mean < 10)) for path in paths)
        text = f"an evening of {hands:,} hands leaves a player {swing} chips up or down, on average"
        if lineup.game.players > 1:
            text += f"; the biggest winner is up {won}, and the biggest loser down {lost}"
        if figures["after_hands", str(hands), "ended"].mean:
            text += ", with fresh chips for each new game"
        if figures[paths[0]].mean:
            yield _Claim(text, paths[:1])
            share = figures[path := ("evenings", str(hands), "nobody_broke")]
            broke = {0: "somebody went broke in every evening", 1: "nobody went broke in any evening"}
            usual = f"evenings in which nobody goes broke: {spelled(share)}"
            yield _Claim(broke[int(share.mean)] if share.mean in broke else usual, (path,))


def _lengths(study: Study, figures: Figures) -> Iterator[_Claim]:
    decisions = figures["decisions_per_hand",]
    text = f"a hand takes {bare(decisions, 1)} decisions" if decisions.mean else "nobody has a decision"
    yield _Claim(text, (("decisions_per_hand",),))
    for hands in study.plan.stages[-1:]:
        ended = figures[path := ("after_hands", str(hands), "ended")]
        if ended.mean == 1:
            yield _Claim(f"a game lasts {bare(figures['game_length',], 1)} hands", (("game_length",),))
        elif ended.mean and not ended.few_sightings:
            yield _Claim(f"{spelled(ended)} of games are over before hand {hands:,}", (path,))


def _unseen(figures: Figures) -> Iterator[_Claim]:
    if moves := [f"'{path[1]}'" for path, f in figures.items() if path[0] == "moves" and not f.mean]:
        yield _Claim(f"given a choice, no bot ever made the move {listing(moves, 'or')}")


def _unsafe(figures: Figures) -> Iterator[_Claim]:
    """Warns of few sightings in the figures that a reader comes for. The rest only have their mark."""
    wanted = (figure for path, figure in figures.items() if path[0] in ("payoff", "metrics"))
    if names := [figure.name for figure in wanted if figure.few_sightings and figure.mean]:
        yield _Claim(f"there were too few sightings to be sure of {listing(names)}; play more hands")
