"""Proofs, tests and an exact solver for the splitting index (Dasgupta, NIPS 2005).

The public names are listed in `__init__.pyi`. Each is imported when it is first used, so that
light commands start at once.
"""

import lazy_loader

__version__ = "0.1.0"

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
