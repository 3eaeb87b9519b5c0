"""Distributions, and many distances at once."""
