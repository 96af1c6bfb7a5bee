"""A job and its evaluation, laid out for people, or as the data that `--json` prints."""

from typing import Any

from ...frozen import Frozen
from ...language.model.goals import Goal
from ...strings import counted, listing
from ..measuring.figures import Figure
from ..reporting.grids import Grid
from ..reporting.json_data import options_data
from ..reporting.numbers import FEW, Spelled, bare, decimals, figure_data, spelled
from .evaluation.evaluate import Evaluation
from .jobs import Job
from .training.loop import Trained


class LearningWriteUp(Frozen):
    verdict: str
    ladder: Grid
    method: str
    lines: tuple[str, ...]
    fidelity: str
    """How well the `lines` stand for the bot."""
    caveat: str


def headline(job: Job, trained: Trained) -> str:
    game, how = job.env.game, f"against {job.against}" if job.against else "by self-play"
    budget = f"{counted(trained.decisions, 'decision')}, seed {job.seed}"
    return f"Learned {game.name} for {counted(game.players, 'player')} {how}: {budget}"


def unit(job: Job) -> str:
    goal = job.env.game.goal
    return "of the wins" if goal is Goal.WINS else f"{goal.unit}s a hand"


def write_up_of(job: Job, evaluation: Evaluation, brief: bool = False) -> LearningWriteUp:
    """A `brief` ladder has just the widest interval of each column, so that it fits a terminal."""
    game, ladder = job.env.game, evaluation.ladder
    side = "P1's team" if game.rules.has_partners else "P1's seat"
    what = "Each bot has the table to itself, for"
    if not ladder.is_one_side:
        what = f"A lead is the payoff of the row's bot, in {side}, less the average of the rest, in"
    method = f"{what} the same {ladder.hands:,} hands. Intervals are for 95%."
    if any(figure.few_sightings for figure in ladder.results.values()):
        method += f" {FEW} marks a figure that rests on a few sightings."
    caveat = _standing(job, evaluation)
    if len(game.rules.teams) > 2 and not (ladder.is_one_side or job.against):
        caveat += " With three or more sides, another seed may find another way to play."
    lines = evaluation.plain.lines if evaluation.plain else ()
    return LearningWriteUp(
        _verdict(job, evaluation), _grid(evaluation, brief), method, lines, _fidelity(job, evaluation), caveat
    )


def _grid(evaluation: Evaluation, brief: bool) -> Grid:
    ladder, places = evaluation.ladder, decimals(evaluation.ladder.results.values())

    def cell(figure: Figure | None) -> Spelled:
        if not figure:
            return Spelled("")
        return Spelled(
            bare(figure, places, not ladder.is_one_side), spelled(figure, places=places, brief=True).margin
        )

    if ladder.is_one_side:
        return Grid("Payoff per hand", [], [(bot, [cell(ladder.results[bot, bot])]) for bot in ladder.bots])
    rows = [(one, [cell(ladder.results.get((one, rest))) for rest in ladder.bots]) for one in ladder.bots]
    if brief:
        columns = ([f for (_, rest), f in ladder.results.items() if rest == bot] for bot in ladder.bots)
        margins = [
            cell(max(each, key=lambda f: f.estimate.error if f.estimate else 0)).margin for each in columns
        ]
        rows = [(bot, [Spelled(each.value) for each in cells]) for bot, cells in rows]
        rows.append(("give or take", [Spelled(margin.removeprefix("± ")) for margin in margins]))
    return Grid("Lead among", list(ladder.bots), rows)


def _amount(job: Job, figure: Figure) -> str:
    """A figure without its sign, which the sentence tells."""
    return f"{str(spelled(figure, brief=True)).replace('-', '')} {unit(job)}"


def _lead(evaluation: Evaluation, rival: str) -> Figure:
    ladder = evaluation.ladder
    return ladder.behind[rival] if ladder.is_one_side else ladder.results[evaluation.name, rival]


def _standing(job: Job, evaluation: Evaluation) -> str:
    """A bot trails another if it loses at a table of them, or if that one would do better in its place."""
    ladder, strategies = evaluation.ladder, job.env.game.rules.strategies

    def trails(bot: str) -> bool:
        return any(gap.real and gap.mean < 0 for gap in (_lead(evaluation, bot), ladder.behind[bot]))

    if trails("random"):
        return "The bot is no better than one that moves at random."
    if better := [bot for bot in strategies if bot in ladder.bots and trails(bot)]:
        return f"The bot is not yet as good as {listing(better)}."
    if not _lead(evaluation, "random").real:
        return "These hands cannot tell whether the bot is any better than one that moves at random."
    if untried := [bot for bot in strategies if bot not in ladder.bots]:
        return f"The bot beats random play, but was not tried against {listing(untried)}."
    return "This is a good player, not a perfect one."


def _verdict(job: Job, evaluation: Evaluation) -> str:
    ladder, rival = evaluation.ladder, str(job.rival)
    lead = _lead(evaluation, rival)
    rivals = rival if ladder.is_one_side else f"a table of {rival}"
    if lead.real:
        verdict = f"It {'leads' if lead.mean > 0 else 'trails'} {rivals} by {_amount(job, lead)}."
    else:
        verdict = f"These hands do not tell it apart from {rival}: "
        verdict += f"its lead is {spelled(lead, True)} {unit(job)}."
    better = [bot for bot, gap in ladder.behind.items() if gap.real and gap.mean < 0 and bot != rival]
    if better:
        verdict += f" In its place, {listing(better)} would do better."
    return verdict + " More --decisions may help." * bool(better or (lead.real and lead.mean < 0))


def _fidelity(job: Job, evaluation: Evaluation) -> str:
    name = job.env.game.free_bot_name("plain")
    if not (loss := evaluation.ladder.behind.get(name)):
        return "No plain rules were found that can be played."
    if not evaluation.plain:
        return (
            "No plain rules were found that keep most of what the bot wins. "
            f"The nearest are '{name}' on the ladder, and in its place they lose {_amount(job, loss)}."
        )
    agreement = Figure("", True, evaluation.plain.agreement)
    cost = f"they lose {spelled(loss)} {unit(job)}, which these hands do not tell from nothing"
    if loss.real:
        cost = f"they {'lose' if loss.mean > 0 else 'gain'} {_amount(job, loss)}"
    agreeing = f"{spelled(agreement, brief=True)} of {evaluation.plain.decisions:,} decisions"
    return (
        f"The first line that fits is played. These rules are '{name}' on the ladder. "
        f"They agree with the bot in {agreeing}, and in its place {cost}."
    )


def as_data(job: Job, trained: Trained, evaluation: Evaluation | None) -> dict[str, Any]:
    """There is no evaluation if the job was stopped."""
    game, specs = job.env.game, [feature.spec for feature in trained.network.features]
    points = [{"decisions": done, "lead": figure_data(lead)} for done, lead in trained.curve.items()]
    return {
        "game": game.name,
        "players": game.players,
        "options": options_data(game),
        "seed": job.seed,
        "decisions": trained.decisions,
        "against": job.against and str(job.against),
        "out": job.out,
        "features": [f"{spec.move}: {spec}" if spec.move else str(spec) for spec in specs],
        "curve": {"among": str(job.rival), "points": points},
        "ladder": evaluation and _ladder_data(evaluation),
        "plain_rules": evaluation
        and evaluation.plain
        and {
            "lines": list(evaluation.plain.lines),
            "agreement": figure_data(evaluation.plain.agreement),
            "loss": figure_data(evaluation.ladder.behind[game.free_bot_name("plain")].estimate),
        },
    }


def _ladder_data(evaluation: Evaluation) -> dict[str, Any]:
    ladder, key = evaluation.ladder, "payoff" if evaluation.ladder.is_one_side else "lead"
    matches = [
        {"bot": one, "among": rest, key: figure_data(f.estimate)} for (one, rest), f in ladder.results.items()
    ]
    return {"hands": ladder.hands, "bots": list(ladder.bots), "matches": matches}
