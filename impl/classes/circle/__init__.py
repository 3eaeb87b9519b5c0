"""Linear separators on the circle."""
