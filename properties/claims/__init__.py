"""How each statement is tested. Each module maps ids to their `PROPERTIES`."""
