"""The lines of a record to the hands that they tell of.

A line is a deal or a move, together with every card drawn before the hand next waits. So any number of
lines from the top is a whole record, and neither the bots nor the generator are needed to play it again.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from ..errors import Error, RulesError
from ..frozen import Frozen
from ..language.model.declarations import Pot
from ..language.model.goals import Goal, Payoff
from ..program.bots.kinds import PERSON, Occupant
from ..strings import as_name
from ..table.compiled import CompiledGame, whole_number
from ..table.events import HandEvent, Paid
from ..table.live_hand import FixedCards, LiveHand
from ..table.live_table import LiveTable
from ..table.names import Player
from ..table.reader import Reader
from ..table.succession import next_dealer, take_over
from . import outcome
from .choice import Choice, Kept
from .format import Games, Line, Setup, at_line, first_for, game_in, games_in, moved_in, seats_in
from .ledger import Entry, Ledger, pot_origins
from .seated import Seated, bot_for, origins


class Start(Frozen):
    """A table between two hands, from which lines can go on."""

    table: LiveTable
    seated: Seated
    ledger: Ledger
    choices: Games
    kept: Mapping[int, Kept]


def start_of(setup: Setup) -> Start:
    seated = Seated(list(setup.seats), list(setup.names))
    return Start(setup.new_table(setup.game), seated, Ledger(), setup.games, {})


class History:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self._start_from(start_of(setup))

    def _start_from(self, start: Start) -> None:
        self._start, self._at_deal = start, start
        self.table, self.seated, self.ledger = start.table.copy(), start.seated, start.ledger
        self.has_choice, self._choices, self.kept = bool(start.choices), start.choices, start.kept
        """The games of dealer's choice, and the tables of those that wait to be called again."""
        self._dealt_to, self._ledger_before = self.seated.accounts, self.ledger
        """Whose account each seat's payoff in the last hand goes to, and the ledger without that hand."""
        self.hands: list[LiveHand] = []
        """The hands that were not skipped. Only the last can be unfinished."""
        self.seated_for: dict[int, Seated] = {}
        """By the number of a hand, who played it at its last move."""
        self.called_off: set[int] = set()
        self.failure: RulesError | None = None
        """The rules failed in the last hand, which can only be called off."""
        self.lines: list[Line] = []
        self.held: dict[int, list[str]] = {}
        """By seat, the moves of an answer that waits for the hand to come to it."""

    @property
    def game(self) -> CompiledGame:
        return self.table.game

    @property
    def games(self) -> Games:
        return self._choices or (self.game,)

    def choice(self, games: Games = (), names: Sequence[str] = ()) -> Choice:
        """What the next dealer has to choose from; by default, with the rules and the seats as they are."""
        table, had, names = self.settled, self.seated.accounts, list(names or self.seated.accounts)
        kept = {**self.kept, self.games.index(self.game): Kept(table.copy(), had)}
        due, games = next_dealer(table, origins(had, names), len(names)), games or self.games
        return Choice(self.setup, games, kept, names, self.stacks(names), due, table.next_number)

    def stacks(self, names: Sequence[str]) -> list[int]:
        """Whoever comes back in the same game has the chips that they left with, and a newcomer the usual."""
        stacks = {name: each.chips for name, each in self.ledger.accounts.items() if each.chips is not None}
        stacks |= zip(self.seated.accounts, self.settled.chips, strict=True)
        return [stacks.get(*each) for each in zip(names, self.setup.stacks(len(names)), strict=True)]

    @property
    def over(self) -> bool:
        """Whether no further hand can be dealt, of any game."""
        return self.choice().dealer is None if self.has_choice and not self.unfinished else self.settled.over

    @property
    def occupants(self) -> list[Occupant]:
        """Who plays each seat in the game that is on the table."""
        return [bot_for(self.game, each) for each in self.seats] if self.has_choice else self.seats

    @property
    def seats(self) -> list[Occupant]:
        return self.seated.seats

    @property
    def names(self) -> list[str]:
        return self.seated.names

    @property
    def people(self) -> list[int]:
        return [seat for seat, occupant in enumerate(self.seats) if occupant == PERSON]

    @property
    def has_begun(self) -> bool:
        return bool(self.hands) or self.table.next_number > 1

    @property
    def unfinished(self) -> LiveHand | None:
        last = self.hands[-1] if self.hands else None
        return last if last and not last.over and last.number not in self.called_off else None

    @property
    def before(self) -> Reader:
        """The table as it was just before the last deal."""
        return self._at_deal.table.reader

    @property
    def dealt_in(self) -> Sequence[int]:
        """The seats that the last hand was dealt to."""
        return self._at_deal.table.dealt_in

    @property
    def settled(self) -> LiveTable:
        """The table without any hand that is unfinished, or that the rules failed in."""
        has_failed = self.failure and self.ledger.hands == self._ledger_before.hands
        return self._at_deal.table if self.unfinished or has_failed else self.table

    @property
    def played(self) -> int:
        return self.ledger.hands

    @property
    def totals(self) -> list[Payoff]:
        """By seat, the payoffs of this game."""
        return list(self.ledger.totals) or [0] * self.game.players

    @property
    def earned(self) -> Sequence[Payoff]:
        """By seat, what the game is played for: the score, the wins, or the chips less any bought."""
        goal, table = self.game.goal, self.settled
        if goal is not Goal.CHIPS:
            return table.scores if goal.by_score else self.totals
        accounts = map(self.ledger.of, self.seated.accounts)
        return [chips - account.bought for chips, account in zip(table.chips, accounts, strict=True)]

    @property
    def game_winners(self) -> tuple[int, ...]:
        """Once the game is over, the seats that the rules say have won it, or else the best."""
        if self.failure or not self.ledger.totals or not self.over:
            return ()
        goal, teams, earned = self.game.goal, self.game.rules.teams, self.earned
        figures = {team: goal.sign * goal.of_team(earned, team) for team in teams}
        best = [team for team in teams if figures[team] == max(figures.values())]
        all_lost = len(best) == len(teams) and not any(hand.over and hand.winners for hand in self.hands[-1:])
        leaders = sorted(seat for team in best for seat in team) if teams[1:] and not all_lost else ()
        return tuple(leaders) if self.has_choice else self.table.won_by or tuple(leaders)

    @property
    def closed_ledger(self) -> Ledger:
        """The ledger if this game ended now."""
        winners = [self.seated.accounts[seat] for seat in self.game_winners]
        pools = [at for at, game in enumerate(self.games) if game.goal is Goal.CHIPS and not game.has_house]
        return self.ledger.after_game(winners, pools)

    def follow(self, lines: Sequence[Line], path: str) -> None:
        """Play again the lines after the header. A failure that they end in is raised."""
        for number, line in enumerate(lines, 2):
            self._follow(line, path, number)
        if self.failure:
            raise self.failure

    def _follow(self, line: Line, path: str, number: int) -> None:
        if not line:
            return
        try:
            with at_line(path, number):
                self._carry_out(line)
        except RulesError as error:
            if not line.get("failed"):
                raise
            self.failure = error
        self._note(line)

    def _carry_out(self, line: Line) -> None:
        hand = self.unfinished
        self.table.stop_when_forced(bool(line.get("waits")))
        match line:
            case {"hand": number} if not hand and number == self.table.next_number:
                if self.has_choice:
                    self._call(line.get("game"), line.get("dealer"))
                    self.table.stop_when_forced(bool(line.get("waits")))
                self._deal(None)
                outcome.follow(self.hands[-1], line)
            case {"hand": _}:
                due = f"hand {hand.number} is not over" if hand else f"hand {self.table.next_number} is next"
                raise Error(f"hand {line['hand']!r} is dealt here, but {due}; a line is missing or repeated")
            case {"seat": seat, "move": move} if hand and seat == hand.actor:
                hand.play(hand.read_move(move))
                outcome.follow(self.hands[-1], line)
            case {"seat": _, "move": move}:
                due = f"it is {Player(hand.actor or 0)}'s decision" if hand else "no hand is being played"
                raise Error(f"the move {move!r} is out of turn: {due}")
            case {"by": int(seat), "answer": [*moves]} if hand and seat in range(self.game.players) and moves:
                pass  # It is held until the lines of its moves come.
            case {"skip": number} if self.hands and not hand and number == self.hands[-1].number:
                self._skip()
            case {"called_off": number} if self.hands and number == self.hands[-1].number:
                self._call_off()
            case {"new_game": True} if not hand:
                self._new_game()
            case {"games": _, "seats": [*seats]} if self.has_choice and not hand:
                games = games_in(line, self.games)
                game = first_for(games, len(seats))
                chips = moved_in(line, self.game.players, game)[1]
                self._change_games(games, Seated(*seats_in(line, game, True)), chips)
            case {"rules": _} | {"from": _} if not self.has_choice:
                self._follow_change(line)
            case {"seats": _}:
                self._seat(Seated(*seats_in(line, self.game, self.has_choice)))
            case {"renamed": str(old), "to": str(new)}:
                self._rename(old, as_name(new))
            case _:
                raise Error("this line is no deal and no move")

    def _follow_change(self, line: Line) -> None:
        seats, players = line.get("seats"), self.game.players
        count = len(seats) if "from" in line and isinstance(seats, list) else players
        game = game_in(line, count) if "rules" in line else self.game
        if self.unfinished or not game:
            raise Error("a change of rules comes between hands, with its options, seats and rules")
        seated, table = Seated(*seats_in(line, game, False)), self.setup.new_table(game)
        origins, chips = moved_in(line, players, game) if "from" in line else (None, None)
        take_over(table, self.table, origins, resets=bool(line.get("resets")), chips=chips)
        self._go_on_at(table, seated, origins)

    def _go_on_at(self, table: LiveTable, seated: Seated, origins: Sequence[int | None] | None) -> None:
        self.table, self.seated = table, seated
        self.ledger = self.ledger.reseated(origins) if origins else self.ledger

    def _change_games(self, games: Games, seated: Seated, chips: Sequence[int]) -> None:
        """Until the dealer calls a game, the chips lie on the table of any that has these seats."""
        choice = replace(self.choice(games, seated.accounts), chips=chips)
        sources = origins(self.seated.accounts, seated.accounts)
        self._turn_to(choice, games.index(first_for(games, len(chips))), choice.due)
        self._go_on_at(self.table, seated, sources)

    def _call(self, game: object, dealer: object) -> None:
        choice, what = self.choice(), "in dealer's choice, a deal's"
        at = whole_number(game, f"{what} 'game'", 0, len(self.games) - 1)
        choice.need_offered(at, seat := whole_number(dealer, f"{what} 'dealer'", 0, self.game.players - 1))
        self._turn_to(choice, at, seat)

    def _turn_to(self, choice: Choice, at: int, dealer: int) -> None:
        self.table, self._choices = choice.table(at, dealer), choice.games
        self.kept = {other: each for other, each in choice.kept.items() if other != at}

    def _deal(self, fixed: FixedCards | None) -> None:
        table, last = self.table, self.table.hand
        if table.over:
            self._new_game()
        self._at_deal, self.held = Start(table.copy(), self.seated, self.ledger, self._choices, self.kept), {}
        self._dealt_to, self._ledger_before = self.seated.accounts, self.ledger
        try:
            table.deal(fixed)
        finally:
            if table.hand and table.hand is not last:
                self.hands.append(table.hand)

    def _new_game(self) -> None:
        self.ledger, self.kept = self.closed_ledger, {}
        self.table.prepare("new_table")

    def _seat(self, seated: Seated) -> None:
        """The chips stay where they are. Players who had no names keep their accounts."""
        if not (self.names and seated.names):
            self._rename_accounts(dict(zip(self.seated.accounts, seated.accounts, strict=True)))
        self.seated = seated

    def _rename(self, old: str, new: str) -> None:
        self.seated = self.seated.renamed(old, new)
        self._rename_accounts({old: new})

    def _rename_accounts(self, names: Mapping[str, str]) -> None:
        self.ledger, self._ledger_before = self.ledger.renamed(names), self._ledger_before.renamed(names)
        self._dealt_to = [names.get(name, name) for name in self._dealt_to]
        self.kept = {at: Kept(it.table, [names.get(n, n) for n in it.names]) for at, it in self.kept.items()}

    def _skip(self) -> None:
        hand = self.hands.pop()
        self.ledger = replace(self._with(hand, [0] * hand.game.players, ()), hands=self._ledger_before.hands)

    def _call_off(self) -> None:
        self.failure, self.held = None, {}
        if self.hands:
            self.called_off.add(self.hands[-1].number)
            self.table.go_back_to(self.before.memory)
            self.ledger = self._ledger_before

    def _with(self, hand: LiveHand, payoffs: Sequence[Payoff], events: Iterable[HandEvent]) -> Ledger:
        now, before, layout = hand.reader, self.before, hand.game.layout
        chips = now.by_seat(layout.chips)
        bought, had_bought = now.by_seat(layout.bought), before.by_seat(layout.bought)
        saved, had_saved = _in_own_pots(now), _in_own_pots(before)
        entries = [
            Entry(name, payoffs[at], chips[at], bought[at] - had_bought[at], saved[at] - had_saved[at])
            for at, name in enumerate(self._dealt_to)
        ]
        pots = pot_origins(_in_table_pots(before), (each for each in events if isinstance(each, Paid)))
        return self._ledger_before.after_hand(entries, self.games.index(hand.game), pots)

    def _note(self, line: Line) -> None:
        self.lines.append(line)
        if "answer" in line:
            self.held[line["by"]] = list(map(str, line["answer"]))
        if "move" in line and (moves := self.held.pop(line["seat"], []))[1:] and moves[0] == line["move"]:
            self.held[line["seat"]] = moves[1:]
        if self.hands and ("hand" in line or "move" in line):
            self.seated_for[(hand := self.hands[-1]).number] = self.seated
            if hand.over and not line.get("failed"):
                self.ledger = self._with(hand, hand.payoffs, hand.seen_by(None))


def _in_own_pots(table: Reader) -> Counter[int | None]:
    saved = Counter[int | None]()
    for location, pot, owner in table.locations(Pot):
        saved[location.seat] += table.held(pot, owner)
    return saved


def _in_table_pots(table: Reader) -> Counter[str]:
    held = Counter[str]()
    for location, pot, owner in table.locations(Pot):
        if location.seat is None:
            held[location.place] += table.held(pot, owner)
    return held


def through_hand(lines: Iterable[Line], number: int) -> list[Line]:
    """The lines up to the end of a hand, which is shown even if it was skipped."""
    kept = []
    for line in lines:
        if number + 1 == line.get("hand") or number == line.get("skip"):
            break
        kept.append(line)
    return kept
