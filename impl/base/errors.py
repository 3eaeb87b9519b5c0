"""The one error that bad input raises."""


class InputError(ValueError):
    """An argument, a file or a user's class is unusable. The message names the cause."""
