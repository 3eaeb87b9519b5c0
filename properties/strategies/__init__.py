"""Hypothesis strategies. They construct valid instances, and aim at the boundaries."""
