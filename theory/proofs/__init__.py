"""Proofs in the kernel. Each takes the statement as its goal, and the statement's constants."""
