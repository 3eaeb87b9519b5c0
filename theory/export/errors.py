"""What can go wrong on the way to Coq."""


class NoReplay(Exception):
    """No proof was found for Coq to check."""


class CoqMissing(Exception):
    """Coq is not installed."""
