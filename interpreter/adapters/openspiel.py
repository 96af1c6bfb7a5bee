"""A game as an OpenSpiel game, which is the first hand at a fresh table with a chance node at every draw."""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import sha256
from typing import Any, ClassVar

import numpy as np

from .. import limits
from ..errors import IllegalMove, SetupError
from ..lab.session import need_playable
from ..table.game import Chips, Game
from ..table.hand import Hand
from ..table.records import Setup, header
from ._actions import Actions
from ._extras import MissingExtra
from ._observations import Observations, events_text, table_text

try:
    import pyspiel
except ImportError as error:
    raise MissingExtra("openspiel") from error

__all__ = ["load"]
_UNBOUNDED = 1e9
"""The bound given for a utility that the rules do not bound: points, or chips won from a house."""
_registered: dict[str, type[_Game]] = {}


def load(game: Game, *, chips: Chips = None, amounts: int | None = None) -> Any:
    """A `pyspiel.Game`. Its players are the seats, and its returns are the hand's payoffs.

    `chips` is as for `Game.new_table`. `amounts` is how many actions a move such as `raise` gets; by
    default, enough for every amount up to the largest stack.
    """
    stacks = game._stacks(chips)
    actions = Actions(game, stacks, amounts)
    # OpenSpiel restores a saved game by its name, so each different game is registered under its own.
    identity = json.dumps([header(Setup(game, 0, stacks, [])), actions.amounts])
    slug = re.sub("[^a-z0-9]+", "_", game.name.lower())
    name = f"cardrules_{slug}_{sha256(identity.encode()).hexdigest()[:10]}"
    if name not in _registered:
        table = game.new_table(0, stacks)
        need_playable(game, table)
        faces = sorted(set(game._program.deck))
        shared = _Shared(name, game, stacks, actions, Observations(game), faces, table._deal(None))
        _registered[name] = type("Game", (_Game,), {"shared": shared})
        pyspiel.register_game(shared.game_type(), _registered[name])
    return _registered[name]()


@dataclass(frozen=True, eq=False)
class _Shared:
    """What all the states of one game have in common."""

    name: str
    game: Game
    stacks: list[int]
    actions: Actions
    observations: Observations
    faces: list[int]
    """By chance outcome."""
    first: Hand
    """The hand as it waits for its first draw or decision. It is only ever copied."""

    @property
    def zero_sum(self) -> bool:
        """Chips only move, so this holds unless a pot can keep some after the hand."""
        rules = self.game._rules
        return rules.goal == "chips" and not any(p.kind == "pot" and p.carries_over for p in rules.places)

    def game_type(self) -> Any:
        kinds = pyspiel.GameType
        return kinds(
            short_name=self.name,
            long_name=self.game.name,
            dynamics=kinds.Dynamics.SEQUENTIAL,
            chance_mode=kinds.ChanceMode.EXPLICIT_STOCHASTIC,
            information=kinds.Information.IMPERFECT_INFORMATION,
            utility=kinds.Utility.ZERO_SUM if self.zero_sum else kinds.Utility.GENERAL_SUM,
            reward_model=kinds.RewardModel.TERMINAL,
            max_num_players=self.game.players,
            min_num_players=self.game.players,
            provides_information_state_string=True,
            provides_information_state_tensor=False,
            provides_observation_string=True,
            provides_observation_tensor=True,
        )

    def game_info(self) -> Any:
        rules, stacks = self.game._rules, self.stacks
        least, most = (0.0, 1.0) if rules.goal == "wins" else (-_UNBOUNDED, _UNBOUNDED)
        if rules.goal == "chips":
            has_house = any(place.house for place in rules.places)
            least, most = -max(stacks), _UNBOUNDED + sum(stacks) if has_house else sum(stacks) - min(stacks)
        return pyspiel.GameInfo(
            num_distinct_actions=max(1, self.actions.count),
            max_chance_outcomes=len(self.faces),
            num_players=self.game.players,
            min_utility=float(least),
            max_utility=float(most),
            utility_sum=0.0 if self.zero_sum else None,
            max_game_length=limits.STEPS,
        )


class _Game(pyspiel.Game):  # type: ignore[misc]
    shared: ClassVar[_Shared]

    def __init__(self, params: dict[str, Any] | None = None) -> None:
        super().__init__(self.shared.game_type(), self.shared.game_info(), params or {})

    def new_initial_state(self) -> _State:
        return _State(self)

    def make_py_observer(self, iig_obs_type: Any = None, params: dict[str, Any] | None = None) -> _Observer:
        if isinstance(iig_obs_type, dict):  # OpenSpiel passes just the parameters when it has no type.
            iig_obs_type, params = None, iig_obs_type
        kind = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        if params or not kind.public_info or kind.private_info != pyspiel.PrivateInfoType.SINGLE_PLAYER:
            raise SetupError("an observation here is all that one player sees, and takes no parameters")
        return _Observer(self.shared.observations, kind.perfect_recall)

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickle carries the rules, so that it opens in a process that has never loaded them."""
        return _load, (self.shared.game, self.shared.stacks, self.shared.actions.amounts)


def _load(game: Game, stacks: list[int], amounts: int) -> Any:
    return load(game, chips=stacks, amounts=amounts)


class _Progress:
    """A hand and the actions that led to it. OpenSpiel clones a state by a deep copy of its attributes,
    which copies the hand; and serializes it by pickling them, which keeps just the actions.
    """

    def __init__(self, shared: _Shared, hand: Hand, actions: tuple[int, ...] = ()) -> None:
        self.shared, self.hand, self.actions = shared, hand, actions

    def outcomes(self) -> list[tuple[int, float]]:
        stock = Counter(self.hand._stock())
        size = stock.total()
        return [
            (action, stock[face] / size) for action, face in enumerate(self.shared.faces) if face in stock
        ]

    def apply(self, action: int) -> None:
        hand, faces = self.hand, self.shared.faces
        if hand._waiting != "draw":
            hand.play(self.shared.actions.move(hand, action))
        elif action in range(len(faces)) and faces[action] in hand._stock():
            hand._draw(faces[action])
        else:
            raise IllegalMove(f"the chance outcome {action} is not a card in the stock")
        self.actions += (action,)

    def __deepcopy__(self, memo: object) -> _Progress:
        return _Progress(self.shared, self.hand.copy(), self.actions)

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (self.shared.name, self.actions)


def _restore(name: str, actions: Iterable[int]) -> _Progress:
    shared = _registered[name].shared
    progress = _Progress(shared, shared.first.copy())
    for action in actions:
        progress.apply(action)
    return progress


class _State(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: _Game) -> None:
        super().__init__(game)
        self._progress = _restore(game.shared.name, ())

    @property
    def hand(self) -> Hand:
        """A copy of the hand being played, with nothing hidden: for bots, logs and debugging."""
        return self._progress.hand.copy()

    def current_player(self) -> Any:
        hand = self._progress.hand
        if hand.over:
            return pyspiel.PlayerId.TERMINAL
        return pyspiel.PlayerId.CHANCE if hand.actor is None else hand.actor

    def is_terminal(self) -> bool:
        return self._progress.hand.over

    def returns(self) -> list[float]:
        hand = self._progress.hand
        return list(map(float, hand.payoffs)) if hand.over else [0.0] * self._progress.shared.game.players

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return self._progress.outcomes()

    def _legal_actions(self, player: int) -> list[int]:
        return self._progress.shared.actions.legal(self._progress.hand)

    def _apply_action(self, action: int) -> None:
        self._progress.apply(action)

    def _action_to_string(self, player: int, action: int) -> str:
        shared, hand = self._progress.shared, self._progress.hand
        if player == pyspiel.PlayerId.CHANCE:
            return f"deal {hand._reader.card(shared.faces[action])}"
        try:
            return shared.actions.move(hand, action)
        except IllegalMove:
            return shared.actions.name(action)

    def __str__(self) -> str:
        return events_text(self._progress.hand.events)


class _Observer:
    """With perfect recall there is only a string, since the rules put no useful bound on a hand's length."""

    def __init__(self, observations: Observations, perfect_recall: bool) -> None:
        self._observations = observations
        self.tensor = None if perfect_recall else np.zeros(observations.size, np.float32)
        self.dict = {} if self.tensor is None else observations.parts(self.tensor)

    def set_from(self, state: _State, player: int) -> None:
        if self.tensor is not None:
            self.tensor[:] = self._observations.vector(state._progress.hand, player)

    def string_from(self, state: _State, player: int) -> str:
        view = state._progress.hand.view(player)
        return table_text(view) + (f"\n\n{events_text(view.events)}" if self.tensor is None else "")
