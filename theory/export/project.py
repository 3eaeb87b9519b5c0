"""A Coq project that proves some claims, as the text of its files."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from importlib import resources
from typing import Any

from splitindex.theory.claims.claim import Claim
from splitindex.theory.export.document.layout import Group, enclose, render
from splitindex.theory.export.document.statements import Document, Stated
from splitindex.theory.export.errors import NoReplay
from splitindex.theory.export.inferences import Graph, Inference
from splitindex.theory.export.proofs import ProofFile
from splitindex.theory.kernel.rules import Theorem, establishes, restate
from splitindex.theory.kernel.terms import KernelError

LIBRARY = "SplitIndex"
_BY_HAND = {"Base": [], "Rules": ["Base"], "Model": ["Rules"]}

Map = Callable[[Callable[[Any], Any], list[Any]], Iterable[Any]]


@dataclass(frozen=True)
class Module:
    """A file, without its .v, and those that must be compiled before it."""

    name: str
    text: str
    needs: Sequence[str]


@dataclass
class Project:
    """Iterate over `modules()` to write the proofs. `failures` says why any claim is left out."""

    document: Document
    theorems: dict[str, Theorem] = field(default_factory=dict)
    stated: dict[str, Stated] = field(default_factory=dict)
    failures: dict[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, claims: Sequence[Claim], known: Mapping[str, Theorem] | None = None) -> "Project":
        """Run the claims' proofs, unless their theorems are `known`. State those that succeed."""
        project = cls(Document(claims))
        for claim in claims:
            try:
                theorem = _theorem(claim, known.get(claim.id) if known else None)
                project.stated[claim.id] = project.document.state(claim, theorem.conclusion)
                project.theorems[claim.id] = theorem
            except (KernelError, NoReplay) as error:
                project.failures[claim.id] = str(error)
        return project

    @property
    def standing(self) -> list[str]:
        return [claim_id for claim_id in self.stated if claim_id not in self.failures]

    def files(self, each: Map = map) -> dict[str, str]:
        """The text of each file by its name. _CoqProject lists the others in order.

        The search for proofs of the steps takes the time. `each` may share it among processes.
        """
        modules = [*self.modules(each), self.audit(self.standing)]
        files = {f"{module.name}.v": module.text for module in modules}
        return files | {"_CoqProject": "\n".join([f"-Q . {LIBRARY}", *files, ""])}

    def modules(self, each: Map = map) -> Iterator[Module]:
        """All but the audit, each after those that it needs."""
        for name, needs in _BY_HAND.items():
            path = resources.files(__package__).joinpath(f"{name}.v")
            yield Module(name, path.read_text(encoding="utf-8"), needs)
        yield Module("Statements", self.document.text, ["Base"])
        graph = Graph(self.theorems)
        batches = {f"Lemmas{k}": batch for k, batch in enumerate(graph.batches(), 1)}
        names = {
            inference: f"{module}.lemma{k}"
            for module, batch in batches.items()
            for k, inference in enumerate(batch)
        }
        written = each(partial(_lemma_module, names), list(batches.items()))
        for batch, lemmas in zip(batches.values(), written, strict=True):
            if isinstance(lemmas, NoReplay):
                self.failures = dict.fromkeys(batch[0].users, str(lemmas)) | self.failures
            elif any(claim_id not in self.failures for claim_id in batch[0].users):
                yield lemmas
        for claim_id in self.standing:
            file, last = ProofFile(names), graph.last[claim_id]
            try:
                file.add_claim(self.stated[claim_id], last)
            except NoReplay as error:
                self.failures[claim_id] = str(error)
                continue
            used = [last] if last.is_lemma else list(last.lemmas_used())
            needs = ["Statements", *_modules_of(used, names)]
            yield Module(self.module_of(claim_id), file.text(needs), ["Rules", *needs])

    def module_of(self, claim_id: str) -> str:
        """Numbered, since ids may differ in ways that a file system ignores."""
        return f"Claim{list(self.stated).index(claim_id) + 1}"

    def audit(self, ids: Sequence[str], name: str = "Audit") -> Module:
        """Each of these claims for all values of its letters, and what its proof assumes."""
        paragraphs = [
            "(** Each claim of Statements.v holds. Coq lists what its proof assumes. *)",
            f"From {LIBRARY} Require Import Base.\nFrom {LIBRARY} Require Statements Model.",
        ]
        for claim_id in ids:
            theorem, letters, _ = self.stated[claim_id]
            module = self.module_of(claim_id)
            names = Group(("forall (setting : Setting)", *letters.values()), 2)
            claim = Group((f"Statements.{theorem}", *letters.values()), 2)
            parts = f"Theorem {theorem} :", enclose("", names, ","), enclose("", claim, ".")
            paragraphs.append(
                f"From {LIBRARY} Require {module}.\n{render(Group(parts, 2))}\n"
                f"Proof. exact {module}.holds. Qed.\nPrint Assumptions {theorem}."
            )
        return Module(name, "\n\n".join(paragraphs) + "\n", ["Model", *map(self.module_of, ids)])


def _lemma_module(
    names: Mapping[Inference, str], named: tuple[str, list[Inference]]
) -> Module | NoReplay:
    module, batch = named
    file = ProofFile(names)
    try:
        for inference in batch:
            file.add_lemma(inference)
    except NoReplay as error:
        return error
    used = [lemma for inference in batch for lemma in inference.lemmas_used()]
    needs = [other for other in _modules_of(used, names) if other != module]
    return Module(module, file.text(needs), ["Rules", *needs])


def _theorem(claim: Claim, theorem: Theorem | None) -> Theorem:
    """The claim's theorem, in the words of its statement."""
    if theorem is None:
        if claim.proof is None:
            raise NoReplay("it has no proof")
        theorem = claim.proof(claim.statement)
    if not establishes(theorem, claim.statement):
        raise NoReplay("the theorem is not the statement, or assumes more")
    return restate(theorem, claim.statement)


def _modules_of(lemmas: list[Inference], names: Mapping[Inference, str]) -> list[str]:
    return list(dict.fromkeys(names[lemma].partition(".")[0] for lemma in lemmas))
