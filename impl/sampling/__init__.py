"""Any class, seen through its draws."""
