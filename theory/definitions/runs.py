"""What the properties report of a Python learner's run. No statement uses these names."""

from splitindex.theory.definitions.splitting import *
from splitindex.theory.language import *

labels, draws, mistakes = (variable(name, INT) for name in ("Labels", "Draws", "Mistakes"))
run_error = variable("Error", REAL)
error_over = variable("ChanceErrorOver", REAL, REAL)

same_run_from_answers = variable("SameRunFromAnswers", BOOL)
labels_given, points_drawn = variable("LabelsGiven", INT), variable("PointsDrawn", INT)

RANGE = epsilon > 0, epsilon < 1, delta > 0, delta < 1
HONEST = {
    "the target shows only through the answers": same_run_from_answers,
    "every label given is counted": equal(labels, labels_given),
    "every point drawn is counted": equal(draws, points_drawn),
}
