"""One file of proofs: a lemma for each inference, or the link from the last to the statement."""

from collections.abc import Mapping
from textwrap import shorten

from splitindex.theory.export.document.statements import Stated
from splitindex.theory.export.document.words import word_of
from splitindex.theory.export.errors import NoReplay
from splitindex.theory.export.inferences import Inference
from splitindex.theory.export.steps.lemmas import ArithmeticLemmas
from splitindex.theory.export.steps.proof import step_proof
from splitindex.theory.export.terms import (
    DISTRIBUTIONS,
    TermWriter,
    as_equation,
    call,
    coq_type,
    free_variables,
    some_value,
    widened,
)
from splitindex.theory.kernel.terms import INT, REAL, Sort, Term, bind, normal, variable
from splitindex.theory.language.printing import as_text

# When two terms are compared, our names and the values of integers are to be unfolded first.
_STRATEGY = """\
Local Strategy 100 [ite sum iterate mean exp ln floor IZR Rle Rge Rgt Rminus Rdiv not iff].
Local Strategy expand [value integer int_add int_sub int_mul int_ite int_sum]."""


class ProofFile:
    """`names` has the full name of every lemma, in this file or an earlier one."""

    def __init__(self, names: Mapping[Inference, str]) -> None:
        self._names = names
        self._terms, self._arithmetic = TermWriter(), ArithmeticLemmas()
        self._hypotheses: dict[Term, str] = {}
        self._mentioned: list[Term] = []  # by the proof that is being written
        self._lemmas: list[str] = []

    def text(self, needs: list[str]) -> str:
        imports = [f"From SplitIndex Require {module}." for module in needs]
        opening = ["From SplitIndex Require Import Rules.", *imports, *self._arithmetic.texts]
        return "\n".join([*opening, _STRATEGY, *self._terms.definitions, *self._lemmas, ""])

    def add_lemma(self, inference: Inference) -> None:
        write = self._terms.write
        stated = free_variables(inference.conclusion, *inference.hypotheses)
        assumed = "".join(f" ({self._hypothesis(h)} : {write(h)})" for h in inference.hypotheses)
        head = f"{self._terms.binders(stated)}{assumed} : {write(inference.conclusion)}"
        self._add(self._names[inference].partition(".")[2], head, stated, self._proof(inference))

    def add_claim(self, stated: Stated, last: Inference) -> None:
        """The lemma `holds`: the kernel's theorem, with each word exchanged for Coq's."""
        formula, letters = normal(stated.formula), tuple(stated.letters)
        words = {name: word for name in free_variables(formula) if (word := word_of(name))}
        outline = self._terms.write(formula)
        same = call(
            "eq_refl", f"(fun{self._terms.binders(words)} => {outline})" if words else outline
        )
        for k, word in enumerate(words.values()):
            equation = (
                f"{self._terms.write(normal(word.meaning), word.meaning.sort)} = ({word.coq})"
            )
            proof = f"each_argument; {word.tactic}"
            self._lemmas.append(f"Lemma word{k} (W : Setting) : {equation}.\nProof. {proof}. Qed.")
            same = call("congruent", same, f"(word{k} W)")
        claim = call(f"Statements.{stated.name}", *map(self._terms.variable, letters))
        head = f"{self._terms.binders(letters)} : {claim}"
        self._add("holds", head, letters, call("transport", same, self._reference(last)))

    def _add(self, name: str, head: str, stated: tuple[Term, ...], proof: str) -> None:
        """A variable that only the proof mentions may have any value."""
        spare = "".join(
            f"let {self._terms.variable(name)} := {some_value(name.sort)} in "
            for name in free_variables(*self._mentioned)
            if name not in stated
        )
        self._mentioned.clear()
        # Qed checks the term, so the tactic need not.
        script = f"Proof. exact_no_check ({spare}{proof}). Qed."
        self._lemmas.append(f"Lemma {name} (W : Setting){head}.\n{script}")

    def _hypothesis(self, formula: Term) -> str:
        return self._hypotheses.setdefault(formula, f"H{len(self._hypotheses)}")

    def _term(self, term: Term, wanted: "Sort | None" = None) -> str:
        self._mentioned.append(term)
        return self._terms.write(normal(term), wanted)

    def _reference(self, inference: Inference) -> str:
        if not inference.is_lemma:
            return self._proof(inference)
        variables = free_variables(inference.conclusion, *inference.hypotheses)
        arguments = [self._term(name, name.sort) for name in variables]
        assumed = map(self._hypothesis, inference.hypotheses)
        return call(self._names[inference], "W", *arguments, *assumed)

    def _proof(self, inference: Inference) -> str:
        premises = list(map(self._reference, inference.premises))
        match inference.rule, inference.arguments:
            case "assume", []:
                return self._hypothesis(inference.conclusion)
            case "discharge", [formula]:
                return f"fun {self._hypothesis(formula)} : {self._term(formula)} => {premises[0]}"
            case "generalise", [name]:
                return f"fun{self._terms.binders([name])} => {premises[0]}"
            case "specialise", [value]:
                wanted = inference.premises[0].conclusion.args[0].sort[0]
                return call(premises[0], self._term(value, wanted))
            case "induction", [holds]:
                return call("Rules.induction", self._term(holds), *premises)
            case "solve", []:
                return self._step(inference, premises)
        return self._axiom(inference.rule, inference.arguments)

    def _step(self, inference: Inference, premises: list[str]) -> str:
        facts = dict(zip((fact.conclusion for fact in inference.premises), premises, strict=True))
        self._mentioned += facts
        try:
            return step_proof(inference.conclusion, facts, self._terms, self._arithmetic)
        except NoReplay as reason:
            goal = shorten(as_text(inference.as_written), 800, placeholder=" …")
            raise NoReplay(f"a step has no proof for Coq, as {reason}\n  goal: {goal}") from None

    def _axiom(self, name: str, arguments: tuple[Term, ...]) -> str:
        match name, arguments:
            case "empty_sum" | "successor_sum", [summand, n]:
                return call(name, self._term(summand, (INT, REAL)), self._term(n, INT))
            case "iterate_start" | "iterate_step", [step, start, n, *at]:
                sort = step.sort[1][0]
                values = self._term(step, (INT, (sort, sort))), self._term(start, sort)
                states = call(name, coq_type(sort), *values, self._term(n, INT), "sign")
                state = variable("#state", sort)
                result = state(*at).sort
                look = self._term(bind(state, state(*at)), (sort, widened(result)))
                return f"(fun sign => {as_equation(call('f_equal', look, states), result)})"
            case "constant_expectation", [sample, constant]:
                return self._on_means(name, sample, [constant], [])
            case "linear_expectation", [sample, factor, first, second]:
                return self._on_means(name, sample, [factor], [first, second])
            case "nonnegative_expectation", [sample, value]:
                return self._on_means(name, sample, [], [value])
            case "exp_of_sum" | "exp_above_tangent" | "exp_of_log", [*reals]:
                return call(name, *map(self._term, reals))
        raise NoReplay(f"the rule {name} has no counterpart in Coq")

    def _on_means(self, name: str, sample: Term, reals: list[Term], values: list[Term]) -> str:
        functions = [self._term(bind(sample, value), (sample.sort, REAL)) for value in values]
        space = coq_type(sample.sort), DISTRIBUTIONS[sample.sort]
        return call(name, *space, *map(self._term, reals), *functions)
