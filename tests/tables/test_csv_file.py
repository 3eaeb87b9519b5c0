"""A table gives the same answer however it was saved, or a message with the place and cause."""

import csv
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from impl.table_input import cells, csv_file
from splitindex import InputError, Table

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
    (CLEAN.replace("bee,0,1,1", "bee,0,1,"), "line 3, column 4: the cell is empty or missing"),
    (CLEAN.replace("bee,0,1,1", "bee,0,1,1,0"), "line 3, column 5: an extra cell"),
    (CLEAN.replace("ant,1,0,0", "ant,1"), "line 2, column 3: the cell is empty or missing"),
    (CLEAN.replace("ant,1,0,0", "ant,1,0,0,1"), "line 2 has 5 cells, but line 1 has 4"),
    ("\r\n\r\n" + CLEAN.replace("bee,0", "bee,2"), "line 5, column 2 .*'2' is not a label"),
    (CLEAN.replace("bee,0", "bee,0.5"), "line 3, column 2 .*'0.5' is not a label"),
    (CLEAN.replace("bee,0", "bee,10"), "'10' is not a label"),
    (CLEAN.replace("bee,0", "bee,NaN"), "'NaN' is not a label"),
    (CLEAN.replace("ant,1,0,0", "ant,?,?,?"), "line 2, column 2 .*not a label"),
    (CLEAN.replace("bee,0", "bee,-1"), "line 3, column 2 .* holds -1 and line 2, column 3"),
    (CLEAN.replace("bee", ""), "line 3, column 1: the hypothesis has no name"),
    (CLEAN.replace(",b,", ",,"), "line 1, column 3: the point has no name"),
    (CLEAN.replace("mass", "weight"), "line 5, column 3 .*name a row of weights 'mass'"),
    (CLEAN.replace(",2,", ",-2,"), "line 5, column 3 .*negative"),
    (CLEAN.replace(",2,", ",,"), "line 5, column 3 .*the mass is empty"),
    (CLEAN.replace(",2,", ",1/0,"), "line 5, column 3 .*must be a number"),
    (CLEAN.replace(",2,", ",2%,"), "line 5, column 3 .*must be a number"),
    (CLEAN.replace(",2,", ",1e99999999,"), "line 5, column 3 .*exponent"),
    (CLEAN.replace("1,2,5", "0,0,0"), "line 5: some mass must be positive"),
    (CLEAN.replace("1,2,5", "0,5,0,25,0,25"), "line 5, column 5: an extra cell"),
    (CLEAN + "mass,1,1,1", "line 6 is a second row of masses"),
    (spelled(masses=("250", "1,250", "5")), "line 5, column 3 .*1,250 is ambiguous"),
    (spelled(masses=("250", "1.250", "5")), "line 5, column 3 .*1.250 is ambiguous"),
    (CLEAN.split("\n", 1)[1], "no header: line 1"),
    ("Animals\nant,1,0\nbee,0,1", "no header: line 2"),
    ("ant,1,?,0\nbee,0,1,1", "no header: line 1"),
    ("mass,2,3\nant,1,0\nbee,0,1", "no header: line 1"),
    ("a,b,c\n1,0,0\n0,1,1", "no name column: column 1"),
    ("name,b,c\nno,no,no\nno,yes,no", "no name column: column 1"),
    ("a,b,c\nant,1,0,0\nbee,0,1,1", "the column of names too"),
    ("a,b,hypothesis\n1,0,ant\n0,1,bee", "must come first"),
    ('h,a\n"ant,1\n"bee,0\ncow,1', "line 2: a quotation mark is left open"),
    ("hypothesis a b\nant 1 0", "commas, semicolons or tabs"),
    ("hypothesis,a,b\nmass,1,2", "no hypotheses"),
    ("\n,,\n", "the file is empty"),
    (CLEAN.replace("bee", "ébé").encode("latin-1"), "line 3 is not UTF-8"),
    (CLEAN.encode("utf-16"), "line 1 is not UTF-8"),
]


@pytest.mark.parametrize(("text", "message"), REFUSED)
def test_names_the_place_and_the_cause(path, text, message):
    with pytest.raises(InputError, match=rf"table\.csv: .*{message}"):
        read(path, text)


@pytest.mark.parametrize("corner", ["", "hypothesis"])
def test_names_may_be_positions(path, corner):
    table = read(path, f"{corner},0,1\n0,1,1\n1,0,1\n")
    assert (table.labels.tolist(), table.names) == ([[1, 1], [0, 1]], ["0", "1"])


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
        with pytest.raises(InputError):
            read(path, title + "\n".join(map(",".join, rows)))
