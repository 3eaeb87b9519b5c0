"""Breaking formulas into lines."""

from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

from splitindex.theory.export.document.text import WIDTH

Layout: TypeAlias = "str | Group"


@dataclass(frozen=True)
class Group:
    """Parts with spaces between them. Lines break between parts, before they do within one."""

    parts: tuple[Layout, ...]
    indent: int = 0

    @cached_property
    def flat(self) -> str:
        return " ".join(map(_flat, self.parts))


def enclose(before: str, layout: Layout, after: str) -> Layout:
    if isinstance(layout, str):
        return before + layout + after
    parts = [enclose(before, layout.parts[0], ""), *layout.parts[1:]]
    parts[-1] = enclose("", parts[-1], after)
    return Group(tuple(parts), layout.indent + len(before))


def render(layout: Layout, column: int = 0) -> str:
    if isinstance(layout, str) or column + len(layout.flat) <= WIDTH:
        return _flat(layout)
    first, *rest = layout.parts
    text, margin = render(first, column), column + layout.indent
    end = WIDTH if "\n" in text else column + len(text)
    for part in rest:
        if end + 1 + len(_flat(part)) <= WIDTH:
            text, end = f"{text} {_flat(part)}", end + 1 + len(_flat(part))
        else:
            lines = render(part, margin)
            text += f"\n{' ' * margin}{lines}"
            end = WIDTH if "\n" in lines else margin + len(lines)
    return text


def _flat(layout: Layout) -> str:
    return layout if isinstance(layout, str) else layout.flat
