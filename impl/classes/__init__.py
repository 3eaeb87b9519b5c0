"""The hypothesis classes of the paper, each with its distribution."""
