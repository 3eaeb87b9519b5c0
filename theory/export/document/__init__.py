"""Statements.v: the definitions and claims, written for a reader."""
