"""Homogeneous separators on the sphere."""
