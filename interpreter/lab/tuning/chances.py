"""The settings that were tried, to the chance that others meet every aim.

A Gaussian process learns each figure over the grid, as in Bayesian optimisation with unknown constraints
(Gelbart, Snoek and Adams, 2014).
"""

import warnings
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import ndtr
from sklearn.exceptions import ConvergenceWarning
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import ConstantKernel, Matern, WhiteKernel

from ...language.model.aims import Aim
from ..measuring.figures import Figure
from .grid import Axis, Grid, Setting
from .trials import Trial

Array = NDArray[np.float64]
_LUCK = 0.15
"""How far one learned bot is taken to lie from the average of many, as a share of how far settings differ."""
_MOST_FITTED = 100
"""The kernel is fitted to no more trials than this, since the work grows with their cube."""
_MOST_PREDICTED = 2000
"""At one time, which bounds the memory."""
_TINY = 1e-9


def chances(grid: Grid, trials: Sequence[Trial], untried: Sequence[Setting] = ()) -> Array:
    """For each of the `untried`; or without any, for each trial, by its own figures."""
    found = np.ones(len(untried or trials))
    points, wanted = _points(grid, [trial.setting for trial in trials]), _points(grid, untried)
    for name, aim in grid.game.rules.aims.items():
        figures = [
            trial.outcomes[name].figure if trial.outcomes else Figure("", False, None) for trial in trials
        ]
        known = np.array([bool(figure.estimate) for figure in figures])
        if not known.any():
            return found * 0
        means, errors, ends = _scaled(aim, [figure for figure in figures if figure.estimate])
        luck = _LUCK * means.std() * any(trial.learned for trial in trials)
        errors = np.hypot(errors, luck * np.array([not trial.confirmed for trial in trials])[known])
        if not untried:
            found[known] *= _within(means, errors, ends, luck)
            found *= known
            continue
        found *= _within(*_predicted(points[known], means, errors, wanted), ends, luck)
        if not known.all():  # What lies near a setting that failed is likely to fail too.
            found *= _within(
                *_predicted(points, known * 1.0, known * 0.0, wanted), np.array([0.5, np.inf]), 0
            )
    return found


def _within(means: Array, errors: Array, ends: Array, margin: float) -> Array:
    """A figure must be some way inside its range, to be confirmed as such."""
    margin, errors = min(margin, (ends[1] - ends[0]) / 4) - 10 * _TINY, errors + _TINY
    return np.asarray(ndtr((ends[1] - margin - means) / errors) - ndtr((ends[0] + margin - means) / errors))


def _scaled(aim: Aim, figures: list[Figure]) -> tuple[Array, Array, Array]:
    """Means, standard errors and the aim's ends. A share is stretched where it flattens, near 0 and 1."""

    def scale(values: ArrayLike) -> Array:
        plain = np.array(values, float)
        return np.arcsin(np.sqrt(plain.clip(0, 1))) if figures[0].kind == "share" else plain

    intervals = scale(
        [(each.estimate and each.estimate.interval) or (each.mean, each.mean) for each in figures]
    )
    ends = np.array([aim.low, aim.high])
    is_open = np.isinf(ends) | ((ends == (0, 1)) & (figures[0].kind == "share"))
    ends = np.where(is_open, (-np.inf, np.inf), scale(ends))
    return scale([each.mean for each in figures]), np.ptp(intervals, axis=1) / 4, ends


def _predicted(points: Array, means: Array, errors: Array, wanted: Array) -> tuple[Array, Array]:
    middle, spread = means.mean(), means.std() or abs(means.mean()) or 1
    smooth = ConstantKernel(1, (0.1, 100)) * Matern(np.ones(points.shape[1]), (0.1, 30), nu=2.5)
    kernel = smooth + WhiteKernel(1e-3, (1e-6, 1))
    for step, optimizer in (1 + (len(points) - 1) // _MOST_FITTED, "fmin_l_bfgs_b"), (1, None):
        model = GaussianProcessRegressor(kernel, alpha=(errors[::step] / spread) ** 2, optimizer=optimizer)
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            kernel = model.fit(points[::step], (means[::step] - middle) / spread).kernel_
    parts = np.array_split(wanted, 1 + len(wanted) // _MOST_PREDICTED)
    mean, error = np.hstack([model.predict(part, return_std=True) for part in parts])
    return middle + mean * spread, error * spread


def _points(grid: Grid, settings: Sequence[Setting]) -> Array:
    places = np.array(settings, int).reshape(-1, len(grid.axes))
    return np.hstack([_coordinates(axis)[places[:, i]] for i, axis in enumerate(grid.axes)])


def _coordinates(axis: Axis) -> Array:
    """A row for each value. Amounts tell by their ratios, and each word is as far from every other."""
    if not axis.numbers:
        return np.eye(len(axis.values))
    numbers = np.array(axis.numbers)[:, None]
    numbers = np.log(numbers + np.ptp(numbers) / len(numbers) + _TINY) if numbers.min() >= 0 else numbers
    return np.asarray((numbers - numbers.min()) / (np.ptp(numbers) or 1))
