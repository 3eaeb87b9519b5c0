"""Separators on the lifted circle."""
