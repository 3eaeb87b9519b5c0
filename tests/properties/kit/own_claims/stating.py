"""Stating one claim, and checking it alone."""

from splitindex import check_class, splitting_claim
from splitindex.logic import epsilon

BALL = {"radius": 4 * epsilon}


def result_of(space, claim):
    return check_class(space, [claim], only="c", raises=False)["c"]


def claim(*args, **options):
    return splitting_claim("c", *args, **options)
