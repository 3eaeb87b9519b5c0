"""Edge sets that are hard to split, in any class. Floats guide the search, and decide nothing."""
