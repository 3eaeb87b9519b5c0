"""Tables from arrays, data frames and models, and the names in them."""

from fractions import Fraction
from io import StringIO
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from splitindex import InputError, Table

LABELS = np.array([[1, 0, 0], [0, 1, 1]])
CSV = "animal,a,b,c\nant,1,0,0\nmass,0.1,0.2,0.7\nbee,0,1,1\n"


@pytest.mark.parametrize(
    "labels",
    [
        *(LABELS.astype(kind) for kind in (bool, np.uint8, np.float32, object, str)),
        LABELS.tolist(),
        2 * LABELS - 1,
        np.where(LABELS, "Yes", "no"),
        np.asfortranarray(LABELS),
        sparse.csr_array(LABELS),
        np.ma.array(LABELS),
        pd.DataFrame(LABELS).astype({0: bool, 1: "Int64"}),
    ],
)
def test_takes_labels_of_any_type(labels):
    table = Table(labels)
    assert table.labels.dtype == bool
    assert table.labels.tolist() == LABELS.tolist()


@pytest.mark.parametrize("cell", [2, -2, 0.5, np.nan, np.inf, 256, None, "maybe", pd.NA])
def test_refuses_a_cell_that_is_no_label(cell):
    with pytest.raises(InputError, match=r"row 1, column 0: .* is not a label"):
        Table([[0, 1], [cell, 1]])


@pytest.mark.parametrize(
    ("labels", "options", "message"),
    [
        ([[1, 0], [-1, 1]], {}, "row 1, column 0 holds -1 and row 0, column 1 holds 0"),
        ([[1, 0], [1]], {}, "differ in length"),
        ([1, 0], {}, "hypotheses by points"),
        ("zoo.csv", {}, "read_csv"),
        (np.zeros((0, 2)), {}, "at least one"),
        (np.ma.array(LABELS, mask=LABELS), {}, "masked"),
        (np.broadcast_to(True, (20_000, 20_000)), {}, "too large"),
        (pd.DataFrame({"a": [1, None]}, index=["ant", "bee"]), {}, "row 'bee', column 'a'"),
        (pd.DataFrame({"a": [1, 1, 1]}, index=["ant", "mass", "mass"]), {}, "second row"),
        (LABELS, {"masses": [1, 2]}, "each needs one mass"),
        (LABELS, {"masses": "123"}, "must be a list"),
        (LABELS, {"masses": [1, -2, 3]}, "'x1'.*negative"),
        (LABELS, {"masses": [1, np.nan, 3]}, "'x1'.*must be a number"),
        (LABELS, {"masses": {"a": 1, "b": 1, "c": 1}}, "keys"),
        (LABELS, {"masses": [Fraction(1, p**500) for p in (7, 11, 13)]}, "too fine"),
        (LABELS, {"names": ["ant"]}, "2 rows, but 1 names"),
        (LABELS, {"point_names": ["a"]}, "3 points, but 1 names"),
    ],
)
def test_refuses_bad_arguments(labels, options, message):
    with pytest.raises(InputError, match=message):
        Table(labels, **options)


def test_keeps_its_own_copy():
    labels = LABELS.astype(bool)
    table = Table(labels)
    labels[:] = False
    assert table.labels.tolist() == LABELS.tolist()


@pytest.mark.parametrize("index_col", [0, None])
def test_a_frame_gives_names_and_masses(index_col):
    table = Table(pd.read_csv(StringIO(CSV), index_col=index_col))
    assert table.labels.tolist() == LABELS.tolist()
    assert (table.names, table.point_names) == (["ant", "bee"], ["a", "b", "c"])
    assert table.distribution.weights == [1, 2, 7]


def outcome(read):
    try:
        table = read()
    except InputError:
        return "refused"
    return table.labels.tolist(), table.point_names, table.distribution.weights


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("hypothesis,a,b\n0,0,1\n1,1,1", ([[0, 1], [1, 1]], ["a", "b"], [1, 1])),
        (",a,b\n0,0,1\n1,1,1", ([[0, 1], [1, 1]], ["a", "b"], [1, 1])),
        ("run,a,b\n7,0.0,1.0\n9,1.0,1.0", ([[0, 1], [1, 1]], ["a", "b"], [1, 1])),
        ("a,b\n0,1\n1,1", ([[0, 1], [1, 1]], ["a", "b"], [1, 1])),
        ("h,a,b\nant,,X\nbee,X,X", ([[0, 1], [1, 1]], ["a", "b"], [1, 1])),
        ("h,a,b\nant,,X\nbee,,", ([[0, 1], [0, 0]], ["a", "b"], [1, 1])),
        ("h,a,b\nant,F,T\nmass,25%,75%", ([[0, 1]], ["a", "b"], [1, 3])),
        ('h,a,b\nant,0,1\nmass,"1,250",300', "refused"),
        ("h,a,b\nant,0,1\nweights,1,1", "refused"),
        ("a,b\n,1\n,0\n1,1", "refused"),
        ("a,b,c\n,1,0\n,0,1", "refused"),
    ],
)
def test_a_frame_reads_as_its_file(tmp_path, text, expected):
    (path := tmp_path / "t.csv").write_text(text)
    assert outcome(lambda: Table.read_csv(path)) == expected
    assert outcome(lambda: Table(pd.read_csv(path))) == expected


def test_a_mass_that_is_a_number_is_never_ambiguous():
    frame = pd.DataFrame([[0, 1], [1.125, 9]], index=["ant", "mass"], dtype=object)
    assert Table(frame).distribution.weights == [1, 8]


@pytest.mark.parametrize(
    "masses", [{"c": 3, "a": 1, "b": 2}, pd.Series([3, 1, 2], [*"cab"]), pd.Series([1, 2, 3])]
)
def test_masses_with_keys_go_to_their_points(masses):
    assert Table(LABELS, masses, point_names="abc").distribution.weights == [1, 2, 3]


def threshold(at, classes=(0, 1)):
    return SimpleNamespace(predict=lambda pool: [classes[int(x >= at)] for x in np.ravel(pool)])


@pytest.mark.parametrize(
    "classes", [(0, 1), (-1.0, 1.0), (False, True), (1, 2), ("ham", "spam"), ("t", "y")]
)
def test_from_models(classes):
    models = {"low": threshold(1, classes), "high": threshold(2, classes)}
    table = Table.from_models(models, pd.DataFrame({"x": [0, 1, 2]}, index=[*"abc"]), [1, 1, 2])
    assert table.labels.tolist() == [[0, 1, 1], [0, 0, 1]]
    assert (table.names, table.point_names) == (["low", "high"], ["a", "b", "c"])
    assert table.distance(0, 1) == Fraction(1, 4)


@pytest.mark.parametrize(
    ("models", "message"),
    [
        ([threshold(1), threshold(1, (0, 2))], "two classes, not 3"),
        ([threshold(1), threshold(1, (-1, 1))], "holds -1"),
        ([threshold(1, (0.3, 0.7))], "'0.3' is not a label"),
        ([threshold(1, (0, np.nan))], "'nan' is not a label"),
        ([threshold(1), object()], "'h1' has no `predict`"),
        ([SimpleNamespace(predict=lambda pool: np.eye(2))], "one label for each"),
        (threshold(1), "not one model"),
    ],
)
def test_refuses_models_that_are_not_binary_classifiers(models, message):
    with pytest.raises(InputError, match=message):
        Table.from_models(models, [0, 1])


FROGS = Table([[0, 0], [0, 0], [0, 1], [1, 1]], names=["toad", "frog", "frog", "frog #1"])


def test_each_shown_name_finds_its_own_row():
    assert FROGS.names == ["toad", "frog #3", "frog #1"]
    assert [FROGS.parse(FROGS.describe(h)) for h in FROGS.hypotheses] == [0, 1, 2]
    assert FROGS.subset([2, 1]).names == ["frog #1", "frog #3"]
    assert Table([[0, 1]], point_names=["a", "a"]).point_names == ["a #1", "a #2"]


def test_finds_the_name_of_a_merged_row():
    table = Table([[0], [1], [1], [1]], names=["ant", "bee", "guêpe", "bee"])
    assert table.names == ["ant", "bee"]
    assert table.hypothesis("bee") == table.hypothesis(" gue\u0302pe") == 1


def test_says_when_a_name_is_ambiguous_or_unknown():
    with pytest.raises(InputError, match=r"ambiguous.*'frog #2' or 'frog #3'"):
        FROGS.hypothesis("frog")
    with pytest.raises(InputError, match="did you mean 'toad'"):
        FROGS.hypothesis("Taod")


def test_names_cannot_steer_a_terminal():
    table = Table([[0], [1]], names=["\x1b[2Ja\nb", "می\u200cروم"])
    assert table.names == ["\\x1b[2Ja b", "می\u200cروم"]
    assert table.hypothesis(table.names[0]) == 0
