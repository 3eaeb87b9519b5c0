"""The learners of section 2.1 that search for a threshold, for an arc, and for a plane."""
