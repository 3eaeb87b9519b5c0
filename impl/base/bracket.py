"""What a search has found, if it is stopped at any moment."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Generic, TypeVar

from splitindex.impl.base.exact import brief

N = TypeVar("N", int, Fraction)
W = TypeVar("W")


@dataclass(frozen=True, repr=False)
class Bracket(Generic[N, W]):
    """lower ≤ the true value ≤ upper. The ends are equal unless the search was stopped.

    The `witness` attains one end. A search that can show the other end too gives a `proof`.
    """

    lower: N
    upper: N
    witness: W
    proof: Any = None
    interrupted: bool = False

    def __repr__(self) -> str:
        return f"Bracket({brief(self.lower)}, {brief(self.upper)})"

    @property
    def exact(self) -> bool:
        return self.lower == self.upper

    @property
    def value(self) -> N:
        """The exact value. If Ctrl-C kept it from being found, the interruption goes on here."""
        if self.exact:
            return self.lower
        if self.interrupted:
            raise KeyboardInterrupt
        raise TimeoutError(f"the search left the value in [{self.lower}, {self.upper}]")
