"""What `verify` and `check_class` return."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any

from splitindex.api.jobs import shared_out
from splitindex.properties.engine.status import Result
from splitindex.report import wording
from splitindex.report.folder import PAGE, check_folder
from splitindex.report.settings import Settings
from splitindex.text import aligned, one_screen

FILES_FOR_PROCESSES = 20

Progress = Callable[[str, int, int], None]
"""It is told the name of what has just ended, how many have ended, and how many there are."""


class FigureFailed(RuntimeError):
    """A report was written, and says that some of its figures could not be computed."""


@dataclass(frozen=True, repr=False)
class Report:
    """The results of a run of `verify` or `check_class`.

    `report[id]` is one result, and `print(report)` gives the text of `splitindex verify`. In a
    notebook a report is a table.

    Attributes
    ----------
    ok : bool
        Whether each claim reached the status required of it. It is the report's truth value.
    results : list of Result
        One for each claim or check that ran, in the order asked for.
    not_checked : dict
        For each check of a class that did not run, the reason.

    Examples
    --------
    >>> from splitindex import verify
    >>> report = verify("footnote-2")
    >>> report.ok, [result.id for result in report.results]
    (True, ['footnote-2'])
    >>> print(report["footnote-2"].status)
    refuted
    """

    results: list[Result]
    not_checked: dict[str, str] = field(default_factory=dict)
    settings: Settings = field(default_factory=Settings)
    jobs: int | None = 1

    @property
    def ok(self) -> bool:
        return all(result.ok for result in self.results)

    def __bool__(self) -> bool:
        return self.ok

    def __getitem__(self, claim_id: str) -> Result:
        return {result.id: result for result in self.results}[claim_id]

    def __iter__(self) -> Iterator[Result]:
        return iter(self.results)

    def __contains__(self, claim_id: object) -> bool:
        return any(result.id == claim_id for result in self.results)

    def write(self, folder: str | PathLike[str], *, progress: Progress | None = None) -> Path:
        """Write the page, results.json and the evidence, as `verify --report` does.

        Parameters
        ----------
        folder : path
            It is made if need be. Only the files of an earlier report are replaced.
        progress : function, optional
            Called as `progress(name, done, total)` after each figure is computed.

        Returns
        -------
        Path
            The page, index.html. If a figure fails, the files are written and say so, and then
            a `RuntimeError` is raised.
        """
        from splitindex.report.figures import draw_figures
        from splitindex.report.writing import write_report

        path = Path(folder)
        check_folder(path)
        figures = draw_figures(self.settings, progress)
        write_report(path, self.results, self.not_checked, self.settings, figures, self._each)
        errors = [f"the figure {name} FAILED: {f.error}" for name, f in figures.items() if f.error]
        if errors:
            raise FigureFailed("\n".join([*errors, f"the report is in {path / PAGE}"]))
        return path / PAGE

    def _each(self, function: Callable[[Any], Any], items: list[Any]) -> Iterable[Any]:
        """`map`, in the run's processes if there are enough files to repay their start."""
        if self.jobs == 1 or len(items) < FILES_FOR_PROCESSES:
            return map(function, items)
        return shared_out(function, items, self.jobs)

    def failures(self) -> list[str]:
        """For each result that falls short, the reasons."""
        short = [result for result in self.results if not result.ok]
        return [wording.failure(result, self.settings.rerun(result.id)) for result in short]

    def __str__(self) -> str:
        table = "\n".join(aligned([wording.row(result) for result in self.results]))
        notes = "\n".join(wording.footnotes(self.results, self.not_checked))
        parts = [table, notes, *self.failures(), wording.verdict(self.results)]
        return "\n\n".join(part for part in parts if part)

    def __repr__(self) -> str:
        short_first = sorted(self.results, key=lambda result: result.ok)
        table = one_screen(aligned([wording.row(result) for result in short_first]))
        return f"{table}\n\n{wording.verdict(self.results)}"

    def _repr_html_(self) -> str:
        from splitindex.report.page import render

        basis = ["Basis"] if self.settings.class_name else []
        return render(
            "notebook_report.html",
            headings=["Claim", "Status", *basis, "Evidence"],
            rows=[wording.row(result) for result in self.results],
            footnotes=wording.footnotes(self.results, self.not_checked),
            failures=self.failures(),
            verdict=wording.verdict(self.results),
        )
