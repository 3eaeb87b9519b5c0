"""No learner that `learn` accepts on a built-in class is left to its unit tests alone."""

import numpy as np

from splitindex import Sphere, Table
from splitindex.impl.learners import catalogue
from splitindex.inputs.classes import CLASSES
from splitindex.properties.engine.property import Profile
from splitindex.properties.ledger import PROPERTIES

ABOUT_LEARNERS = "binary-search", "circle-upper", "lifted-upper", "intervals-warm-up"
ABOUT_LEARNERS += "figure-3-default", "naive-strategy"


def test_a_property_runs_each_learner_on_each_class_through_learn(monkeypatch):
    find_learner, run = catalogue.find_learner, set()

    def recording(space, name):
        run.add((name, type(space)))
        return find_learner(space, name)

    monkeypatch.setattr(catalogue, "find_learner", recording)
    for claim_id in ABOUT_LEARNERS:
        for prop in PROPERTIES[claim_id]:
            for instance in prop.instances(Profile.QUICK) if callable(prop.instances) else ():
                prop.bind(instance, np.random.default_rng(0))
    spaces = [*(make() for make in CLASSES.values()), Sphere(2), Table([[0]])]
    pairs = {(name, type(space)) for space in spaces for name in catalogue.learners_for(space)}
    assert not pairs - run
