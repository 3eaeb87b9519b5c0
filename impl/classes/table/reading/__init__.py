"""Turning files, arrays, data frames and models into the parts of a table, or refusing them."""
