"""Names of hypotheses and points: each shown name means one thing, and prints as plain text."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from itertools import count

from splitindex.impl.base.errors import InputError
from splitindex.impl.classes.table.reading.cells import quoted

# What would steer a terminal or reorder the text around it, and what UTF-8 cannot encode.
CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


class Names:
    """`given[i]` is a name of the thing `owners[i]`.

    A name that several things share is numbered: `frog #1`, `frog #2`.
    """

    def __init__(self, given: Iterable[str], owners: Iterable[int]) -> None:
        pairs = list(zip(map(printable, given), owners, strict=True))
        self._bearers: dict[str, dict[int, str]] = defaultdict(dict)
        for name, owner in pairs:
            self._bearers[name][owner] = name
        for name, bearers in list(self._bearers.items()):
            if len(bearers) > 1:
                numbered = (f"{name} #{number}" for number in count(1))
                for owner in bearers:
                    shown = next(free for free in numbered if free not in self._bearers)
                    bearers[owner] = shown
                    self._bearers[shown] = {owner: shown}
        first: dict[int, str] = {}
        for name, owner in pairs:
            first.setdefault(owner, self._bearers[name][owner])
        self.shown = list(first.values())

    def find(self, name: str) -> int:
        bearers = self._bearers.get(name := printable(name))
        if bearers is None:
            by_lower = {known.lower(): known for known in self._bearers}
            near = [by_lower[match] for match in get_close_matches(name.lower(), by_lower)]
            hint = f"did you mean {_either(near)}?" if near else f"try {_either(self.shown)}"
            raise InputError(f"no hypothesis is named {quoted(name)}; {hint}")
        if len(bearers) > 1:
            raise InputError(
                f"{quoted(name)} is ambiguous: {len(bearers)} different rows have that name; "
                f"say {_either(list(bearers.values()))}"
            )
        return next(iter(bearers))


def printable(name: object) -> str:
    """One line, with accents composed and control characters spelled out."""
    text = unicodedata.normalize("NFC", " ".join(str(name).split()))
    return CONTROL.sub(lambda control: ascii(control[0])[1:-1], text)


def _either(names: Sequence[str]) -> str:
    return " or ".join(map(quoted, names[:3]))
