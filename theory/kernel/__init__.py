"""The trusted code: terms, their translation to SMT-LIB, six rules and eight axiom schemas.

A fault anywhere else can lose a proof, but cannot make a false theorem.
"""
