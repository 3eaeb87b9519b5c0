"""`export`: the proofs as a Coq project in a folder."""

from collections.abc import Iterable, Mapping, Sequence
from hashlib import sha256
from os import PathLike
from pathlib import Path

from splitindex.api.arguments import known_ids
from splitindex.api.verification import Class
from splitindex.impl.base.errors import InputError
from splitindex.inputs.outputs import check_output_folder, write_whole
from splitindex.inputs.user_files import instance_of
from splitindex.properties.kit.checks import stated_claims
from splitindex.properties.kit.own_claims.claims import SplittingClaim
from splitindex.theory.claims.claim import Claim
from splitindex.theory.export.project import Project
from splitindex.theory.ledger import LEDGER

CONTENTS = "export-files.txt"
HEADING = "# The files of this splitindex export. The next export here replaces these alone."


class ExportFailed(RuntimeError):
    """A project was written, but without the proofs of some claims."""


def export(
    folder: str | PathLike[str], *claims: str | SplittingClaim, space: Class | None = None
) -> Path:
    """Write a Coq project that proves claims, as `splitindex export` does. This needs no Coq.

    Parameters
    ----------
    folder : path
        It is made if need be. Only the files of an earlier export are replaced.
    *claims : str, or what `splitting_claim` returns
        The ids of the paper's claims, and claims of your own. None means all that have a proof.
    space : HypothesisClass, optional
        The ids are those of this class's `claims`, and not of the paper's.

    Returns
    -------
    Path
        Statements.v, the file to read. If a proof fails, the others are written, and then a
        `RuntimeError` is raised.

    Examples
    --------
    >>> from tempfile import TemporaryDirectory
    >>> from splitindex import export
    >>> with TemporaryDirectory() as folder:
    ...     print(export(folder, "pseudometric").name)
    Statements.v
    """
    path, chosen = Path(folder), _chosen(claims, space)
    check_output_folder(path, "a Coq project")
    _earlier_export(path, [CONTENTS, "_CoqProject", "Statements.v"])  # refuse before the work
    project = Project.of(chosen)
    _write(path, {name: text.encode() for name, text in project.files().items()})
    if project.failures:
        reasons = [f"{name} is not exported: {why}" for name, why in project.failures.items()]
        raise ExportFailed("\n".join(reasons))
    return path / "Statements.v"


def _chosen(asked: Sequence[str | SplittingClaim], space: Class | None) -> list[Claim]:
    known = dict(LEDGER)
    if space is not None:
        known = {stated.claim.id: stated.claim for stated in stated_claims(instance_of(space))}
    if not asked:
        chosen = [claim for claim in known.values() if claim.proof]
    else:
        chosen = [
            claim.claim
            if isinstance(claim, SplittingClaim)
            else known[known_ids([claim], known)[0]]
            for claim in asked
        ]
    if not chosen:
        raise InputError("the class has no claim with a proof, so there is nothing to export")
    by_id: dict[str, Claim] = {}
    for claim in chosen:
        if claim.proof is None:
            raise InputError(f"{claim.id} has no proof to export")
        if by_id.setdefault(claim.id, claim) is not claim:
            raise InputError(f"two claims are called {claim.id}: give yours another name")
    return list(by_id.values())


def _earlier_export(folder: Path, names: Iterable[str]) -> list[Path]:
    """The files that an export wrote here, and nobody changed. No other may have these names."""
    contents = folder / CONTENTS
    lines = contents.read_text("utf-8", "replace").splitlines() if contents.is_file() else []
    ours = [contents] if lines[:1] == [HEADING] else []
    for path in [*folder.glob("*.v"), folder / "_CoqProject"]:
        if path.is_file() and _entry(path.name, path.read_bytes()) in lines:
            ours.append(path)
    for path in (folder / name for name in names):
        if path.is_symlink() or (path.exists() and path not in ours):
            raise InputError(
                f"an export would replace {path}, which no export wrote as it is; move it first"
            )
    return ours


def _write(folder: Path, files: Mapping[str, bytes]) -> None:
    entries = [HEADING, *(_entry(name, content) for name, content in files.items()), ""]
    files = {**files, CONTENTS: "\n".join(entries).encode()}
    obsolete = [path for path in _earlier_export(folder, files) if path.name not in files]
    folder.mkdir(parents=True, exist_ok=True)
    write_whole({folder / name: content for name, content in files.items()}, obsolete)


def _entry(name: str, content: bytes) -> str:
    return f"{sha256(content).hexdigest()}  {name}"
