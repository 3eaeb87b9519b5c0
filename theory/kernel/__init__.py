"""The kernel: terms, their translation to SMT-LIB, seven rules and ten axiom schemas.

A fault anywhere else can lose a proof, but cannot make a false theorem.
"""
