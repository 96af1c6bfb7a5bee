"""What a bot would do at a waiting question, where that is a probability for each move."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..engines.python import compile_python
from ..errors import SetupError
from ..program.bots.kinds import Bot, LearnedBot, RandomBot
from ..program.program import Program
from . import moves
from .moves import Move
from .reader import Reader

if TYPE_CHECKING:
    from ..program.bots.learned.agent import Agent

_MOST_MOVES = 1_000_000


def _forward(program: Program, memory: Sequence[int], bot: LearnedBot) -> "tuple[Agent, int, list[int]]":
    """The word that the bot draws, and a copy of the memory that holds its activations."""
    from ..program.bots.learned.agent import (  # It needs NumPy, which is slow to import.
        weights_of,
        with_agents,
    )

    both = with_agents(program, [bot.network])
    seated, (agent,) = both.program, both.agents
    forward = seated.derived("forward", lambda: compile_python(seated.build([agent.entry], ()))[agent.entry])
    copy = seated.memory_from(memory)
    return agent, forward(copy, weights_of([bot.network]), copy[program.layout.actor.base]), copy


def answer(program: Program, memory: list[int], bot: LearnedBot) -> None:
    """Leaves the bot's answer in `memory`, drawn just as in a simulation."""
    _, word, copy = _forward(program, memory, bot)
    memory[: program.state_size] = copy[: program.state_size]
    memory[program.layout.answer.base] = word


def weighed(reader: Reader, bot: LearnedBot) -> dict[Move, float]:
    """The moves that the bot considers. Asking changes nothing that follows."""
    agent, _, copy = _forward(reader.program, reader.memory, bot)
    return {moves.decode(reader, word, argument): share for word, argument, share in agent.odds(copy)}


def policy(reader: Reader, bot: Bot) -> dict[Move, float]:
    """Every legal move, in order. `random` picks a word first, and then its argument."""
    offers = moves.offers(reader)
    if not isinstance(bot, RandomBot | LearnedBot):
        raise SetupError(f"only random and learned bots have probabilities; ask '{bot}' with bot_move")
    if sum(offer.size for offer in offers) > _MOST_MOVES:
        raise SetupError(f"a policy cannot list more than {_MOST_MOVES:,} moves; ask with bot_move")
    if isinstance(bot, RandomBot):
        return {move: 1 / len(offers) / offer.size for offer in offers for move in offer.moves()}
    return {move: 0.0 for offer in offers for move in offer.moves()} | weighed(reader, bot)
