"""Numbers, limits and processes. Nothing here knows of hypotheses."""
