"""Whether what `rules compare` calls real by default stays so, with another seed and 8 times the budget."""

from collections.abc import Iterator
from functools import reduce
from pathlib import Path
from typing import Any

from timing import Bench, Row, print_table

COMPARISONS: list[tuple[str | Path, str]] = [
    ("black_rat", "unwon_pot=rollover,merge"),
    ("black_rat", "small_ante=1,3"),
    ("bruise_rat", "players=4,3"),
    ("kuhn_poker", "bet_size=1,2"),
    ("kuhn_poker", "bet_size=1,3"),
    ("kuhn_poker", "ante=1,2"),
    ("kuhn_poker", "max_raises=0,1"),
    ("leduc_poker", "second_bet=4,8"),
    (Path(__file__).with_name("liars_dice.yaml"), "sides=3,4"),
    (Path(__file__).with_name("liars_dice.yaml"), "sides=3,2"),
]
LONGER = 8


def difference(result: dict[str, Any], figure: str) -> dict[str, Any]:
    def at(tree: Any, key: str) -> Any:
        return tree[int(key)] if isinstance(tree, list) else tree[key]

    return dict(reduce(at, figure.split("."), result["differences"][0]))


def rows(bench: Bench) -> Iterator[Row]:
    """A finding is reversed if the longer run has the other sign, however slightly."""
    for rules, vary in COMPARISONS[:: 5 if bench.quick else 1]:
        asked = "compare", rules, "--vary", vary
        usual = bench.study(*asked, cached=True).data
        budget = LONGER * usual["variants"][0]["learning"]["decisions"]
        longer = bench.study(
            *asked, "--seed", "2", "--decisions", str(budget), "--hands", "300000", cached=True
        ).data
        real = {finding["figure"]: finding["difference"]["mean"] for finding in usual["findings"]}
        shares = {figure: difference(longer, figure)["mean"] / mean for figure, mean in real.items()}
        reversed_ = ", ".join(figure for figure, share in shares.items() if share <= 0) or "none"
        sizes = f"{min(shares.values()):.2f} to {max(shares.values()):.2f}" if shares else ""
        title = f"{Path(rules).stem}, `{vary}`"
        yield title, str(len(real)), str(len(usual["unsettled"])), reversed_, sizes


def run(bench: Bench) -> None:
    print_table(("comparison", "real", "unsettled", "reversed", "later size over earlier"), rows(bench))
