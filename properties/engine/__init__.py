"""Judging a statement on instances. Nothing here knows a particular claim."""
