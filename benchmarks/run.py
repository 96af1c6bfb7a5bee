"""Measures cardrules beside its peers in one run, and prints the tables of docs/speed.md.

Needs the development dependencies. Rates are for random play on one core; each pair is timed in
alternating rounds and the best round of each is kept, so that a busy machine slows both alike.
"""

import argparse
import json
import os
import platform
import random
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from importlib.metadata import version
from pathlib import Path

import pokerkit
import pyspiel

import cardrules
from cardrules.reading.bundle import bundled

ROUNDS = 5
LIMIT_HOLDEM = (
    "universal_poker(betting=limit,numPlayers=2,numRounds=4,blind=2 1,raiseSize=2 2 4 4,firstPlayer=2 1 1 1,"
    "maxRaises=3 4 4 4,numSuits=4,numRanks=13,numHoleCards=2,numBoardCards=0 3 1 1)"
)
# A child's peak memory starts from its parent's, so commands are started from a small process.
MEASURE = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""
Rate = Callable[[], float]
Row = tuple[str, ...]


def ours(game: cardrules.Game, hands: int, workers: int = 1, **settings: object) -> Rate:
    def rate() -> float:
        result = cardrules.simulate(game, hands=hands, bots="random", workers=workers, seed=1, **settings)
        return result["hands"] / result["seconds"]

    return rate


def openspiel(name: str, rollouts: int) -> Rate:
    """Its fastest loop, in C++: rollouts from the first decision, which leaves out the deal."""
    game, chance = pyspiel.load_game(name), random.Random(0)

    def rate() -> float:
        seconds, deals = 0.0, 20
        for seed in range(deals):
            state = game.new_initial_state()
            while state.is_chance_node():
                state.apply_action(chance.choice(state.legal_actions()))
            evaluator = pyspiel.RandomRolloutEvaluator(rollouts // deals, seed)
            bot = pyspiel.MCTSBot(game, evaluator, 2.0, 1, 100, False, seed, False)
            start = time.perf_counter()
            bot.mcts_search(state)
            seconds += time.perf_counter() - start
        return rollouts / seconds

    return rate


def pokerkit_limit(hands: int = 150) -> float:
    chance, start = random.Random(0), time.perf_counter()
    for _ in range(hands):
        state = pokerkit.FixedLimitTexasHoldem.create_state(
            tuple(pokerkit.Automation), True, 0, (1, 2), 2, 4, 1000, 6
        )
        while state.status:
            moves = [state.check_or_call, *([state.fold] if state.checking_or_calling_amount else [])]
            chance.choice(moves + [state.complete_bet_or_raise_to] * state.can_complete_bet_or_raise_to())()
    return hands / (time.perf_counter() - start)


def plain_c(source: Path, folder: Path, hands: int = 3_000_000) -> Rate:
    subprocess.run(["gcc", "-O3", "-march=native", "-o", folder / "peer", source], check=True)
    command = [folder / "peer", "4", str(hands), "0", "33"]
    return lambda: hands / json.loads(subprocess.check_output(command))["seconds"]


def side_by_side(what: str, first: Rate, peer: str, second: Rate) -> Row:
    a, b = map(max, zip(*((first(), second()) for _ in range(ROUNDS)), strict=True))
    return what, f"{float(f'{a:.3g}'):,.0f}", peer, f"{float(f'{b:.3g}'):,.0f}", f"{float(f'{a / b:.3g}'):,g}"


def rates(c_source: Path | None, folder: Path) -> Iterator[Row]:
    load, rat = cardrules.load, cardrules.load("black_rat")
    for what, game, hands, theirs in (
        ("Leduc", load("leduc_poker"), 3_000_000, "leduc_poker"),
        ("limit hold'em, two players", load("limit_holdem", 2), 2_000_000, LIMIT_HOLDEM),
        (
            "Hearts, no passing",
            load("hearts", options={"passing": False}),
            200_000,
            "hearts(pass_cards=false)",
        ),
    ):
        yield side_by_side(what, ours(game, hands), "OpenSpiel", openspiel(theirs, hands // 5))
    yield side_by_side(
        "limit hold'em, six players", ours(load("limit_holdem"), 500_000), "PokerKit", pokerkit_limit
    )
    if c_source:
        peer = plain_c(c_source, folder)
        yield side_by_side("Black Rat", ours(rat, 2_000_000), "plain C", peer)
        yield side_by_side(
            "Black Rat, a table a hand", ours(rat, 2_000_000, hands_per_table=1), "plain C", peer
        )
    yield side_by_side("Black Rat, two workers", ours(rat, 8_000_000, 2), "one worker", ours(rat, 4_000_000))
    yield side_by_side(
        "Black Rat", ours(rat, 2_000_000), "our Python engine", ours(rat, 5000, engine="python")
    )


def measure(*command: str | Path) -> tuple[float, float]:
    """The least seconds, and the megabytes, of three runs from start to exit."""
    runs = (subprocess.check_output([sys.executable, "-c", MEASURE, *command]).split() for _ in range(3))
    seconds, memory = min((float(seconds), int(memory)) for seconds, memory in runs)
    return seconds, memory / (2**20 if sys.platform == "darwin" else 2**10)


def enlarged(times: int, folder: Path) -> Path:
    """Black Rat, with steps that bring it to so many times the size of the largest bundled game."""
    size = times * max(path.stat().st_size for path in bundled("").values())
    step = (
        "  bonus_for_a_long_hand_number_{0}(player): |\n"
        "    # A house rule that pays one chip from the rat pot for a hand of just this many cards.\n"
        "    if count(player.hand) == {0} and rat_pot > large_ante:\n"
        "      pay 1 from rat_pot to player\n"
    )
    call = "      bonus_for_a_long_hand_number_{0}(player)\n"
    numbers = range(size // len((step + call).format(100)))
    path = folder / f"times_{times}.yaml"
    steps, calls = ("".join(map(text.format, numbers)) for text in (step, call))
    path.write_text(
        f"extends: black_rat\nsteps:\n{steps}phases:\n  bonus: |\n    for player in active:\n{calls}"
    )
    return path


def commands(folder: Path) -> Iterator[Row]:
    libraries = measure(sys.executable, "-c", "import click, jsonschema, lark, rich.console, yaml")

    def row(what: str, seconds: float, megabytes: float) -> Row:
        return (
            what,
            f"{seconds:.2f}",
            f"{seconds / libraries[0]:.1f}",
            f"{megabytes:.0f}",
            f"{megabytes / libraries[1]:.1f}",
        )

    def rules(*args: str | Path) -> tuple[float, float]:
        return measure(sys.executable, "-m", "cardrules", *args)

    yield row("Python, importing the libraries", *libraries)
    for line in (
        "run black_rat",
        "simulate black_rat",
        "simulate black_rat --hands 10000000",
        "compare black_rat --vary unwon_pot=rollover,merge --hands 1000000",
    ):
        yield row(f"`rules {line}`", *rules(*line.split()))
    slowest = max((rules("validate", path), name) for name, path in bundled("").items())
    yield row(f"`rules validate`, the slowest game ({slowest[1]})", *slowest[0])
    for times in (1, 10):
        path = enlarged(times, folder)
        yield row(
            f"`rules validate`, Black Rat and {path.stat().st_size // 1024} KB more", *rules("validate", path)
        )


def compiling() -> Iterator[Row]:
    for name in bundled(""):
        runs = [cardrules.simulate(name, hands=1_000_000, workers=1, seed=1) for _ in range(2)]
        rate = max(run["hands"] / run["seconds"] for run in runs)
        yield (
            name,
            runs[0]["bots"][0],
            f"{min(run['compile_seconds'] for run in runs):.2f}",
            f"{float(f'{rate:.2g}'):,.0f}",
        )


def print_table(heads: Row, rows: Iterator[Row]) -> None:
    print(f"\n| {' | '.join(heads)} |\n|{'---|' * len(heads)}")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--c", type=Path, metavar="FILE.c", help="Black Rat in C, to time too; see docs/speed.md"
    )
    c_source, cpu = parser.parse_args().c, Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", cpu.read_text()) if cpu.exists() else None
    processor = model[1] if model else platform.processor()
    print(f"{processor}, {os.cpu_count()} cores, Python {platform.python_version()}")
    print(", ".join(f"{name} {version(name)}" for name in ("llvmlite", "open_spiel", "pokerkit")))
    with tempfile.TemporaryDirectory() as name:
        print_table(
            ("game", "hands a second", "peer", "its hands a second", "ratio"), rates(c_source, Path(name))
        )
        print_table(("command", "seconds", "ratio", "MB", "ratio"), commands(Path(name)))
    print_table(("game", "default bot", "seconds to compile", "hands a second"), compiling())


if __name__ == "__main__":
    main()
