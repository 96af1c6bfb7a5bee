"""What the rules say of hands that have been shown, put in the words that those hands were shown with."""

from collections.abc import Iterable, Mapping

from ...table.compiled import CompiledGame
from ...table.events import HandEvent, Shown
from ...table.names import Parts, Player, as_text

Labels = Mapping[Player, Parts]


def labels_in(events: Iterable[HandEvent]) -> dict[Player, Parts]:
    """What each player last showed everyone their cards as."""
    shows = (each for each in events if type(each) is Shown and each.label and not each.viewer)
    return {each.source.owner: each.label for each in shows if each.source.owner}


def without_jargon(game: CompiledGame, text: Parts, labels: Labels) -> Parts:
    """`live beats bust` names two classes of a ranking, and says nothing unless hands were called so."""
    shown = " ".join(as_text(labels.get(part, ())) for part in text if isinstance(part, Player)).lower()
    if not shown:
        return text
    *most, last = filter(None, text)
    classes = str(last).split(" beats ")
    known = {word.replace("_", " ") for ranking in game.rules.names.vocabularies for word in ranking.words}
    is_reason = classes[1:] and known.issuperset(classes) and most and str(most[-1]).endswith(": ")
    if not is_reason or all(name.lower() in shown for name in classes):
        return text
    return *most[:-1], str(most[-1]).removesuffix(": ")


def with_labels(text: Parts, labels: Labels) -> Parts:
    """`P1 (20) beats P2 (34, bust)`, if the text sets players against each other."""
    players = {part for part in text if isinstance(part, Player)}
    if len(players) < 2 or not players <= labels.keys():
        return text
    groups = (
        (part, " (", *_brief(labels[part]), ")") if isinstance(part, Player) else (part,) for part in text
    )
    return tuple(part for group in groups for part in group)


def _brief(label: Parts) -> Parts:
    """Without the working that a label gives in brackets."""
    for at, part in enumerate(label):
        if isinstance(part, str) and " (" in part:
            return *label[:at], part.partition(" (")[0]
    return label
