"""The properties of each claim, under the name of the file that states it."""
