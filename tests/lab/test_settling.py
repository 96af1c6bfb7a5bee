"""A finding of learned bots is real only if it has stopped moving."""

from types import SimpleNamespace

import pytest

from cardrules.lab.measuring.estimates import Estimate
from cardrules.lab.measuring.figures import Figure, Gain, Study
from cardrules.lab.measuring.settling import settled

PATH = "metrics", "showdown"


def figure(mean, error=0.002, is_tested=False):
    estimate = Estimate(mean, error, 1000, (mean - 2 * error, mean + 2 * error))
    return Figure("showdown", True, estimate, real=is_tested and estimate.is_real(1))


def study(before, after, gains=()):
    plan = SimpleNamespace(lineups=[SimpleNamespace(learns=True)] * 2, skill=False)
    figures, change = [{PATH: figure(before)}, {PATH: figure(after)}], figure(after - before, is_tested=True)
    return Study(SimpleNamespace(plan=plan), figures, {(0, 1): {PATH: change}}, gains=gains)


def verdict(course, gains=()):
    change = settled(study(*course[-1], gains), [study(*each) for each in course[:-1]]).differences[0, 1][
        PATH
    ]
    assert not (change.real and change.unsettled)
    return "real" if change.real else "unsettled" if change.unsettled else "nothing"


STEADY = [(0.40, 0.35), (0.39, 0.34), (0.40, 0.34), (0.41, 0.35)]


@pytest.mark.parametrize(
    ("course", "expected"),
    [
        (STEADY, "real"),
        ([(0.40, 0.401), (0.40, 0.399), (0.40, 0.40), (0.40, 0.401)], "nothing"),
        ([(0.50, 0.74), (0.55, 0.75), (0.70, 0.81), (0.72, 0.82)], "unsettled"),  # The last two agree.
        ([(0.57, 0.73), (0.69, 0.80), (0.82, 0.81), (0.82, 0.82)], "unsettled"),  # It has just vanished.
        ([(0.20, 0.25), (0.30, 0.35), (0.40, 0.45), (0.50, 0.55)], "unsettled"),  # One is merely ahead.
    ],
)
def test_a_change_is_held_against_earlier_checkpoints(course, expected):
    assert verdict(course) == expected


@pytest.mark.parametrize(
    ("rival", "gain", "expected"),
    [
        ("random", 1.0, "real"),
        ("random", 0.001, "unsettled"),
        ("steady", 0.001, "real"),
        ("steady", -0.01, "real"),  # That is slight, beside the luck of a hand.
        ("steady", -0.5, "unsettled"),
    ],
)
def test_nothing_is_settled_by_players_who_fall_short(rival, gain, expected):
    assert verdict(STEADY, (Gain(1, rival, figure(gain, is_tested=True), luck=10),)) == expected
