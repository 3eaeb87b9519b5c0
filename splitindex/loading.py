"""Finding what an argument on the command line names."""

from impl.classes.table import Table


def load_table(text: str) -> Table:
    """The table in the CSV file at this path."""
    return Table.read_csv(text)
