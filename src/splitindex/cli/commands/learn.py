"""`splitindex learn`: one run of one learner."""

from typing import Annotated

import typer

from splitindex.cli.options import (
    LEARNER_NAMES,
    TARGET_FORMS,
    ClassName,
    Confirm,
    Delta,
    Dimension,
    LabelsFile,
    TraceMass,
)
from splitindex.cli.terminal import JsonFlag, note, progress
from splitindex.text import to_json


def learn(
    class_name: ClassName,
    learner: Annotated[str, typer.Option(metavar="NAME", help=LEARNER_NAMES)],
    epsilon: Annotated[str, typer.Option(metavar="E", help="The allowed error, such as 1/100.")],
    delta: Delta = "1/20",
    target: Annotated[str | None, typer.Option(metavar="H", help=TARGET_FORMS)] = None,
    labels: LabelsFile = None,
    seed: Annotated[int, typer.Option(metavar="N", help="One seed gives one run.")] = 0,
    dimension: Dimension = None,
    trace_mass: TraceMass = None,
    rho: Annotated[
        str | None,
        typer.Option(metavar="R", help="With --tau: Theorem 4's constants for splitting."),
    ] = None,
    tau: Annotated[str | None, typer.Option(metavar="T", help="See --rho.")] = None,
    sampled: Annotated[
        bool, typer.Option("--sampled", help="For splitting on large covers: sample the edges.")
    ] = False,
    confirm: Confirm = None,
    trace: Annotated[bool, typer.Option("--trace", help="List the queries.")] = False,
    json: JsonFlag = False,
) -> None:
    """Run one learner, and give its labels, its draws and its true error."""
    from splitindex.cli.output.learn import as_object, as_text
    from splitindex.impl.base.exact import exact
    from splitindex.impl.learners import catalogue
    from splitindex.impl.sampling.discretisation import caveat
    from splitindex.inputs.classes import load_class
    from splitindex.inputs.user_files import running_user_code

    space = load_class(class_name, dimension=dimension, trace_mass=trace_mass)
    note(caveat(space))
    with progress("learning"), running_user_code():
        run = catalogue.learn(
            space,
            learner,
            epsilon,
            delta,
            target=target,
            labels=labels,
            confirm=confirm,
            seed=seed,
            rho=rho,
            tau=tau,
            sampled=sampled,
        )
        summary = as_object(space, run, exact(epsilon), trace=trace)
    print(to_json(summary | caveat(space)) if json else as_text(summary))
