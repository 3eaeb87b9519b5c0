"""Replaying the kernel's proofs in Coq.

`Project.of(claims).files()` is a project that Coq builds alone, and `coqc.check(project)` gives
each claim's verdict. A fault here can lose a proof. Only one in `document` can misstate a claim,
and a reader of Statements.v would see that.
"""
