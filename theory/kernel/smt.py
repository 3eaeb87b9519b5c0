"""Quantifier-free steps, written in SMT-LIB and decided by both z3 and cvc5."""

from collections.abc import Sequence
from functools import cache

from splitindex.theory.kernel.terms import ARITHMETIC, BOOL, INT, ORDER, REAL, Sort, Term, normal
from splitindex.theory.solvers import ask

# Counts of work, so that a verdict does not depend on the machine. cvc5 first tries its default
# method briefly, and then coverings, which are complete for polynomials but can hang on easy goals.
Z3_WORK, CVC5_FIRST_WORK, CVC5_WORK = 20_000_000, 20_000, 500_000
LOGIC, LONGEST_TEXT = "(set-logic QF_UFNIRA)", 4000
INTERPRETED = (*ARITHMETIC, *ORDER, "=", "not", "and", "or", "=>", "ite")


class Script:
    """SMT-LIB declarations, and the `text` that asserts the formulas too.

    What the solvers do not interpret (a variable, exp, a sum, an expectation, a quantifier)
    becomes an unknown function of its largest closed parts, one function for each shape that is
    left. The true meaning is one such function, so an unsatisfiable script has no true model.
    No name from a term reaches the solvers.
    """

    def __init__(self, formulas: Sequence[Term]) -> None:
        self._unknowns: dict[object, str] = {}
        self._declarations: list[str] = []
        self._sorts: dict[Sort, str] = {BOOL: "Bool", INT: "Int", REAL: "Real"}
        self._write = cache(self._name_of)
        self.formulas = [self._write(normal(formula)) for formula in formulas]
        self.declarations = "\n".join([LOGIC, *self._declarations, ""])
        self.text = self.declarations + "".join(f"(assert {text})\n" for text in self.formulas)

    def _name_of(self, term: Term) -> str:
        """A long text is given a name, since a term may hold the same part many times."""
        if len(text := self._text_of(term)) <= LONGEST_TEXT:
            return text
        name = f"t{len(self._declarations)}"
        self._declarations.append(f"(define-fun {name} () {self._sort(term.sort)} {text})")
        return name

    def _text_of(self, term: Term) -> str:
        if term.op == "number":
            size = abs(term.data)
            text = str(size) if term.sort == INT else f"(/ {size.numerator}.0 {size.denominator}.0)"
            return f"(- {text})" if term.data < 0 else text
        if term.op == "floor":
            return f"(to_int {self._widen(term.args[0])})"
        if term.op in INTERPRETED:
            write = self._widen if any(arg.sort == REAL for arg in term.args) else self._write
            return f"({term.op} {' '.join(map(write, term.args))})"
        parts: list[Term] = []
        outline = _shape(term, parts)
        inputs = " ".join(self._sort(REAL if part.sort == INT else part.sort) for part in parts)
        signature = f"({inputs}) {self._sort(term.sort)}"
        if (outline, signature) not in self._unknowns:
            name = self._unknowns[outline, signature] = f"f{len(self._unknowns)}"
            self._declarations.append(f"(declare-fun {name} {signature})")
        name = self._unknowns[outline, signature]
        return f"({name} {' '.join(map(self._widen, parts))})" if parts else name

    def _widen(self, term: Term) -> str:
        return f"(to_real {self._write(term)})" if term.sort == INT else self._write(term)

    def _sort(self, sort: Sort) -> str:
        if sort not in self._sorts:
            self._sorts[sort] = f"S{len(self._sorts)}"
            self._declarations.append(f"(declare-sort {self._sorts[sort]} 0)")
        return self._sorts[sort]


def _shape(term: Term, parts: list[Term]) -> object:
    """The term with a hole for each largest closed part that is no function, added to `parts`."""
    children: list[object] = []
    for arg in term.args:
        if arg.loose or isinstance(arg.sort, tuple):
            children.append(_shape(arg, parts))
        else:
            children.append(None)
            parts.append(arg)
    return term.op, term.data, tuple(children)


def decide(script: str) -> str:
    """`unsat` if both solvers say so, `sat` if z3 does, and otherwise what went wrong."""
    step = f"{script.removeprefix(LOGIC)}(check-sat)"  # first for a solver that is running already
    verdict = ask("z3", step, f"(set-option :rlimit {1 + Z3_WORK // 100}){LOGIC}")
    if verdict != "unsat":
        verdict = ask("z3", f"(set-option :rlimit {Z3_WORK}){script}(check-sat-using smt)")
    if verdict != "unsat":
        return verdict if verdict == "sat" else f"z3 answers {verdict}"
    brief = f"(set-option :rlimit-per {CVC5_FIRST_WORK})(set-option :nl-cov false)"
    full = (
        f"(set-option :rlimit-per {CVC5_WORK})(set-option :nl-cov true)(set-option :nl-ext light)"
    )
    if ask("cvc5", step, f"(set-option :incremental true){brief}{LOGIC}") == "unsat":
        return "unsat"
    for options in (brief, full):
        if not (verdict := ask("cvc5", f"{options}{script}(check-sat)")).startswith("unknown"):
            break
    return verdict if verdict == "unsat" else f"cvc5 answers {verdict}"
