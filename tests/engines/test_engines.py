"""Both engines give the same value, or the same error, for seeded random expressions."""

import math
import random
from collections import Counter
from fractions import Fraction

import pytest
from simulating import figures

import cardrules
from cardrules.engines import Failed, Optimisation, native
from cardrules.engines.choice import engine_named
from cardrules.lab.running import batches
from cardrules.language.checking import query
from cardrules.reading.nodes import Scalar
from cardrules.table.game import behind

GAME = """
use: [poker_hands]
players: 3
deck: {extras: {joker: 2}}
zones: {pile: {}, hand: {per: player}}
state: {a: 0, b: 0, c: 0, who: {type: player}}
values:
  points(card): {A: 1 or 11, joker: 0 to 4, other: card.rank}
  total(cards): sum(points(card) for card in cards)
phases:
  deal: |
    deal 5 to pile
    for p in players: deal hand_number mod 4 to p.hand
    who = dealer when hand_number mod 3 > 0
"""
SHAPES = {
    "N": [
        *["(N + N)", "(N - N)", "(N * N)", "(N mod N)", "round_down(N / N)", "round_up(N * 0.37)", "(N ^ N)"],
        *[
            "min(N, N)",
            "max(N, N)",
            "abs(N)",
            "(N if F else N)",
            "count(C)",
            "highest(total(C))",
            "count(C.rank)",
        ],
        *["sum(card.rank + N for card in C)", "lowest(t in total(C) where t > N)", "place(N, [3 1 2])"],
        *[
            "count(highest(C.rank, N))",
            "count(runs(C.rank, 2, A))",
            "count(shared(C.suit, 2))",
            "(top(C).rank + 0)",
        ],
    ],
    "F": [
        "(N < N)",
        "(N == N)",
        "(F and F)",
        "(F or F)",
        "(not F)",
        "(total(C) can be N)",
        "(poker(C) > poker(C))",
    ],
    "C": [
        "(C + C)",
        "(C - C)",
        "(card in C where card.rank > N)",
        "(card in C with lowest card.suit)",
        "P.hand",
    ],
    "P": [
        "left_of(P, N)",
        "next_after(P, p in players where F)",
        "first(p in players with highest count(p.hand))",
    ],
}
LEAVES = {
    "N": ["a", "b", "c", "1", "3", "-2"],
    "F": ["(a > 0)"],
    "C": ["pile", "dealer.hand"],
    "P": ["dealer", "who"],
}
EDGES = [0, 1, -1, 2, 7, -13, 64, 2**31, 2**62, 2**63 - 1, -(2**63)]


def expression(chance, shape, depth, shapes=SHAPES):
    if not depth or chance.random() < 0.15:
        return chance.choice(LEAVES[shape])
    parts = chance.choice(shapes[shape])
    return "".join(expression(chance, part, depth - 1, shapes) if part in shapes else part for part in parts)


def outcomes(game, texts, engine_name, memories, level=Optimisation.BASIC):
    program, engine = behind(game).program, engine_named(engine_name, level)
    answer, terms = (
        program.layout.answer,
        [query(behind(game).rules, Scalar.alone("test", text)) for text in texts],
    )
    entries = []
    for term in terms:
        program, entry = program.with_routine(lambda cx, term=term: cx.b.set(answer[0], cx.value(term)))
        entries.append(entry)
    routines = engine.compile(program.build(entries, ()))
    for entry in entries:
        for start in memories:
            memory = engine.memory(program.memory_from(start))
            try:
                routines[entry](memory, None)
                yield int(memory[answer.base])
            except Failed:
                site = program.sites[memory[0]]
                yield site.code, site.span.start


@pytest.fixture
def setting(write):
    game, chance = cardrules.load(write(GAME)), random.Random(0)
    table, memories = game.new_table(0), []
    cells = [cells.base for place, cells in behind(game).program.layout.places.items() if place.name in "abc"]
    for _ in range(24):
        memories.append(behind(table.deal()).memory)
        for cell in cells:
            memories[-1][cell] = chance.choice(EDGES) if chance.random() < 0.4 else chance.randint(-9, 20)
    return game, memories, cells


@pytest.mark.parametrize("level", Optimisation, ids=lambda level: level.name)
def test_the_engines_agree_on_random_expressions(setting, level):
    (game, memories, _), chance = setting, random.Random(1)
    texts = [expression(chance, chance.choice("NNNF"), 4) for _ in range(100)]
    python, native = (list(outcomes(game, texts, name, memories, level)) for name in ("python", "native"))
    assert python == native
    kinds = Counter(outcome[0] if isinstance(outcome, tuple) else "value" for outcome in python)
    assert {"overflow", "divide-by-zero", "nobody"} < set(kinds)
    assert kinds["value"] > len(python) / 2


def test_arithmetic_is_exact_or_an_error(setting):
    (game, memories, cells), chance = setting, random.Random(2)
    shapes = {"N": [s for s in SHAPES["N"][:10] if "^" not in s]}
    texts = [expression(chance, "N", 3, shapes) for _ in range(60)]
    results = outcomes(game, texts, "native", memories)
    for text in texts:
        exact = text.replace("mod", "%").replace("/", "* one /").replace("0.37", "one * 37 / 100")
        for memory in memories:
            names = {name: memory[cell] for name, cell in zip("abc", cells, strict=True)}
            if not isinstance(result := next(results), tuple):
                names |= {"one": Fraction(1), "round_down": math.floor, "round_up": math.ceil}
                assert result == eval(exact, names), text


def test_a_long_run_is_optimised_further_and_plays_the_same(monkeypatch):
    def played():
        return figures(cardrules.simulate("leduc_poker", 3000, bots="steady,random", seed=1))

    levels, code = [], native.MachineCode
    monkeypatch.setattr(native, "MachineCode", lambda *given: levels.append(given[-1]) or code(*given))
    usual = played()
    monkeypatch.setattr(batches, "HANDS", 3000)
    assert played() == usual and levels == [Optimisation.BASIC, Optimisation.FULL]
