"""Learning a class whose shape is unknown: on a fine cover, or on a sampled version space."""
