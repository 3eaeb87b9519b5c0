"""What the commands and the Python functions share."""
