"""Each public name explains itself with an example, and the example is true."""

import doctest
import inspect

import pytest

import splitindex
from splitindex import logic

# The words of `logic` are terms and sorts, which share their type's docstring.
PUBLIC = {name: getattr(splitindex, name) for name in splitindex.__all__} | {
    f"logic.{name}": value
    for name in logic.__all__
    if inspect.isfunction(value := getattr(logic, name)) or inspect.isclass(value)
}


@pytest.mark.parametrize("name", PUBLIC)
def test_the_example_runs(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = PUBLIC[name].__doc__ or ""
    test = doctest.DocTestParser().get_doctest(text, {}, name, None, None)
    assert test.examples, f"the docstring of {name} has no example"
    account = []
    results = doctest.DocTestRunner(verbose=False).run(test, out=account.append)
    assert not results.failed, "".join(account)
