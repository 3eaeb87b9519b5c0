"""Active learners, and the oracle through which they see the target."""
