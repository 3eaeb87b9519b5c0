"""A table gives the same answer however it was saved, or a message with the place and cause."""

import csv
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from splitindex import InputError, Table
from splitindex.impl.classes.table.reading import cells, csv_file

CLEAN = "hypothesis,a,b,c\nant,1,0,0\nbee,0,1,1\ncow,0,0,1\nmass,1,2,5\n"
LABELS = [[1, 0, 0], [0, 1, 1], [0, 0, 1]]


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("tables") / "table.csv"


def read(path, text):
    path.write_bytes(text.encode() if isinstance(text, str) else text)
    return Table.read_csv(path)


def spelled(zero="0", one="1", masses=("1", "2", "5"), separator=";"):
    rows = [
        [name, *((zero, one)[x] for x in row)]
        for name, row in zip(["ant", "bee", "cow"], LABELS, strict=True)
    ]
    return "\n".join(map(separator.join, [["animal", *"abc"], *rows, ["mass", *masses]]))


SAME = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "byte-order mark": "\ufeff" + CLEAN.replace("hypothesis", '"name, short"'),
    "windows": CLEAN.replace("\n", "\r\n"),
    "old mac": CLEAN.replace("\n", "\r"),
    "blank rows": "\n" + CLEAN.replace("\n", "\n \n,,,\n"),
    "title": "Animals\n\n" + CLEAN,
    "padded title": "Animals,,,\nVersion,1,,\n" + CLEAN,
    "title with many commas": "Ants, bees, cows, and so on, 2005\n" + CLEAN,
    "title with other separators": "a, b, c, d, e\n" + spelled(),
    "separator line": "sep=;\n" + spelled(),
    "spaces": CLEAN.replace(",", " , ").replace("\n", "\xa0\n "),
    "quotes": '"","a","b","c"\n"ant", "1" ,"0","0"\nbee,0,1,1\ncow,0,0,1\nmass,1,2,5',
    "trailing separators": CLEAN.replace("\n", ",,\n"),
    "margin": "Animals\n" + "".join(f",,{line}\n" for line in CLEAN.splitlines()),
    "mass first": "h,a,b,c\nMass,1,2,5\nant,1,0,0\nbee,0,1,1\ncow,0,0,1",
    "spaces between cells": CLEAN.replace(",", " "),
    "aligned": "  " + CLEAN.replace(",", " \t  ").replace("\n", " \n  "),
    "R's write.table": '"a" "b" "c"\n"ant" 1 0 0\n"bee" 0 1 1\n"cow" 0 0 1\n"mass" 1 2 5\n',
    "no corner": CLEAN.removeprefix("hypothesis,"),
    "Unicode text": CLEAN.replace(",", "\t").encode("utf-16"),
    "T and F": spelled("F", "T"),
    "y and n": spelled("n", "y"),
    "crosses": spelled("", "X"),
    "crosses and dots": "Animals, 2005\n" + spelled(".", "×", separator=","),
    "equal rows": CLEAN + "wasp,0,1,1\nbee,0,1,1\n",
    "floats": spelled("0.0", "1.00"),
    "comma floats": spelled("0,0", "1,0"),
    "savetxt floats": spelled("0.000e+00", "1.000e+00"),
    "signs": spelled("-1", "+1"),
    "typeset minus": spelled("−1", "1"),
    "yes and no": spelled("No", "YES"),
    "true and false": spelled("FALSE", "True"),
    "fractions": spelled(masses=("1/8", "1/4", "5/8")),
    "decimals": spelled(masses=("0.125", ".25", "6.25e-1")),
    "decimal commas": spelled(masses=("0,125", "0,25", "0,625")),
    "quoted decimal commas": spelled(masses=('"0,5"', "1", '"2,5"'), separator=","),
    "percentages": spelled(masses=("12,5%", "25 %", "62,5%")),
    "spaced thousands": spelled(masses=("500", "1 000", "2\xa0500")),
    "thousands throughout": spelled(masses=("1,000", "2,000", "5,000")),
}


@pytest.mark.parametrize("form", SAME)
def test_reads_as_the_clean_file(path, form):
    table = read(path, SAME[form])
    assert table.labels.tolist() == LABELS
    assert (table.names, table.point_names) == (["ant", "bee", "cow"], ["a", "b", "c"])
    assert table.distribution.masses == [Fraction(1, 8), Fraction(1, 4), Fraction(5, 8)]


REFUSED = [
    (CLEAN.replace("bee,0,1", "bee,0,"), r"line 3, column 3 \('b'\): the cell is empty"),
    (CLEAN.replace("bee,0,1,1", "bee,0,1,"), "line 3, column 4 .*the cell is empty"),
    (CLEAN.replace("bee,0,1,1", "bee,0,1,1,0"), "line 3, column 5: an extra cell"),
    (CLEAN.replace("ant,1,0,0", "ant,1"), "line 2, column 3: the cell is missing"),
    (CLEAN.replace("ant,1,0,0", "ant,1,0,0,1"), "line 2 has 5 cells, but line 1 has 4"),
    ("\r\n\r\n" + CLEAN.replace("bee,0", "bee,2"), "line 5, column 2 .*'2' is not a label"),
    (CLEAN.replace("bee,0", "bee,0.5"), "line 3, column 2 .*'0.5' is not a label"),
    (CLEAN.replace("bee,0", "bee,10"), "'10' is not a label"),
    (CLEAN.replace("bee,0", "bee,NaN"), "'NaN' is not a label"),
    (CLEAN.replace("ant,1,0,0", "ant,?,?,?"), "line 2, column 2 .*not a label"),
    (CLEAN.replace("bee,0", "bee,-1"), "line 3, column 2 .* holds -1 and line 2, column 3"),
    (CLEAN.replace("bee", ""), "line 3, column 1: the hypothesis has no name"),
    (CLEAN.replace(",b,", ",,"), "line 1, column 3: the point has no name"),
    (CLEAN.replace("mass", "weight"), "line 5, column 3 .*weights in a row named 'mass'"),
    (CLEAN.replace(",2,", ",-2,"), "line 5, column 3 .*negative"),
    (CLEAN.replace(",2,", ",,"), "line 5, column 3 .*must be a number"),
    (CLEAN.replace(",2,", ",1/0,"), "line 5, column 3 .*must be a number"),
    (CLEAN.replace(",2,", ",2%,"), "line 5, column 3 .*must be a number"),
    (CLEAN.replace(",2,", ",1e99999999,"), "line 5, column 3 .*exponent"),
    (CLEAN.replace("1,2,5", "0,0,0"), "line 5, .*some mass must be positive"),
    (CLEAN.replace("1,2,5", "0,5,0,25,0,25"), "line 5, column 5: an extra cell"),
    (CLEAN + "mass,1,1,1", "line 6, .*a second row of masses"),
    (spelled(masses=("250", "1,250", "5")), "line 5, column 3 .*1,250 is ambiguous"),
    (spelled(masses=("250", "1.250", "5")), "line 5, column 3 .*1.250 is ambiguous"),
    (CLEAN.replace("1,2,5", "1.250,300,5"), "line 5, column 2 .*1.250 is ambiguous"),
    ("Animals\nant,1,0\nbee,0,1", "line 2 may be names or labels"),
    ("0,1\n1,1\n1,0", "line 1 may be names or labels"),
    ("ant,1,?,0\nbee,0,1,1", "line 1, column 3: '.' is not a label"),
    ("1,?,?\n0,1,1", "line 1, column 2: '.' is not a label"),
    (",0,0,1\n0,1,1,1\n1,0,1,0", "line 1, column 1: the cell is empty"),
    ("1,1,2\n0,1,1", "line 1, column 3: '2' is not a label"),
    ("1,,\n0,1,1", "line 2 has 3 cells, but line 1 has 1"),
    ("a,b\n1,0,0\n0,1,1", "line 2 has 3 cells, but line 1 has 2"),
    ("a,b,hypothesis\n1,0,ant\n0,1,bee", "line 2, column 3 .*'ant' is not a label"),
    ("h,a,b\nant,X,\nbee,0,X", "line 2, column 2 .*'X' is not a label"),
    ("h,a,b\nant,1,\nbee,,1", "line 2, column 3 .*the cell is empty"),
    ("h,a,b\nant,X,\nbee,X", "line 3, column 3: the cell is missing"),
    ("h a b\nant   X \nbee X X", "line 2, column 3: the cell is missing"),
    ("h,a,b\nant,X,\nbee,,X\n,,\nSource: a book,,", "line 5 looks like a note"),
    ("a,b\nX,\n,\nX,X", "crosses needs a header and a column of names"),
    ("h,a,b\nant,-1,1\nbee,F,T", "holds -1"),
    ("h,a,b\nant,0,1\nWeight (kg),1,1", "row 'Weight .kg.' may hold weights"),
    ("h,a,b\nant,0,1\nweights,1,0", "row 'weights' may hold weights"),
    ("point,ant,bee,mass\na,0,1,1\nb,1,1,1", "column 'mass' may hold weights"),
    ("point,ant,bee,mass\na,0,1,1\nb,1,1,3", "weights in a row named 'mass'"),
    ('h,a\n"ant,1\n"bee,0\ncow,1', "line 2: a quotation mark is left open"),
    ("hypothesis|a|b\nant|1|0", "commas, semicolons, tabs or spaces"),
    ("hypothesis,a,b\nmass,1,2", "at least one hypothesis"),
    ("\n,,\n", "no row has cells"),
    (CLEAN.encode("utf-16-le"), "not text in a known encoding"),
    (b"PK\x03\x04\x81\x8d", "not text in a known encoding"),
]


@pytest.mark.parametrize(("text", "message"), REFUSED)
def test_names_the_place_and_the_cause(path, text, message):
    with pytest.raises(InputError, match=rf"table\.csv: .*{message}"):
        read(path, text)


@pytest.mark.parametrize("corner", ["", "hypothesis"])
def test_names_may_be_positions(path, corner):
    table = read(path, f"{corner},0,1\n0,1,1\n1,0,1\n")
    assert (table.labels.tolist(), table.names) == ([[1, 1], [0, 1]], ["0", "1"])


BARE = ["h0", "h1", "h2"], ["x0", "x1", "x2"]
PARTLY_NAMED = [
    ("1,0,0\n0,1,1\n0,0,1", *BARE),
    ("Animals\nT F F\nF T T\nF F T", *BARE),
    ("a,b,c\n1,0,0\n0,1,1\n0,0,1", BARE[0], ["a", "b", "c"]),
    ("x,y,z\ny,n,n\nn,y,y\nn,n,y", BARE[0], ["x", "y", "z"]),
    ("0,1,2\n1,0,0\n0,1,1\n0,0,1", BARE[0], ["0", "1", "2"]),
    ("model,b,c\n1,0,0\n0,1,1\n0,0,1", BARE[0], ["model", "b", "c"]),
    ("# a b c\n1 0 0\n0 1 1\n0 0 1", BARE[0], ["a", "b", "c"]),
    ("# a,b,c\n1,0,0\n0,1,1\n0,0,1", BARE[0], ["a", "b", "c"]),
    ("ant,1,0,0\nbee,0,1,1\ncow,0,0,1", ["ant", "bee", "cow"], BARE[1]),
    ("V1 V2 V3\n1 1 0 0\n2 0 1 1\n3 0 0 1", ["1", "2", "3"], ["V1", "V2", "V3"]),
    ("h,x,y,t\nf,1,0,0\nt,0,1,1\nn,0,0,1", ["f", "t", "n"], ["x", "y", "t"]),
    ("h,a,mass,c\nweight,1,0,0\nb,0,1,1\nc,0,0,1", ["weight", "b", "c"], ["a", "mass", "c"]),
]


@pytest.mark.parametrize(("text", "names", "points"), PARTLY_NAMED)
def test_tells_names_from_labels(path, text, names, points):
    table = read(path, text)
    assert (table.labels.tolist(), table.names, table.point_names) == (LABELS, names, points)
    assert not table.has_masses


def test_a_hypothesis_with_the_name_of_a_corner_is_no_header(path):
    assert read(path, "h,a,b\nmodel,T,F\nbee,F,T").names == ["model", "bee"]


def test_reads_what_savetxt_writes(path):
    np.savetxt(path, [[0, 1], [1, 1]])
    assert Table.read_csv(path).labels.tolist() == [[0, 1], [1, 1]]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("café crème €", "cp1252"),
        ("猫ж=é'猫ж猫猫ж=é", "utf-8"),
        ("coding: cp1252 é", "utf-8"),
        ("猫", "utf-16"),
    ],
)
def test_names_keep_their_letters(path, name, encoding):
    assert read(path, f"h,a\n{name},1\nb,0".encode(encoding)).names == [name, "b"]


def test_a_missing_file_is_bad_input(tmp_path):
    with pytest.raises(InputError, match="cannot be read"):
        Table.read_csv(tmp_path / "absent.csv")


@pytest.mark.parametrize(
    ("module", "limit", "value"),
    [
        (csv_file, "MAX_BYTES", len(CLEAN)),
        (cells, "MAX_HYPOTHESES", 3),
        (cells, "MAX_POINTS", 3),
        (cells, "MAX_CELLS", 9),
    ],
)
def test_size_limits(path, monkeypatch, module, limit, value):
    monkeypatch.setattr(module, limit, value)
    assert read(path, CLEAN).labels.shape == (3, 3)
    monkeypatch.setattr(module, limit, value - 1)
    with pytest.raises(InputError, match="limit"):
        read(path, CLEAN)


SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=200)


@SEEDED
@given(data=st.data(), separator=st.sampled_from(",;\t"), width=st.integers(1, 4))
def test_whatever_a_csv_writer_saves_comes_back(path, data, separator, width):
    name = st.text("aé猫ж,;\"'=", min_size=1, max_size=4)
    row = st.tuples(*[st.integers(0, 1)] * width)
    rows = data.draw(st.lists(row, min_size=1, max_size=4, unique=True))
    names, points = (
        data.draw(st.lists(name, min_size=count, max_size=count, unique=True))
        for count in (len(rows), width)
    )
    with path.open("w", encoding="utf-8", newline="") as file:
        body = [[name, *row] for name, row in zip(names, rows, strict=True)]
        csv.writer(file, delimiter=separator).writerows([["hypothesis", *points], *body])
    table = Table.read_csv(path)
    assert table.labels.tolist() == [list(row) for row in rows]
    assert (table.names, table.point_names) == (names, points)


@pytest.mark.parametrize("line", range(4))
@pytest.mark.parametrize("column", range(4))
@pytest.mark.parametrize("title", ["", "Animals, 2005\n"])
def test_no_lost_or_doubled_cell_goes_unnoticed(path, line, column, title):
    for copies in (0, 2):
        rows = [row.split(",") for row in CLEAN.splitlines()]
        rows[line][column : column + 1] *= copies
        if rows[0] == ["a", "b", "c"]:
            continue  # the corner is optional
        with pytest.raises(InputError):
            read(path, title + "\n".join(map(",".join, rows)))
