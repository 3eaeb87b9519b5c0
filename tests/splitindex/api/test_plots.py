"""The results that have a plot, and a sweep as a data frame."""

from fractions import Fraction

import pandas as pd
import pytest
from matplotlib.figure import Figure

from splitindex import InputError, Sweep, Table, Thresholds, index_by_epsilon
from tests.support.thresholds import OwnThresholds

NUMBERS = ["epsilon", "delta", "seed", "labels", "draws", "error", "bound"]
NUMBERS += ["confirming", "error_low", "error_high", "best_error", "fits"]


@pytest.mark.parametrize("frame_of", [pd.DataFrame, Sweep.to_frame])
@pytest.mark.parametrize("epsilons", [["1/8", "1e-9"], ["1e-9"]], ids=["some", "all refused"])
def test_a_data_frame_has_numeric_columns_and_the_records_stay_exact(frame_of, epsilons):
    sweep = Sweep(Thresholds(), epsilons, ["passive"], seeds=[0])
    frame = frame_of(sweep)
    assert list(frame.select_dtypes("number")) == NUMBERS
    assert list(frame.epsilon) == [float(Fraction(epsilon)) for epsilon in epsilons]
    assert list(frame.labels.isna()) == [run.outcome == "refused" for run in sweep]
    assert [run.epsilon for run in sweep] == [Fraction(epsilon) for epsilon in epsilons]


def test_a_sweep_plots_its_runs_without_making_them_again():
    sweep = Sweep(OwnThresholds(), ["1/4", "1/8"], ["cal"], seeds=[0])
    next(iter(sweep))  # a pass that stops early must not pass for the whole
    first, second = sweep
    sweep.space.label = None
    figure = sweep.plot()
    assert isinstance(figure, Figure)
    assert figure.axes[0].lines[0].get_xydata().tolist() == [[4, first.labels], [8, second.labels]]
    assert figure._repr_png_().startswith(b"\x89PNG")


def test_a_sweep_with_nothing_to_plot_says_why():
    with pytest.raises(InputError, match="every run was refused"):
        Sweep(Thresholds(), ["1e-9"], ["passive"], seeds=[0]).plot()


def test_the_index_is_a_list_of_steps_that_plots_them():
    steps = index_by_epsilon(Table([[0, 0], [0, 1], [1, 1]]), 0.25, ball=0, radius=1)
    half = Fraction(1, 2)
    assert steps == [(0, half, half, half), (half, 1, 1, 1)]
    (axes,) = steps.plot().axes
    heights, marks, _ = axes.patches[0].get_data()
    assert (list(heights), list(marks)) == ([0.5, 1], [0, 0.5, 1])
    assert axes.get_title() == "ball of radius 1, τ = 1/4, multiset reading"
