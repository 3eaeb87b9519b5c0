"""The proof of Theorem 4, which the paper omits.

`runs` has what holds of every run, `decay` counts the rounds, `luck` bounds the chance of a bad
round, `constants` has the explicit T, L, K and m, `closed_form` brings in the cover's size, and
`theorem` puts them together.
"""
