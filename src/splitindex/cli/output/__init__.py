"""Each command's result, as text and as JSON."""
