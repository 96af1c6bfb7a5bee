"""Long routines are cut into pieces for LLVM, and must play as they did."""

import pytest
from simulating import figures

import cardrules
from cardrules.engines import pieces


@pytest.mark.parametrize(("name", "bots"), [("crazy_eights", "thrifty"), ("kuhn_poker", "search:3,random")])
def test_a_game_cut_into_tiny_pieces_plays_the_same(name, bots, monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr(pieces, "_LONG", 25)
    monkeypatch.setattr(pieces, "_PIECE", 12)
    cut, whole = (
        cardrules.simulate(name, 40, bots=bots, seed=1, workers=1, engine=engine)
        for engine in ("native", "python")
    )
    assert figures(cut) == figures(whole)
