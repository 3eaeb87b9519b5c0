"""The public functions that join the other packages. The commands call them too."""
