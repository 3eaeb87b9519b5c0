"""How to cite a run: the software and the paper, from CITATION.cff, and the commit."""

import json
import subprocess
from importlib import metadata, resources
from pathlib import Path
from typing import Any, NamedTuple

import yaml


class Citation(NamedTuple):
    text: str
    bibtex: str


def citations(commit: str | None) -> list[Citation]:
    """The software, and then the paper. The package has a copy of the file, for its wheel."""
    software = yaml.safe_load(resources.files(__package__).joinpath("CITATION.cff").read_bytes())
    return [_software(software, commit), *map(_paper, software["references"])]


def _software(cff: dict[str, Any], commit: str | None) -> Citation:
    release = f"Version {cff['version']}" + (f", commit {commit}" if commit else "")
    text = f"{_authors(cff)}. {cff['title']}. {release}. Software."
    return Citation(text, _bibtex("misc", cff["title"], cff, howpublished="Software", note=release))


def _paper(cff: dict[str, Any]) -> Citation:
    book, start, end, year = cff["collection-title"], cff["start"], cff["end"], cff["year"]
    text = f"{_authors(cff)}. {cff['title']}. In {book}, pages {start}–{end}, {year}."
    key = f"{cff['authors'][0]['family-names'].lower()}{year}"
    fields = {"booktitle": book, "pages": f"{start}--{end}", "year": year}
    return Citation(text, _bibtex("inproceedings", key, cff, **fields))


def _authors(cff: dict[str, Any], group: str = "{}") -> str:
    """An author is a person, or a group with one `name`, which is written as `group` says."""
    return " and ".join(
        group.format(one["name"])
        if "name" in one
        else f"{one['given-names']} {one['family-names']}"
        for one in cff["authors"]
    )


def _bibtex(kind: str, key: str, cff: dict[str, Any], **further: object) -> str:
    # The braces keep BibTeX from splitting a group's name, and from changing a title's case.
    fields = {"author": _authors(cff, "{{{}}}"), "title": f"{{{cff['title']}}}", **further}
    lines = [f"  {name} = {{{value}}}," for name, value in fields.items()]
    return "\n".join([f"@{kind}{{{key},", *lines, "}"])


def commit() -> str | None:
    """Of the checkout that runs, with "-dirty" if it was changed, or else of what pip installed."""
    folder = Path(__file__).resolve().parent
    # An installed copy may lie in a user's own repository, whose commit is not ours.
    if _git(folder, "rev-parse", "--show-prefix") == "src/splitindex/report/":
        return _git(folder, "describe", "--always", "--dirty", "--abbrev=40", "--exclude=*") or None
    origin = json.loads(metadata.distribution("splitindex").read_text("direct_url.json") or "{}")
    found: str | None = origin.get("vcs_info", {}).get("commit_id")
    return found


def _git(folder: Path, *words: str) -> str:
    try:
        return (
            subprocess.run(["git", *words], cwd=folder, capture_output=True).stdout.decode().strip()
        )
    except OSError:  # there is no git
        return ""
