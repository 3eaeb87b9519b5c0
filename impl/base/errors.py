"""The one error that bad input raises."""


class InputError(ValueError):
    """An argument, a file or a user's class is unusable. The message names the cause.

    Examples
    --------
    >>> from splitindex import InputError, Sphere
    >>> try:
    ...     Sphere(0)
    ... except InputError as error:
    ...     print(error)
    the dimension must be a whole number from 1 to 10,000, not 0
    """
