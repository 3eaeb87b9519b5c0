"""The checks that any hypothesis class goes through, and the claims that a user states."""
