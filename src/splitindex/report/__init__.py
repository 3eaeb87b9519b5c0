"""The report of a run of `verify`, and the comparison of two. docs/report.md describes both."""
