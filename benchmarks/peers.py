"""Hands a second in random play, beside other engines."""

import random
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

import pokerkit
import pyspiel
from timing import Bench, Measure, Row, print_table

import cardrules

LIKE_OPENSPIEL = {"stick_the_dealer": True, "may_discard_upcard": False}
SPADES_LIKE_OPENSPIEL = {"nil_tricks_count": True, "spades_can_break": False}
DOU_DIZHU = {
    "four_with_two": False,
    "wings_may_match": True,
    "chains_start_anywhere": False,
    "rocket_is_highest": False,
}
DEUCES = "extends: limit_holdem\nuse: [wild_cards]\nvalues: {is_wild(card): card.rank == 2}"
LIMIT_HOLDEM = (
    "universal_poker(betting=limit,numPlayers=2,numRounds=4,blind=2 1,raiseSize=2 2 4 4,firstPlayer=2 1 1 1,"
    "maxRaises=3 4 4 4,numSuits=4,numRanks=13,numHoleCards=2,numBoardCards=0 3 1 1)"
)


def ours(game: cardrules.Game, hands: int, workers: int = 1, **settings: object) -> Measure:
    def rate() -> float:
        result = cardrules.simulate(game, hands=hands, bots="random", workers=workers, seed=1, **settings)
        return result["hands"] / result["seconds"]

    return rate


def openspiel(name: str, rollouts: int) -> Measure:
    """Its fastest loop, in C++: rollouts from the first decision, which leaves out the deal."""
    game, chance = pyspiel.load_game(name), random.Random(0)

    def rate() -> float:
        seconds, deals = 0.0, 20
        for seed in range(deals):
            state = game.new_initial_state()
            while state.is_chance_node():
                state.apply_action(chance.choice(state.legal_actions()))
            start = time.perf_counter()
            _roll_out(game, state, rollouts // deals, seed)
            seconds += time.perf_counter() - start
        return rollouts / seconds

    return rate


def _roll_out(game: pyspiel.Game, state: pyspiel.State, times: int, seed: int) -> None:
    """Its search refuses a game with rewards on the way, as Hanabi has. There its bots play each hand."""
    if game.get_type().reward_model == pyspiel.GameType.RewardModel.TERMINAL:
        evaluator = pyspiel.RandomRolloutEvaluator(times, seed)
        pyspiel.MCTSBot(game, evaluator, 2.0, 1, 100, False, seed, False).mcts_search(state)
    else:
        bots = [pyspiel.make_uniform_random_bot(player, seed) for player in range(game.num_players())]
        for each in range(times):
            pyspiel.evaluate_bots(state.clone(), bots, each)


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


def plain_c(source: Path, folder: Path, hands: int) -> Measure:
    subprocess.run(["gcc", "-O3", "-march=native", "-o", folder / "peer", source], check=True)
    command = [folder / "peer", "4", str(hands), "0", "33"]

    def rate() -> float:
        start = time.perf_counter()  # By the same clock as ours, so that a busy machine slows both.
        subprocess.check_output(command)
        return hands / (time.perf_counter() - start)

    return rate


def rates(bench: Bench) -> Iterator[Row]:
    load, sized, rat = cardrules.load, bench.sized, cardrules.load("black_rat")
    hearts = load("hearts", options={"passing": False})
    for what, game, hands, theirs in (
        ("Leduc", load("leduc_poker"), sized(3_000_000), "leduc_poker"),
        ("limit hold'em, two players", load("limit_holdem", 2), sized(2_000_000), LIMIT_HOLDEM),
        ("Hearts, no passing", hearts, sized(200_000), "hearts(pass_cards=false)"),
        ("Euchre", load("euchre", options=LIKE_OPENSPIEL), sized(500_000), "euchre"),
        ("Hanabi, two players", load("hanabi", 2), sized(200_000), "hanabi"),
        ("Spades", load("spades", options=SPADES_LIKE_OPENSPIEL), sized(200_000), "spades"),
        ("Bridge", load("bridge"), sized(200_000), "bridge(use_double_dummy_result=false)"),
        ("gin rummy", load("gin_rummy"), sized(20_000), "gin_rummy"),
        ("Dou Dizhu", load("dou_dizhu", options=DOU_DIZHU), sized(100_000), "dou_dizhu"),
    ):
        rate = ours(game, hands, hands_per_table=1)
        yield bench.side_by_side(what, rate, "OpenSpiel", openspiel(theirs, hands // 5))
    rate = ours(load("limit_holdem"), sized(500_000), hands_per_table=1)
    yield bench.side_by_side("limit hold'em, six players", rate, "PokerKit", pokerkit_limit)
    (deuces := bench.folder / "deuces.yaml").write_text(DEUCES)
    wild = ours(load(deuces), sized(500_000), hands_per_table=1)
    yield bench.side_by_side("limit hold'em, six players, deuces wild", wild, "no wild cards", rate)
    hands = sized(3_000_000)
    rate, of_100 = ours(rat, hands, hands_per_table=1), ours(rat, hands)
    if bench.c_source:
        yield bench.side_by_side("Black Rat", rate, "plain C", plain_c(bench.c_source, bench.folder, hands))
    yield bench.side_by_side("Black Rat", rate, "100 hands a table", of_100)
    yield bench.side_by_side(
        "Black Rat, two workers", ours(rat, 2 * hands, 2, hands_per_table=1), "one worker", rate
    )
    slow = ours(rat, sized(5000), hands_per_table=1, engine="python")
    yield bench.side_by_side("Black Rat", rate, "our Python engine", slow)


def run(bench: Bench) -> None:
    print_table(("game", "hands a second", "peer", "its hands a second", "ratio"), rates(bench))
