"""The claims of the paper, their proofs, the proof kernel and the certificate checker."""
