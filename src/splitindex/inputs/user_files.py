"""Loading a class from a user's file, named as FILE.py:NAME."""

import inspect
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType
from typing import Any

from splitindex.impl.base.errors import InputError
from splitindex.impl.base.streams import prints_to_stderr
from splitindex.impl.core.hypothesis_class import HypothesisClass
from splitindex.properties.kit.blame import blame

MODULE = "splitindex_user_file"


def is_python(text: str) -> bool:
    return text.endswith(".py") or text.rpartition(":")[0].endswith(".py")


def file_of(text: str) -> str:
    """The file that the name of a class or a table points to."""
    return text.rpartition(":")[0] if is_python(text) and not text.endswith(".py") else text


@contextmanager
def running_user_code() -> Iterator[None]:
    """An error there becomes bad input that names its line. Prints go to standard error."""
    try:
        with prints_to_stderr():
            yield
    except (Exception, SystemExit) as error:
        if line := blame(error):
            raise InputError(line) from error
        raise


def load_python(text: str) -> HypothesisClass[Any]:
    """NAME is a class that needs no arguments, or an instance of one."""
    file = file_of(text)
    name = text[len(file) + 1 :]
    names = _run(Path(file).resolve())
    offered = [
        key
        for key, value in names.items()
        if isinstance(value, HypothesisClass) or (_is_class(value) and value.__module__ == MODULE)
    ]
    found: Any = names.get(name)
    if not (_is_class(found) or isinstance(found, HypothesisClass)):
        choices = f"; try {' or '.join(f'{file}:{key}' for key in offered)}" if offered else ""
        raise InputError(f"{file} has no HypothesisClass called {name!r}{choices}")
    with running_user_code():
        space: HypothesisClass[Any] = instance_of(found)
    return space


def instance_of(space: Any) -> Any:
    """An instance, if given a class that needs no arguments."""
    if not _is_class(space):
        return space
    name = space.__name__
    if missing := sorted(space.__abstractmethods__):
        raise InputError(f"{name} must define {' and '.join(missing)}")
    try:
        inspect.signature(space).bind()
    except TypeError:
        raise InputError(
            f"{name} needs arguments: write a line such as `mine = {name}(...)`, and use mine"
        ) from None
    return space()


def _is_class(value: object) -> bool:
    return isinstance(value, type) and issubclass(value, HypothesisClass)


def _run(path: Path) -> dict[str, Any]:
    """Run the file as a module that cannot be imported, so that workers are sent its code."""
    try:
        code = compile(path.read_bytes(), path, "exec")
    except SyntaxError as error:
        raise InputError(f"{path}, line {error.lineno}: {error.msg}") from None
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))  # for the file's neighbours, which then hide nothing
    sys.modules[MODULE] = module = ModuleType(MODULE)
    module.__file__ = str(path)
    try:
        with running_user_code():
            exec(code, vars(module))
    finally:
        del sys.modules[MODULE]
    return vars(module)
