"""The report of a run of `verify`, and the comparison of two. See docs/formats.md."""
