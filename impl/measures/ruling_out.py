"""Set cover: the fewest labelled points that rule out all of some hypotheses, or all but one.

Each point comes with the set that its label rules out. `spare` is how many may remain, 0 or 1.
"""

from splitindex.impl.measures.columns import Side
from splitindex.impl.measures.search import Task


def greedy(alive: int, sides: list[Side], spare: int, most: int) -> Task[tuple[list[int], int]]:
    """Up to `most` points, each ruling out as many as it can, and the hypotheses that remain."""
    chosen: list[int] = []
    while sides and len(chosen) < most and alive.bit_count() > spare:
        counts = [(side & alive).bit_count() for _, side in sides]
        if not (best := max(counts)):
            break
        x, side = sides[counts.index(best)]
        chosen.append(x)
        alive &= ~side
        yield
    return chosen, alive


def within(alive: int, sides: list[Side], spare: int, most: int) -> Task[list[int] | None]:
    """At most `most` points that do it, or None if there are none."""
    to_go = alive.bit_count() - spare
    if to_go <= 0:
        return []
    parts = {part: x for x, side in sides if (part := side & alive)}
    ranked = sorted(parts, key=int.bit_count, reverse=True)
    if sum(map(int.bit_count, ranked[:most])) < to_go:
        return None
    if ranked[0].bit_count() >= to_go:
        return [parts[ranked[0]]]
    tallies = _tallies(ranked)
    if most > 2 and _packing(alive, ranked, tallies, spare, most + 1) > most:
        return None

    # Some point rules out the hypothesis that is hardest to rule out, or else it is the spare.
    hardest = _rarest(alive, tallies)
    others = [(parts[part], part) for part in ranked if not part & hardest]
    options = [(parts[part], part) for part in ranked if part & hardest]
    found: list[int] | None
    for tried, (x, part) in enumerate(options, 1):
        found = yield within(alive ^ part, others + options[tried:], spare, most - 1)
        if found is not None:
            return [x, *found]
    found = (yield within(alive ^ hardest, others, 0, most)) if spare else None
    return found


def at_least(alive: int, sides: list[Side], spare: int, enough: int) -> int:
    """A quick lower bound on the number of points. It is not pushed beyond `enough`."""
    parts = [side & alive for _, side in sides]
    return _packing(alive, parts, _tallies(parts), spare, enough)


def _packing(alive: int, parts: list[int], tallies: list[int], spare: int, enough: int) -> int:
    """Count hypotheses of which no point rules out two."""
    several = 0
    for digit in tallies[1:]:
        several |= digit
    once = tallies[0] & ~several
    safe = alive & ~(once | several)
    if safe.bit_count() > spare:
        return enough
    count = safe.bit_count() - spare
    alive ^= safe
    for part in parts:
        if part & once:
            count += 1
            alive &= ~part
    while alive and count < enough:
        member = _rarest(alive, tallies)
        count += 1
        for part in parts:
            if part & member:
                alive &= ~part
    return count


def _tallies(parts: list[int]) -> list[int]:
    """In how many parts each hypothesis lies, in binary: one set for each digit."""
    digits = [0] * (len(parts).bit_length() or 1)
    for carry in parts:
        place = 0
        while carry:
            digits[place], carry = digits[place] ^ carry, digits[place] & carry
            place += 1
    return digits


def _rarest(members: int, tallies: list[int]) -> int:
    """A member with the least tally, as a set."""
    for digit in reversed(tallies):
        members = members & ~digit or members
    return members & -members
