"""A class whose names and messages look like markup, with a false claim and a broken method."""

from splitindex import splitting_claim
from splitindex.logic import epsilon
from splitindex.theory.language.logic import Notation, define
from tests.support.thresholds import BareThresholds

MARKUP = '</pre><img class="intruder" src="picture"><script>window.ran = 1</script>{{ 7*7 }}'
LATEX = r"\text{{<b class=intruder>}} \href{{elsewhere}}{{{0}}} \class{{intruder}}{{1}}"


class Awkward(BareThresholds):
    def describe(self, hypothesis):
        return MARKUP + "W" * 200

    def parse(self, text):
        raise ValueError(MARKUP)

    claims = (
        splitting_claim(
            "too-good",
            rho="99/100",
            tau="99/100",
            given=[
                define(MARKUP, [], epsilon > 0),
                define(
                    Notation("Marked", MARKUP.replace("{", "{{").replace("}", "}}"), LATEX),
                    [epsilon],
                    epsilon > 0,
                )(epsilon),
            ],
        ),
    )
