"""General lemmas, derived from the axioms. None speaks of splitting."""
