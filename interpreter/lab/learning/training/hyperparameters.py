"""The hyperparameters, which are the same for every game but for how many sides adapt to each other.

update.py has the loss in which the costs stand. They are in units of a hand's typical reward, and the two
KL costs are for a whole hand: they are divided among a player's decisions in it.
"""

from ....frozen import Frozen


class Hyperparameters(Frozen):
    exploring_hands: float
    """The share of hands in which one seat explores, and it alone learns."""
    reference_kl_cost: float
    """Holds the policy near the reference policy, once the weights are being averaged."""
    scripted_share: float
    """The share of tables at which the learner sits among one of the file's strategies."""
    trim: int
    """The `Network.trim` of the bot that is saved. Training itself trims nothing."""

    exploring_moves: float = 2.0
    """How many moves an exploring seat makes at random in a hand, on average."""
    most_epsilon: float = 0.75
    uniform_kl_cost: float = 0.02
    learning_rate: tuple[float, float] = (0.002, 0.0004)
    """The first and the last of an exponential decay."""
    teams_later_rate: tuple[float, float] = (0.0006, 0.0002)
    """The same, where one team goes on from a checkpoint. A large step there can break what its players have
    agreed on, and a team that always fails has nothing to learn from."""
    imitation_cost: float = 0.5
    imitation_share: float = 0.3
    """The share of the budget over which the imitation cost fades to nothing."""
    gae_lambda: tuple[float, float] = (0.6, 0.94)
    """Bounds on lambda, which is set so that an advantage reaches over one hand."""
    discount: float = 0.9
    """Gamma, from one hand to the next. Nothing is discounted within a hand."""
    game_reward: float = 4.0
    small_gradient: float = 0.0
    """A gradient under so many times the usual size is only sometimes worked out. That saves a sixth of the
    time; but in a small game for two sides, it was measured to leave the bot more exploitable."""
    batch: int = 256
    """The most decisions to an update."""
    local_updates: tuple[int, int] = (32, 128)
    """Bounds on how many updates the trainers make before they average their weights."""
    reference_lag: float = 0.01
    """The time constant of the moving average that is the reference policy, as a share of the budget."""
    averaged_share: float = 0.7
    """The last share of the budget, over which the weights are averaged into the bot."""


def hyperparameters_for(sides: int, small: bool) -> Hyperparameters:
    """With one side, nobody answers what the bot does, and it does best to be sure of its moves.

    In a small game for two sides an equilibrium is within reach. Scripted opponents would only draw the bot
    away from it, and rare lines of play must be known well, since an opponent can steer into them. In any
    other game, self-play can settle into habits that only its own kind would put up with.
    """
    if sides == 1:
        return Hyperparameters(exploring_hands=0.5, reference_kl_cost=0.0, scripted_share=0.0, trim=999)
    if sides == 2 and small:
        return Hyperparameters(exploring_hands=1.0, reference_kl_cost=0.6, scripted_share=0.0, trim=20)
    return Hyperparameters(
        exploring_hands=0.25, reference_kl_cost=0.6, scripted_share=0.2, trim=20, small_gradient=1.5
    )
