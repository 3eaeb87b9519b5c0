"""Making Hypothesis draw the same cases from one seed everywhere, and write nothing."""

from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryDirectory
from unittest.mock import patch

from hypothesis import configuration
from hypothesis.internal.conjecture import providers
from hypothesis.internal.constants_ast import Constants


@contextmanager
def isolated() -> Iterator[None]:
    """Hypothesis mixes the constants of local modules into its draws, with no public switch.

    Which modules are local differs between a checkout, a wheel and a worker. It also writes to
    its home folder, by default in the current one, even with no database.
    """
    home = configuration.storage_directory(intent_to_write=False).home_directory
    with (
        TemporaryDirectory() as scratch,
        patch.object(providers, "_get_local_constants", Constants),
    ):
        configuration.set_hypothesis_home_dir(scratch)
        providers.CONSTANTS_CACHE.cache.clear()
        try:
            yield
        finally:
            configuration.set_hypothesis_home_dir(home)
