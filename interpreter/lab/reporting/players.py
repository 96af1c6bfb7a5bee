"""Who played a study, and how far they can be trusted, in sentences."""

from ...strings import counted, listing
from ..measuring.figures import Gain, Study
from ..measuring.settling import falls_short
from .numbers import gains, sentence


def played_by(study: Study) -> str:
    return listing(dict.fromkeys(lineup.played_by for lineup in study.plan.lineups), "or")


def extent(study: Study) -> str:
    played = study.played
    early = f" (stopped early, of {study.plan.hands:,})" if played.hands < study.plan.hands else ""
    return f"{counted(played.hands, 'hand')}{early}"


def warnings_about(study: Study, lineup: int | None = None) -> list[str]:
    """What a reader must know before any figure, of one lineup or of all."""
    if study.could_not_learn:
        who = f"{played_by(study)} played instead"
        return [f"Machine code cannot run here, so no bot could learn the rules, and {who}."]
    if study.decisions and not study.gains:
        return [f"Learning was stopped after {counted(study.decisions, 'decision')}, so nothing is settled."]
    short = [gain for gain in study.gains if falls_short(gain)]
    short.sort(key=lambda gain: gain.lineup != lineup)
    return [f"{_shortfall(study, gain)} So nothing below is settled." for gain in short[:1]]


def _shortfall(study: Study, gain: Gain) -> str:
    is_alone = sum(falls_short(other) for other in study.gains if other.rival == gain.rival) == 1
    where = f"with {study.plan.variants[gain.lineup].label}, " if study.plan.variants and is_alone else ""
    if gain.rival == "random":
        why = "they need more practice, or the moves do not matter"
        return sentence(
            f"{where}the learned players do no better than random moves, as far as can be told: {why}"
        )
    loss = gains(study.plan.lineups[gain.lineup].game.goal, gain.figure)
    return sentence(
        f"{where}the learned players are not yet as good as {gain.rival}: in its place, one {loss}"
    )


def basis(study: Study) -> str:
    """What all the figures rest on."""
    hands = extent(study) + (" each, with the same cards" if study.plan.pairs else "")
    sure = " The ± is how far a figure may be off, 19 times in 20." * (study.played.tables > 1)
    if not any(figures["decisions_per_hand",].mean for figures in study.figures):
        return f"{hands}. Nobody has a decision, so this rests on the rules alone.{sure}"
    if study.decisions:
        others = listing(dict.fromkeys(bot for x in study.plan.lineups for bot in x.bots), "and")
        who = "bots that learned the rules" if played_by(study) == others else others
        return f"{hands}, played by {who}{_strength(study)}.{sure}"
    bots = list(dict.fromkeys(bot for lineup in study.plan.lineups for bot in lineup.bots))
    if study.plan.learn:
        return f"{hands}, played by {listing(bots)}. Learning was stopped; the same command goes on with it."
    check = "" if study.could_not_learn else " Bots that learn the rules may differ: add --learn to see."
    return f"{hands}. This rests on how {listing(bots)} play{'' if bots[1:] else 's'}.{check}{sure}"


def _strength(study: Study) -> str:
    """Only what was measured, and holds for every set of rules."""
    if not study.gains or any(map(falls_short, study.gains)):
        return ""
    rivals = {gain.rival: True for gain in study.gains}
    for gain in study.gains:
        rivals[gain.rival] &= gain.figure.real and gain.figure.mean > 0
    beaten, level = (
        [rival for rival, beats in rivals.items() if beats is wanted] for wanted in (True, False)
    )
    also = f", and are no worse than {listing(level)} as far as can be told" * bool(level)
    return f". They beat {listing(beaten)}{also}, but are not perfect"
