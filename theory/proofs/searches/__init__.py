"""The learners of section 2.1 that search for a threshold, and for an arc."""
