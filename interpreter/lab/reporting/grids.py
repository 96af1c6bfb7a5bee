"""A study's figures, chosen, labelled and set in rows and columns."""

from collections.abc import Iterator
from statistics import fmean

from ...frozen import Frozen
from ...language.model.goals import Goal
from ...strings import counted, humanize
from ..measuring.figures import Figure, Figures, Study, is_claim
from ..measuring.measures import EVENING_FIGURES, FigurePath, position_name, team_label
from ..running.plan import Lineup
from .numbers import Spelled, decimals, spelled

CHANGE = "change"
_ABSENT = Spelled("n/a")
_APART = 4
"""Standard errors from the average at which a seat is unlike the others."""
_SECTIONS = {
    "game_length": "A table's first game",
    "after_hands": "A table's first game",
    "leader_wins": "After half the hands",
    "evenings": "An evening",
    "payoff": "Payoff per hand",
    "positions.payoff": "Payoff per hand",
    "skill": "Payoff per hand",
    "edges": "Edge over the average",
    "positions.win_share": "Win share",
    "seats.payoff": "Payoff by seat",
    "teams.payoff": "Payoff by team",
    "seats.games_won": "Games won",
    "teams.games_won": "Games won",
    "metrics": "Metrics",
    "carried": "Left over, per hand",
    "decisions_per_hand": "Moves per hand",
    "moves": "Moves per hand",
    "classes": "Shown per hand",
}
STAGE_FIGURES = {"ended": "games over", "broke": "players broke", "spread": "chip gap"}


class Grid(Frozen):
    title: str
    heads: list[str]
    rows: list[tuple[str, list[Spelled]]]


def simulation_grids(study: Study) -> list[Grid]:
    figures = study.figures[0]
    lists = [
        Grid(title, [], [(label, [spelled(figures[path])]) for path, label in rows.items()])
        for title, rows in _sections(study).items()
        if title in map(_SECTIONS.get, ("leader_wins", "metrics", "carried", "moves", "classes"))
    ]
    return [
        *_first_game_grid(study),
        *_evening_grid(study),
        *_player_grids(study.plan.lineups[0], figures),
        *lists,
    ]


def comparison_grids(study: Study, heads: list[str]) -> list[Grid]:
    across = [*heads, CHANGE] if len(heads) == 2 else heads
    grids = [
        Grid(title, across, [(label, _across(study, path)) for path, label in rows.items()])
        for title, rows in _sections(study).items()
    ]
    return [*grids, *_by_bot_grid(study, heads)]


def _by_bot_grid(study: Study, heads: list[str]) -> Iterator[Grid]:
    """Variants need not have the same bots, so there is a row for each bot that sits among others."""
    evening = [("evenings", str(hands), "ahead") for hands in study.plan.evenings[-1:]]
    rows, names = [], ["payoff", "lead", "games_won"]
    for head, lineup, figures in zip(heads, study.plan.lineups, study.figures, strict=True):
        for bot in dict.fromkeys(lineup.bots) if len(set(lineup.bots)) > 1 else ():
            paths = [*(("by_bot", bot, name) for name in names), *((*path, bot) for path in evening)]
            rows.append((f"{head}: {bot}", [spelled(figures[path], is_claim(path)) for path in paths]))
    if rows:
        yield Grid("By bot", [*map(humanize, names), *["evenings ahead"] * len(evening)], rows)


def position_label(position: int, players: int) -> str:
    return position_name(position, players).removeprefix("the ")


def _sections(study: Study) -> dict[str, dict[FigurePath, str]]:
    """The figures worth a row, with their labels. One that matters in any lineup is shown for all."""
    lineups, last_stage = study.plan.lineups, [str(hands) for hands in study.plan.stages[-1:]]
    counts = {lineup.game.players for lineup in lineups}
    players = max(counts) if len(counts) == 1 else 0
    rankings = {path[1] for figures in study.figures for path in figures if path[0] == "classes"}
    by_wins = all(lineup.game.goal is Goal.WINS for lineup in lineups)

    def always_zero(path: FigurePath) -> bool:
        return not any(figures[path].mean for figures in study.figures if path in figures)

    def idle(path: FigurePath) -> bool:
        """Edges only repeat the payoffs or the win shares, unless the average payoff can vary."""
        if path[0] == "edges":
            return by_wins or always_zero(("payoff",))
        return path[0] in ("moves", "after_hands") and always_zero(path)

    def label(path: FigurePath) -> str:
        match path:
            case ("positions", _, "payoff") | ("payoff",) if by_wins:
                return ""
            case ("positions", _, "payoff") | ("edges", _) if players == 1:
                return ""
            case ("positions", int(position), _) | ("edges", int(position)):
                return position_label(position, players)
            case ("seats", int(seat), "games_won") if any(map(seats_differ, lineups, study.figures)):
                return f"P{seat + 1}"
            case ("evenings", _, _, _) if not all(path in figures for figures in study.figures):
                return ""
            case ("evenings", hands, *_) if hands in last_stage:
                return _evening_head(path)
            case ("seats", int(seat), _) if any(len(set(lineup.chips)) > 1 for lineup in lineups):
                return f"P{seat + 1}"
            case ("teams", int(team), _) if len(teams := {each.game.rules.teams for each in lineups}) == 1:
                return team_label(teams.pop()[team])
            case ("metrics" | "carried" | "moves", name):
                return humanize(name)
            case ("classes", ranking, name) if not always_zero(path):
                return f"{humanize(ranking)}: {humanize(name)}" if len(rankings) > 1 else humanize(name)
            case ("after_hands", hands, str(name)) if hands in last_stage:
                return f"{STAGE_FIGURES[name]} by {int(hands):,}"
        plain: dict[FigurePath, str] = {
            ("payoff",): "average",
            ("skill",): "what skill pays",
            ("decisions_per_hand",): "all decisions",
            ("game_length",): "hands played",
            ("leader_wins",): "the leader wins",
        }
        return plain.get(path, "")

    sections: dict[str, dict[FigurePath, str]] = {title: {} for title in _SECTIONS.values()}
    for figures in sorted(study.figures, key=len, reverse=True):  # The fullest sets the order.
        for path in figures:
            title = _SECTIONS.get(str(path[0])) or _SECTIONS.get(f"{path[0]}.{path[-1]}")
            if title and not (len(lineups) > 1 and idle(path)) and (text := label(path)):
                sections[title][path] = text
    titles = {_SECTIONS["evenings"]: f"An evening of {max(study.plan.stages, default=0):,} hands"}
    return {titles.get(title, title): rows for title, rows in sections.items() if rows}


def _across(study: Study, path: FigurePath) -> list[Spelled]:
    """A figure in each variant; two leave room for their difference, and more are marked if they differ."""
    own = [figures.get(path) for figures in study.figures]
    changes = [study.differences.get((0, index), {}).get(path) for index in range(len(own))]
    places = max((decimals([figure]) for figure in own if figure and figure.mean), default=0)
    signed = path[0] in ("edges", "skill")
    cells = []
    for figure, change in zip(own, changes, strict=True):
        cell = spelled(figure, signed, places, brief=True) if figure else _ABSENT
        cells.append(Spelled(cell.value, cell.margin, len(own) > 2 and bool(change and change.real)))
    if len(own) == 2:
        cells.append(spelled(changes[1], signed=True) if changes[1] else _ABSENT)
    return cells


def _grid(title: str, labels: list[str], columns: dict[str, list[Figure]]) -> Grid:
    """Each column has as many decimals all the way down."""
    cells = [
        [spelled(figure, head in ("edge", "lead"), decimals(column)) for figure in column]
        for head, column in columns.items()
    ]
    rows = [
        (label, [Spelled(c.value, c.margin) for c in row]) for label, *row in zip(labels, *cells, strict=True)
    ]
    return Grid(title, list(columns), rows)


def _player_grids(lineup: Lineup, figures: Figures) -> Iterator[Grid]:
    n, bots = lineup.game.players, list(dict.fromkeys(lineup.bots))
    shown = ["win_share"] if lineup.game.goal is Goal.WINS else ["payoff", "win_share"]

    def columns(group: str, keys: list[int] | list[str], names: list[str]) -> dict[str, list[Figure]]:
        return {humanize(name): [figures[group, key, name] for key in keys] for name in names}

    everyone = list(range(n))
    edges = {"edge": [figures["edges", i] for i in everyone]} if n > 1 else {}
    labels = [position_label(i, n) for i in everyone]
    yield _grid("By position", labels, columns("positions", everyone, shown) | edges)
    shown += ["games_won"] * (n > 1)
    if seats_differ(lineup, figures):
        uneven = len(set(lineup.chips)) > 1
        labels = [f"P{i + 1}" + f", {counted(lineup.chips[i], 'chip')}" * uneven for i in everyone]
        yield _grid("By seat", labels, columns("seats", everyone, shown))
    if (rules := lineup.game.rules).has_partners:
        labels = list(map(team_label, rules.teams))
        yield _grid("By team", labels, columns("teams", list(range(len(labels))), shown))
    if len(bots) > 1:
        yield _grid("By bot", bots, columns("by_bot", bots, [*shown, "lead"]))


def seats_differ(lineup: Lineup, figures: Figures) -> bool:
    """Where the deal goes round, like seats differ only by luck, unless games are short."""
    won = [figures["seats", seat, "games_won"] for seat in range(lineup.game.players)]
    mean = fmean(figure.mean for figure in won)
    stand_apart = any(abs(figure.mean - mean) > _APART * figure.error + 1e-9 for figure in won)
    return stand_apart or len(set(lineup.bots)) > 1 or len(set(lineup.chips)) > 1


def _first_game_grid(study: Study) -> Iterator[Grid]:
    figures, stages = study.figures[0], study.plan.stages
    columns = {
        head: [figures["after_hands", str(hands), name] for hands in stages]
        for name, head in STAGE_FIGURES.items()
        if stages and ("after_hands", str(stages[0]), name) in figures
    }
    if any(figure.mean for column in columns.values() for figure in column):
        yield _grid(_SECTIONS["after_hands"], [f"by hand {hands:,}" for hands in stages], columns)


def _evening_head(path: FigurePath) -> str:
    heads = EVENING_FIGURES | {"nobody_broke": "nobody goes broke"}
    return heads.get(str(path[-1])) or f"one {path[-1]} {humanize(path[-2])}"


def _evening_grid(study: Study) -> Iterator[Grid]:
    """A better player's trial can be shorter than the plan's tables."""
    figures, marks = study.figures[0], [str(hands) for hands in study.plan.evenings]
    kinds = dict.fromkeys(path[2:] for path in figures if path[0] == "evenings")
    found = {_evening_head(kind): [figures.get(("evenings", n, *kind)) for n in marks] for kind in kinds}
    if rows := [(head, [spelled(f) if f else _ABSENT for f in row]) for head, row in found.items()]:
        yield Grid(_SECTIONS["evenings"], [f"{int(hands):,} hands" for hands in marks], rows)
