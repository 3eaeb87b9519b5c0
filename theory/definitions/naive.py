"""The naive strategy of section 4: go through a sample, and ask only for labels that are in doubt.

It is described by the target's labels of all earlier draws. The first clause of `naive-strategy`
shows that the labels it asked for imply the others, so that it reads the target nowhere else.
"""

from splitindex.theory.definitions.draws import draw, omega, sample
from splitindex.theory.definitions.splitting import *
from splitindex.theory.language import *

asks = define(
    "Asks",
    [H, target, sample, t],
    exists(g, version_space(H, target, t, sample)(g) & differ(g, target, sample(t))),
    "the naive strategy asks for the label of point t of z: a member of H agrees with the target "
    "on the points before it, and not on this one",
)
naive_labels = define(
    "NaiveLabels",
    [H, target, sample, m],
    count(t, m, asks(H, target, sample, t)),
    "how many of the first m points of z the naive strategy asks about",
)

_LABELS, _limit = naive_labels(H, target, draw(omega), m), variable("b", REAL)
naive_over = define(
    "ChanceNaiveOver",
    [H, target, m, _limit],
    probability(omega, _limit < _LABELS),
    "the chance that it asks for over b labels among m draws",
)
naive_under = define(
    "ChanceNaiveUnder",
    [H, target, m, _limit],
    probability(omega, _limit > _LABELS),
    "the chance that it asks for under b labels among m draws",
)
chance_asked = define(
    "ChanceAsked",
    [H, target, t],
    probability(omega, asks(H, target, draw(omega), t - 1)),
    "the chance that it asks for the label of draw t, counted from 1",
)
