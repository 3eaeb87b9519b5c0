"""Distributions, hypothesis classes, edge sets, the index search and the learners."""
