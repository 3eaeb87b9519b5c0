"""The compiled part of the search: the linear program at one node, and the edges that it needs."""
