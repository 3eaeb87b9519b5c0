"""The trusted base, read from the code that ran."""

from collections.abc import Callable, Iterable
from hashlib import sha256
from importlib.resources import files
from inspect import getdoc

from splitindex.theory.kernel import rules

RULES = (
    rules.assume,
    rules.discharge,
    rules.generalise,
    rules.specialise,
    rules.induction,
    rules.solve,
    rules.restate,
)
SOURCES = {
    "kernel/terms.py": "typed terms and substitution",
    "kernel/smt.py": "the translation to SMT-LIB, and the two solvers' verdict",
    "solvers.py": "the process that runs the solvers",
    "kernel/rules.py": "the rules and the axioms",
    "language/logic.py": "what each notation abbreviates",
    "certificate/__init__.py": "the checker of the index's certificates: the file and its witness",
    "certificate/proof.py": "its check of the lower bound",
    "certificate/pairs.py": "its arithmetic on edges",
    "certificate/base.py": "its errors and limits",
}


def described(functions: Iterable[Callable[..., object]]) -> dict[str, str | None]:
    return {function.__name__: getdoc(function) for function in functions}


def source(name: str) -> str:
    return files("splitindex.theory").joinpath(name).read_text("utf-8")


def trusted_base() -> dict[str, object]:
    return {
        "rules": described(RULES),
        "axioms": described(rules.AXIOMS),
        "facts": {},  # format 1 has the key
        "sources": {
            f"theory/{name}": sha256(source(name).encode()).hexdigest() for name in SOURCES
        },
    }
