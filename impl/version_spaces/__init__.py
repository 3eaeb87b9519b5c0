"""The hypotheses that agree with some answers: the state of passive learning and of CAL."""
