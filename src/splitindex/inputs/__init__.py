"""From what a user names to a class, a table or a file."""
