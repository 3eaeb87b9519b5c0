"""Section 2.1: our learners against their bounds, and the optimal one against lower bounds."""

from splitindex.properties.claims.first_learners import lower_bounds, searches

PROPERTIES = searches.PROPERTIES | lower_bounds.PROPERTIES
