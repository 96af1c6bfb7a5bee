"""Which figures a lineup has, what each is called, and which totals it is the ratio of."""

from collections.abc import Iterator, Sequence
from itertools import product

from ...frozen import Frozen
from ...language.model.goals import Goal
from ...language.model.types import FLAG
from ...program.simulation.sums import Column
from ...strings import humanize, listing
from ...table.names import as_text, team_name
from ..running.plan import Lineup, Plan
from .estimates import Kind, Ratio

FigurePath = tuple[str | int, ...]
"""Keys into the JSON; a number is a place in a list."""
EVENING_FIGURES = {"swing": "usual win or loss", "biggest_win": "biggest win", "biggest_loss": "biggest loss"}


class Measure(Frozen):
    name: str
    """The figure's name in a sentence: `rat won`, `the dealer's edge`."""
    kind: Kind
    ratio: Ratio
    of_shares: bool = False
    """Whether the figure is a difference between shares."""

    @property
    def percent(self) -> bool:
        return self.of_shares or self.kind == "share"


_Entry = tuple[FigurePath, Measure]


def position_name(position: int, players: int) -> str:
    """A position in words. `players` is 0 where their number varies."""
    if players == 1:
        return "the player"
    if players and position in (0, players - 1):
        return "the dealer" if position else "the dealer's left"
    return f"position {position + 1}"


def team_label(seats: tuple[int, ...]) -> str:
    return as_text(team_name(seats))


def measures(plan: Plan, lineup: Lineup) -> dict[FigurePath, Measure]:
    return dict(_Measures(plan, lineup).all())


class _Measures:
    def __init__(self, plan: Plan, lineup: Lineup) -> None:
        self.units = plan.simulator(lineup).columns
        self.places = {column: place for place, column in enumerate(self.units)}
        self.lineup, self.rules = lineup, lineup.game.rules
        self.stages, self.marks, self.by_wins = plan.stages, plan.evenings, self.rules.goal is Goal.WINS
        self.has_lead = min(plan.hands, plan.hands_per_table, len(self.rules.teams)) > 1
        self.kinds: dict[str, Kind] = {"payoff": "share" if self.by_wins else "amount", "win_share": "share"}

    def ratio(self, weights: dict[Column, int], unit: int = 1, per: Column = ("hands",)) -> Ratio:
        unit *= max((self.units[column] for column in weights), default=1)
        return Ratio({self.places[column]: w for column, w in weights.items()}, self.places[per], unit)

    def plain(self, column: Column, name: str, kind: Kind, per: Column = ("hands",)) -> _Entry:
        return column, Measure(name, kind, self.ratio({column: 1}, per=per))

    def named(self, group: str) -> list[Column]:
        return [column for column in self.units if column[0] == group]

    def all(self) -> Iterator[_Entry]:
        moves = self.named("moves")
        decisions = self.ratio(dict.fromkeys(moves, 1))
        yield ("decisions_per_hand",), Measure("decisions per hand", "amount", decisions)
        yield from self.players()
        yield from self.teams()
        yield from self.games_won()
        if self.has_lead:
            yield self.plain(
                ("leader_wins",), "how often the leader half way goes on to win", "share", ("led",)
            )
        for name, metric in self.rules.metrics.items():
            per = ("metric_hands", name) if ("metric_hands", name) in self.units else ("hands",)
            kind: Kind = "share" if metric.value.type == FLAG else "count"
            yield self.plain(("metrics", name), humanize(name), kind, per)
        for column in self.named("carried"):
            yield self.plain(column, f"chips left in the {humanize(column[1])}, per hand", "amount")
        for column in moves:
            yield self.plain(column, f"'{column[1]}' per hand", "count")
        for column in reversed(self.named("classes")):
            yield self.plain(column, f"'{humanize(column[2])}' shown per hand", "count")
        if self.stages:
            yield from self.first_game()
            yield from self.evenings()

    def players(self) -> Iterator[_Entry]:
        n, bots = self.rules.players, self.lineup.bots
        for figure, kind in self.kinds.items():
            what = humanize(figure)
            for i in range(n):
                yield self.plain(("positions", i, figure), f"the {what} of {position_name(i, n)}", kind)
                yield self.plain(("seats", i, figure), f"the {what} of P{i + 1}", kind)
            for bot in dict.fromkeys(bots):
                seats: dict[Column, int] = {("seats", i, figure): 1 for i in range(n) if bots[i] == bot}
                ratio = self.ratio(seats, len(seats))
                yield ("by_bot", bot, figure), Measure(f"the {what} of {bot}", kind, ratio)
        for bot in dict.fromkeys(bots) if len(set(bots)) > 1 else ():
            k = bots.count(bot)
            seats = {("seats", i, "payoff"): n - k if bots[i] == bot else -k for i in range(n)}
            ratio = self.ratio(seats, k * (n - k))
            name = f"the lead of {bot} over the rest"
            yield ("by_bot", bot, "lead"), Measure(name, "amount", ratio, self.by_wins)
        payoffs: list[Column] = [("positions", i, "payoff") for i in range(n)]
        ratio = self.ratio(dict.fromkeys(payoffs, 1), n)
        name = "the average payoff" if n > 1 else "the payoff"
        yield ("payoff",), Measure(name, self.kinds["payoff"], ratio)
        for i in range(n):
            ratio = self.ratio(dict.fromkeys(payoffs, -1) | {payoffs[i]: n - 1}, n)
            yield ("edges", i), Measure(f"the edge of {position_name(i, n)}", "amount", ratio, self.by_wins)

    def teams(self) -> Iterator[_Entry]:
        """Partners have one score between them, but chips and shares of a win each."""
        for i, team in enumerate(self.rules.teams if self.rules.has_partners else ()):
            for figure, kind in self.kinds.items():
                seats = team[:1] if figure == "payoff" and self.rules.goal.by_score else team
                ratio = self.ratio({("seats", seat, figure): 1 for seat in seats})
                name = f"the {humanize(figure)} of {team_label(team)}"
                yield ("teams", i, figure), Measure(name, kind, ratio)

    def seats_of(self, bot: str) -> list[int]:
        return [seat for seat, name in enumerate(self.lineup.bots) if name == bot]

    def games_won(self) -> Iterator[_Entry]:
        def share(who: str, seats: Sequence[int], unit: int = 1) -> Measure:
            ratio = self.ratio({("seats", seat, "games_won"): 1 for seat in seats}, unit, ("games",))
            return Measure(f"games won by {who}", "share", ratio)

        for seat in range(self.rules.players):
            yield ("seats", seat, "games_won"), share(f"P{seat + 1}", [seat])
        for bot in dict.fromkeys(self.lineup.bots):
            seats = self.seats_of(bot)
            yield ("by_bot", bot, "games_won"), share(f"one {bot} player", seats, len(seats))
        for i, team in enumerate(self.rules.teams if self.rules.has_partners else ()):
            yield ("teams", i, "games_won"), share(team_label(team), team)

    def evenings(self) -> Iterator[_Entry]:
        """A player is ahead whose team is, though partners divide that between them."""
        bots, by_chips = dict.fromkeys(self.lineup.bots), self.rules.goal is Goal.CHIPS
        sizes = {seat: len(team) for team in self.rules.teams for seat in team}
        for stage, hands in enumerate(self.marks):
            path, per = ("evenings", str(hands)), ("evenings", stage, "tables")
            when = f"after {hands:,} hands"
            for figure, name in EVENING_FIGURES.items() if by_chips else ():
                ratio = self.ratio({("evenings", stage, figure): 1}, per=per)
                yield (*path, figure), Measure(f"the {name} {when}", "amount", ratio)
            if by_chips:
                ratio, name = (
                    self.ratio({("evenings", stage, "nobody_broke"): 1}, per=per),
                    f"evenings of {hands:,} hands in which nobody goes broke",
                )
                yield (*path, "nobody_broke"), Measure(name, "share", ratio)
            for figure, bot in product(("ahead", "in_profit")[: 1 + by_chips], bots if len(bots) > 1 else ()):
                rest = listing(other for other in bots if other != bot)
                weights = {s: sizes[s] if figure == "ahead" else 1 for s in self.seats_of(bot)}
                columns: dict[Column, int] = {("evenings", stage, figure, s): w for s, w in weights.items()}
                name = f"how often one {bot} player among {rest} is {humanize(figure)} {when}"
                yield (*path, figure, bot), Measure(name, "share", self.ratio(columns, len(columns), per))

    def first_game(self) -> Iterator[_Entry]:
        name = f"hands per game, up to {self.stages[-1]:,}"
        yield self.plain(("game_length",), name, "amount", ("tables",))
        figures: dict[str, tuple[str, Kind]] = {
            "ended": ("games over before hand {:,}", "share"),
            "broke": ("players broke after {:,} hands", "share"),
            "spread": ("the gap from richest to poorest after {:,} hands", "amount"),
        }
        for column in self.named("stages"):
            _, stage, figure = column
            if figure in figures:
                (name, kind), hands = figures[figure], self.stages[int(stage)]
                _, measure = self.plain(column, name.format(hands), kind, ("stages", stage, "tables"))
                yield ("after_hands", str(hands), figure), measure
