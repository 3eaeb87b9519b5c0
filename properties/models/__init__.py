"""What the words of the statements mean, in terms of `impl`."""
