"""The checker accepts no false claim and no incomplete argument, and crashes on nothing."""

import json
import random
import tracemalloc
from copy import deepcopy
from fractions import Fraction

import numpy as np
import pytest

from splitindex.impl.classes.table.hypotheses import Table
from splitindex.impl.index import best_tau, splitting_index
from splitindex.theory import certificate
from splitindex.theory.certificate import (
    Rejected,
    Unreadable,
    base,
    check_certificate,
    pairs,
    proof,
)
from tests.impl.index import brute_force
from tests.impl.tables.families import random_table, thresholds

FIVE = Table([[0, 0, 0, 0], [0, 0, 0, 1], [0, 1, 1, 0], [1, 0, 1, 0], [1, 1, 0, 0]])


@pytest.fixture(scope="module")
def genuine():
    result = splitting_index(random_table(14, 9, 3, [1, 2, 3] * 3), "1/4", "1/5")
    assert result.solved
    assert len(result.certificate["proof"]["tree"]) > 10
    return result.certificate


@pytest.fixture
def file(genuine):
    return deepcopy(genuine)


def leaves(file):
    return [node for node in file["proof"]["tree"] if isinstance(node, list)]


def rejects(file, reason):
    with pytest.raises(Rejected, match=reason):
        check_certificate(file)


def claim(rows, weights, lower, witness, upper, tree, *, tau=None, epsilon="0", points=None):
    """A certificate written by hand."""
    names = [str(x) for x in range(len(weights))]
    return {
        "format": "splitindex-certificate",
        "version": 1,
        "quantity": "rho",
        "table": {"hypotheses": rows, "points": names, "labels": rows, "weights": weights},
        "ball": None,
        "epsilon": epsilon,
        "given": tau,
        "edges": "multiset",
        "lower": lower,
        "upper": upper,
        "witness": witness,
        "proof": {"points": points or list(range(len(weights))), "tree": tree},
    }


def star(lower, tree, **options):
    """Three singletons and the empty row, with a witness of value 1. The index is 1/3."""
    return claim(["000", "100", "010", "001"], [1] * 3, lower, [[0, 1, 1]], "1", tree, **options)


def test_a_genuine_certificate_passes_as_a_file(file, tmp_path):
    (tmp_path / "c.json").write_text(json.dumps(file))
    found = check_certificate(tmp_path / "c.json")
    assert (str(found.lower), str(found.upper)) == (file["lower"], file["upper"])
    assert (found.shape, found.given) == ((14, 9), Fraction(1, 5))


def test_changed_bounds(file):
    index, hair = Fraction(file["upper"]), Fraction(1, 10**40)
    rejects(file | {"lower": str(index + hair)}, "above the upper")
    rejects(file | {"lower": "0", "upper": str(index - hair)}, "not the value of the witness")
    assert check_certificate(star("1/3", [[1, 1, 1]])).lower == Fraction(1, 3)
    rejects(star(str(Fraction(1, 3) + hair), [[1, 1, 1]]), "does not prove")


def test_the_digest_follows_the_table(file):
    before = check_certificate(file).digest
    file["table"]["hypotheses"][0] = "another"
    assert check_certificate(file).digest != before


def test_a_short_edge():
    rejects(star("0", [], epsilon="1/3"), "too short")


def test_an_edge_outside_the_ball():
    rejects(star("0", []) | {"ball": {"centre": 2, "radius": "1/3"}}, "leaves the class")


def test_repeated_edges_and_rows_under_the_set_reading():
    twice = star("0", []) | {"edges": "set", "witness": [[0, 1, 1], [1, 0, 1]]}
    rejects(twice, "more often")
    assert check_certificate(twice | {"edges": "ordered"}).upper == 1
    rejects(claim(["0", "1", "1"], [1], "0", [[0, 1, 1]], "1", []), "equal")


def test_missing_and_surplus_branches(file):
    tree = file["proof"]["tree"]
    for place in range(len(tree)):
        file["proof"]["tree"] = tree[:place] + tree[place + 1 :]
        rejects(file, "branch|node|leaf")
    file["proof"]["tree"] = [*tree, tree[-1]]
    rejects(file, "goes on")
    rejects(star("1/3", []), "missing")


def test_the_branch_of_a_splitter_is_needed_just_when_it_is_affordable():
    # The first point splits the one long edge. Past τ = 1/2 that alone is not enough.
    pair = claim(
        ["00", "11", "10"], [1, 1], "1", [[0, 1, 1]], "1", [0, [1, 0], [1, 0]], epsilon="1/2"
    )
    assert check_certificate(pair | {"given": "1/2"}).lower == 1
    rejects(pair | {"given": "51/100"}, "missing")


def test_no_point_is_branched_on_twice():
    rejects(star("1/3", [0, 0, [1, 1, 1], [1, 1, 1], [1, 1, 1]]), "bad node")


def of_version_2(file, shortcuts=()):
    return file | {"version": 2, "proof": file["proof"] | {"shortcuts": list(shortcuts)}}


def test_a_negative_number_is_a_run_of_zeros_in_version_2_alone():
    pair = claim(
        ["000", "111", "100", "010"], [1] * 3, "1", [[0, 1, 1]], "1", [[-2, 1]], epsilon="2/3"
    )
    assert check_certificate(of_version_2(pair)).lower == 1
    rejects(pair, "negative")
    for leaf, reason in ([-3, 1], "length"), ([-1, 1], "length"), ([-(10**30)], "negative"):
        pair["proof"]["tree"] = [leaf]
        rejects(of_version_2(pair), reason)


def test_a_shortcut_drops_just_the_edges_that_it_shortens():
    rng = np.random.default_rng(0)
    labels = np.unique(rng.random((300, 9)) < 0.5, axis=0)
    count, apart = len(labels), (labels[:, None] != labels).sum(axis=2)
    long = apart > 3
    shortcuts = [rng.choice(np.flatnonzero((row > 0) & (row < 3)), 2).tolist() for row in apart]
    dropped = np.array(
        [
            np.any([(apart[h, k] + apart[k] == apart[h]) & long[k] for k in steps], axis=0)
            for h, steps in enumerate(shortcuts)
        ]
    )
    bands = [np.packbits(np.tril(long)[top:, top : top + 128]) for top in range(0, count, 128)]
    kept = pairs.listed(pairs.shortened(bands, labels, shortcuts, base.Work(limited=False)), count)
    assert 0 < len(kept) < np.tril(long).sum()
    assert sorted(kept.tolist()) == np.argwhere(np.tril(long & ~dropped & ~dropped.T)).tolist()


def test_shortcuts_cannot_drop_an_edge_that_is_needed():
    everywhere = [[k for k in range(4) if k != h] for h in range(4)]
    assert check_certificate(of_version_2(star("1/3", [[1, 1, 1]]), everywhere)).lower
    rejects(of_version_2(star("1/2", [[1, 1, 1]]), everywhere), "does not prove")
    rejects(of_version_2(star("1/2", [[1, 1, 1]]), [[0], [1], [2], [3]]), "leads nowhere")


@pytest.mark.parametrize("most", [3, 2**22, 2**26])
def test_the_heaviest_of_listed_edges_is_exact(most):
    rng = np.random.default_rng(0)
    labels, ends = rng.random((40, 11)) < 0.5, rng.integers(40, size=(300, 2))
    zeros, ones = rng.integers(-most, most, (2, 50, 11))
    ones[:, :4] = zeros[:, :4]
    first, second = labels[ends.T]
    loads = zeros @ ~(first | second).T + ones @ (first & second).T
    found = pairs.heaviest(ends, labels, zeros, ones, base.Work(limited=False))
    assert found.tolist() == loads.max(axis=1).tolist()


def test_leaves_have_the_same_verdict_in_a_batch_and_singly(file, monkeypatch):
    def verdicts():
        for leaf in leaves(file)[:25]:
            leaf[0], before = leaf[0] * 3 if leaf[0] > 0 else leaf[0], leaf[0]
            try:
                yield bool(check_certificate(file))
            except Rejected:
                yield False
            leaf[0] = before

    together = list(verdicts())
    monkeypatch.setattr(proof, "MOST_LISTED", 0)
    assert list(verdicts()) == together
    assert set(together) == {False, True}


def test_a_leaf_of_zeros():
    rejects(star("1", [[0, 0, 0]]), "no gain")


def test_a_twin_point_cannot_be_counted_twice():
    pair = claim(["00", "11"], [1, 1], "1", [[0, 1, 1]], "1", [[1, 1]])
    rejects(pair, "twin")
    pair["given"] = "1"  # only the twins together have that mass
    assert check_certificate(pair | {"proof": {"points": [1], "tree": [[1]]}}).lower == 1


@pytest.mark.parametrize("bits", [7, 8, 15, 16, 31, 32, 62, 63, 64, 65, 200])
def test_numbers_that_would_overflow(bits):
    for big in (2**bits - 1, 2**bits, 2**bits // 3 + 1):
        assert check_certificate(star("1/3", [[big] * 3])).lower == Fraction(1, 3)
        rejects(star("1/2", [[big] * 3]), "does not prove")
        lopsided = [[0, 1, big], [0, 2, big], [0, 3, big + 1]]
        rejects(star("0", []) | {"witness": lopsided, "upper": "1/3"}, "not the value")
        rows = ["00", "10"]
        rejects(claim(rows, [big, big], "0", [[0, 1, 1]], "1", [], epsilon="1/2"), "too short")


def test_a_bound_on_tau():
    """Each point splits some spoke, and the best τ at ρ = 1/3 is 1/3."""
    file = star("1/3", [[1, 1, 1]], tau="1/3") | {"quantity": "tau"}
    file |= {"witness": [[1, 2, 1]], "upper": "2/3"}
    assert check_certificate(file).lower == Fraction(1, 3)
    rejects(file | {"lower": "34/100"}, "does not prove")


def test_an_enumeration_is_done_again():
    file = splitting_index(FIVE, "1/8", edges="set").certificate
    assert (file["lower"], file["proof"]["tree"]) == ("1/2", None)
    rejects(file | {"edges": "ordered"}, "beats the lower bound")
    rejects(file | {"edges": "multiset"}, "malformed tree")
    large = splitting_index(thresholds(8), 0, edges="set").certificate
    rejects(large | {"proof": {"points": [0], "tree": None, "shortcuts": []}}, "too many")


JUNK = [
    None,
    True,
    -1,
    0,
    1,
    2,
    3,
    2**64,
    0.5,
    "",
    "0",
    "1",
    "1/2",
    "1/0",
    "9e999999",
    [],
    {},
    [[]],
]


def mutate(value, rng):
    """The JSON value with one small change, somewhere."""
    if isinstance(value, dict | list) and value and rng.random() < 0.95:
        key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
        value = value.copy()
        if rng.random() < 0.05:
            del value[key]
        else:
            value[key] = mutate(value[key], rng)
        return value
    if isinstance(value, str) and value and rng.random() < 0.8:
        place = rng.randrange(len(value))
        return value[:place] + rng.choice("0101234") + value[place + 1 :]
    if isinstance(value, int) and rng.random() < 0.8:
        return value + rng.choice([-1, 1, 2])
    return rng.choice([*JUNK, "set", "ordered", "multiset", "rho", "tau"])


def true_value(file, found):
    cells = np.array([list(row) for row in file["table"]["labels"]]) == "1"
    table = Table(cells, file["table"]["weights"])
    if ball := file["ball"]:
        near = [table.distance(ball["centre"], h) <= found.ball[1] for h in table.hypotheses]
        table = table.subset(np.flatnonzero(near))
    splits = brute_force.all_splits(table, found.epsilon, found.edges)
    measure = brute_force.value if found.quantity == "rho" else brute_force.splitting_mass
    return min(measure(table, split, found.given) for split in splits)


def test_whatever_survives_fuzzing_is_true():
    rng, survivors = random.Random(0), 0
    table = Table([[0, 0, 0, 1], [0, 1, 1, 0], [1, 0, 1, 1], [1, 1, 0, 1]], [1, 2, 2, 3])
    originals = [
        splitting_index(table, "1/8").certificate,
        splitting_index(table, "1/4", "1/2", edges="set").certificate,
        splitting_index(table, "1/8", "3/8", ball=0, radius="3/4").certificate,
        best_tau(table, "1/8", "1/2").certificate,
    ]
    for _ in range(4000):
        file = mutate(original := rng.choice(originals), rng)
        # Claim all that the witness allows, so that the proof is what must catch the change.
        if isinstance(file, dict) and rng.random() < 0.3:
            file["lower"] = file["upper"] = rng.choice(["1/3", "1/2", "2/3", "3/8", "5/8", "1"])
        try:
            found = check_certificate(file if isinstance(file, dict) else {})
        except Rejected:
            continue
        if file != original and survivors < 120:
            survivors += 1
            assert found.lower <= true_value(file, found) <= found.upper, file
    assert survivors == 120


TAG = b'{"format":"splitindex-certificate","version":1,"x":'


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"\xff\xfe\x00",
        b'"splitindex-certificate"',
        TAG + b"\xff}",
        TAG + b"[" * 10**5 + b"]" * 10**5 + b"}",
        TAG + b"[" * (2**22 + 1),
        TAG + b"9" * 10**5 + b"}",
        TAG + b'1,"x":2}',
        b'{"format":"splitindex-certificate","version":3}',
    ],
    ids=range(9),
)
def test_what_is_no_certificate(content, tmp_path):
    (tmp_path / "c.json").write_bytes(content)
    with pytest.raises(Unreadable):
        check_certificate(tmp_path / "c.json")


def test_the_size_limit(file, tmp_path, monkeypatch):
    (tmp_path / "c.json").write_text(json.dumps(file))
    monkeypatch.setattr(certificate, "MOST_BYTES", 100)
    with pytest.raises(Unreadable, match="over the limit"):
        check_certificate(tmp_path / "c.json")


HUGE = 10**3999


def cube(count, points):
    return [f"{row:0{points}b}" for row in range(count)]


def wide(count, points):
    """So many rows, on points of which no two are twins."""
    return ["".join(str(x >> row & 1) for x in range(1, points + 1)) for row in range(count)]


def full_tree(depth, leaf, point=0):
    return [leaf] if point == depth else [point, *full_tree(depth, leaf, point + 1) * 2]


@pytest.mark.parametrize("scale", [1, 2**14, 2**40, 2**200], ids=["1", "2^14", "2^40", "2^200"])
def test_leading_bits_never_decide_a_close_pair(scale):
    rng = np.random.default_rng(0)
    labels = rng.random((140, 11)) < 0.5
    units, dust = rng.integers(-3, 4, (2, 2, 11)).astype(object)
    zeros, ones = scale * units + dust
    loads = (~labels * zeros) @ ~labels.T + (labels * ones) @ labels.T
    asked = rng.random(loads.shape) < 0.8
    every = pairs.Pairs(labels, base.Work(limited=False))

    def bands(matrix):
        return [np.packbits(matrix[top:, top : top + 128]) for top in (0, 128)]

    for bound in [load - less for load in loads[0, :8] for less in (0, 1)]:
        found = every.above(bands(asked), list(zeros), list(ones), bound)
        assert list(map(bytes, found)) == list(map(bytes, bands(asked & (loads > bound))))


def test_an_enumeration_finds_long_edges_in_a_later_band():
    rows = [f"000{row}" for row in cube(130, 8)] + ["100" + "0" * 8, "010" + "0" * 8]
    weights, options = [1, 1, 1, *[0] * 8], {"epsilon": "1/2", "points": [0, 1]}
    file = claim(rows, weights, "1", [[130, 131, 1]], "1", None, **options) | {"edges": "set"}
    assert check_certificate(file | {"given": "2/3"}).lower == 1


GREEDY = {
    "long multipliers": lambda: claim(
        cube(2000, 11), [1] * 11, "1/100", [], "1", [[HUGE + x for x in range(11)]]
    ),
    "long masses": lambda: claim(
        cube(2000, 11), [HUGE + x for x in range(11)], "1/100", [], "1", [[1] * 11]
    ),
    "a long count": lambda: claim(wide(16, 20_000)[:3], [1] * 20_000, "0", [[0, 1, HUGE]], "1", []),
}


def peak_megabytes(action):
    tracemalloc.start()
    try:
        action()
        return tracemalloc.get_traced_memory()[1] / 2**20
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("name", GREEDY)
def test_long_numbers_take_little_memory(name):
    file = GREEDY[name]()
    assert peak_megabytes(lambda: check_certificate(file)) < 30


def test_a_deep_stump_takes_little_memory():
    file = claim(wide(14, 8000), [1] * 8000, "1/100", [], "1", list(range(8000)))
    assert peak_megabytes(lambda: rejects(file, "branch is missing")) < 30


COSTLY = {
    "leaves by pairs": lambda: claim(
        cube(5000, 13), [1] * 13, "1/100", [], "1", full_tree(13, [1] * 13)
    ),
    "close pairs": lambda: claim(cube(20_000, 15), [HUGE] + [1] * 14, "1/100", [], "1", [[1] * 15]),
    "edges by points": lambda: claim(
        ["".join(map(str, row)) for row in np.random.default_rng(0).integers(2, size=(200, 3000))],
        [1] * 3000,
        "0",
        [[h, g, HUGE] for h in range(200) for g in range(h)],
        "1",
        [],
    ),
}


@pytest.mark.parametrize("name", COSTLY)
def test_minutes_of_work_are_refused(name, monkeypatch):
    if name == "close pairs":  # these are counted as they are met, which takes a while
        monkeypatch.setattr(base, "MOST_STEPS", 0)
    with pytest.raises(Unreadable, match="limit of work"):
        check_certificate(COSTLY[name]())


def test_sorting_long_multipliers_counts_as_work(monkeypatch):
    monkeypatch.setattr(base, "MOST_STEPS", 10**7)
    monkeypatch.setattr(base, "STEPS_PER_ENTRY", 0)
    short, long = (
        claim(
            wide(11, 1023), [1] * 1023, "1/100", [], "1", [[w] * 1023], tau="1/100", epsilon="1/4"
        )
        for w in (2**10, 2**31)
    )
    assert check_certificate(short).lower == Fraction(1, 100)
    rejects(long, "limit of work")


def test_the_limit_of_work_can_be_lifted(file, monkeypatch):
    monkeypatch.setattr(base, "MOST_STEPS", 10**4)
    monkeypatch.setattr(base, "STEPS_PER_ENTRY", 0)
    for costly in (file, splitting_index(FIVE, "1/8", edges="set").certificate):
        with pytest.raises(Unreadable, match="limit of work"):
            check_certificate(costly)
        assert str(check_certificate(costly, limit_work=False).lower) == costly["lower"]


@pytest.mark.parametrize("kind", [np.int64, object])
def test_a_point_that_fits_the_budget_in_part_lowers_the_gain_in_part(kind):
    leaves, masses = np.array([[3, 5, 3]] * 4, kind), np.array([2, 2, 2], kind)
    gains = proof._gains(np.zeros((4, 3)), leaves, leaves, masses, np.array([1, 2, 3, 6], kind))
    assert gains.tolist() == [11, 11 - 5, 11 - 5 - 1, 0]  # half of the second best, rounded down
