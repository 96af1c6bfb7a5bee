"""What is done to the weights between two rounds of training, as one pass of machine code."""

from collections.abc import Callable
from functools import cache

from .vectors import REAL, REALS, SHORTS, Kernel
from .weights import UNIT


@cache
def compiled_averaging() -> Callable[..., int]:
    """Gives each trainer the mean of their weights, and moves the averages toward that.

    It takes the addresses of the nets, of their quantised copies, and of the share of the way that each net
    is to go; and then how many rows a net has, how many nets there are, and how many of those are the
    trainers', which come first.
    """
    k = Kernel(6)
    nets, quantised, shares = map(k.memory, k.args, (REALS, SHORTS, REAL))
    rows, count, trainers = k.args[3:]
    with k.counting(0, rows) as row:
        mean = k.variable(REALS, 0.0)
        with k.counting(0, trainers) as net:
            mean[0] += nets[net * rows + row] / trainers
        with k.counting(0, count) as net:
            at = net * rows + row
            nets[at] = moved = nets[at] * (1 - shares[net]) + mean[0] * shares[net]
            quantised[at] = (moved * UNIT).shorts()
    k.give(0)
    return k.compile()
