"""The directions that half circles may still face, in turns."""

Directions = tuple[float, float]
"""An open arc of directions (low, high): at most half a turn, or `ANY`. Empty if low ≥ high."""

ANY: Directions = (0.0, 1.0)


def facing(angle: float, answer: bool) -> Directions:
    low = angle - 0.25 if answer else angle + 0.25
    return low, low + 0.5


def meet(first: Directions, second: Directions) -> Directions:
    """The common part, with the angles of the first."""
    if ANY in (first, second):
        return second if first == ANY else first
    turns = round((sum(first) - sum(second)) / 2)
    return max(first[0], second[0] + turns), min(first[1], second[1] + turns)
