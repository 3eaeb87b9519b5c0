"""The rules that the methods of every class must keep."""
