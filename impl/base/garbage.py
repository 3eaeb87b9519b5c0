"""The garbage collector, in the processes that are ours."""

import gc


def collect_seldom() -> None:
    """Proofs make millions of terms that never die, and by default each is visited many times."""
    gc.set_threshold(200_000, 100)
