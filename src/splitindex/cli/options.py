"""The options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

TARGET_FORMS = (
    "W for thresholds; LOW,HIGH or empty for intervals; START,LENGTH for circle; DIRECTION,CAP, "
    "up or down for lifted; X,Y,... for sphere (an angle in the plane); a row's name for a table. "
    "Angles are in turns. By default the seed picks one."
)
LEARNER_NAMES = "passive, binary-search, circle, three-stage, warm-up, splitting, cal or gbs."
CLASS_FORMS = "thresholds, intervals, circle, lifted, sphere, FILE.py:NAME, or a table's path."

ClassName = Annotated[
    str,
    typer.Option("--class", metavar="CLASS", help=CLASS_FORMS),
]
ClassArgument = Annotated[str, typer.Argument(metavar="CLASS", help=CLASS_FORMS)]
Seed = Annotated[
    int, typer.Option(metavar="N", help="Seeds the search in a class that is no table.")
]
Delta = Annotated[str, typer.Option(metavar="D", help="The allowed chance of failure.")]
Dimension = Annotated[
    int | None, typer.Option(metavar="N", help="The sphere's dimension (3 if left out).")
]
TraceMass = Annotated[
    str | None,
    typer.Option(metavar="T", help="The mass of lifted's lower circle (1/10 if left out)."),
]
LabelsFile = Annotated[
    Path | None,
    typer.Option(
        metavar="FILE", help="The true label of each point of a table, in place of a target."
    ),
]
Confirm = Annotated[
    bool | None,
    typer.Option(
        "--confirm/--no-confirm",
        help="Check the result on fresh random labels. By default, if the class is only sampled.",
    ),
]
