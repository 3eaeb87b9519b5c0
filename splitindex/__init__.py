"""Proofs, tests and an exact solver for the splitting index (Dasgupta, NIPS 2005)."""
