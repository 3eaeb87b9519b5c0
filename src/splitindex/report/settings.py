"""What a run of `verify` was asked to do."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass

from splitindex.properties.engine.property import Profile


@dataclass(frozen=True)
class Settings:
    """No ids `asked` means all. `class_name` is a type's name, and `class_option` any --class."""

    profile: Profile = Profile.QUICK
    seed: int = 0
    asked: tuple[str, ...] = ()
    class_name: str | None = None
    class_option: str | None = None
    coq: bool = False

    def rerun(self, claim_id: str) -> str | None:
        """The command that gives this claim's result again, if one can name the class."""
        return self._command([claim_id], [])

    @property
    def rebuild(self) -> str | None:
        """The same for the whole report."""
        return self._command(self.asked, ["--report", "report"])

    def _command(self, ids: Sequence[str], further: Sequence[str]) -> str | None:
        if self.class_name and not self.class_option:
            return None
        of_class = ["--class", self.class_option] if self.class_option else []
        options = [*of_class, "--profile", self.profile, "--seed", str(self.seed)]
        coq = ["--coq"] if self.coq else []
        return shlex.join(["splitindex", "verify", *ids, *options, *coq, *further])
