"""What a run of `verify` was asked to do."""

import shlex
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
        if self.class_name and not self.class_option:
            return None
        of_class = ["--class", self.class_option] if self.class_option else []
        options = [*of_class, "--profile", self.profile, "--seed", str(self.seed)]
        return shlex.join(
            ["splitindex", "verify", claim_id, *options, *(["--coq"] if self.coq else [])]
        )
