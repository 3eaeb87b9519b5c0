"""Many runs of the learners, and the data of the report's figures."""
