"""A user's claims: stating one, and searching for a counterexample to it."""
