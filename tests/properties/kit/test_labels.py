"""Signs, scores and other values that are no labels are refused, and never read as all true."""

import numpy as np
import pytest

from splitindex import Edges, InputError, discretise, learn
from tests.properties.kit.classes import Full

NOT_LABELS = {
    "signs": lambda labels: np.where(labels, 1, -1),
    "scores": lambda labels: labels + 0.25,
    "words": lambda labels: np.where(labels, "yes", "no"),
    "gaps": lambda labels: np.where(labels, 1, np.nan),
}
USES = {
    "learn": lambda space: learn(space, "cal", "1/8"),
    "edges": lambda space: Edges(space, [([0.2], [0.6])]).splitting_mass("1/2"),
    "discretise": lambda space: discretise(space, 8, 8),
    "predict": lambda space: space.predict([[0.5]], np.array([0.2, 0.8])),
}


@pytest.mark.parametrize("use", USES)
@pytest.mark.parametrize("form", NOT_LABELS)
def test_label_is_checked(form, use):
    class Odd(Full):
        def label(self, hypothesis, points):
            return NOT_LABELS[form](super().label(hypothesis, points))

    with pytest.raises(InputError, match="a label must be False or True"):
        USES[use](Odd())


@pytest.mark.parametrize("form", NOT_LABELS)
def test_a_classs_own_predict_is_checked_even_in_a_mixin(form):
    class Fast:
        def predict(self, hypotheses, points):
            return NOT_LABELS[form](points >= np.array(hypotheses))

    class Odd(Fast, Full):
        pass

    with pytest.raises(InputError, match="a label must be False or True"):
        USES["edges"](Odd())


@pytest.mark.parametrize("kind", [int, float, np.uint8])
def test_zeros_and_ones_of_any_type_are_labels(kind):
    class Numeric(Full):
        def predict(self, hypotheses, points):
            return (points >= np.array(hypotheses)).astype(kind)

    assert USES["edges"](Numeric()) == USES["edges"](Full()) == pytest.approx(0.4)
