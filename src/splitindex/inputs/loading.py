"""Finding what an argument on the command line names."""

from splitindex.impl.classes.table.hypotheses import Table
from splitindex.inputs.stand_ins import for_solver
from splitindex.inputs.user_files import is_python, load_python


def load_table(text: str) -> Table:
    """The table in the CSV file at this path, or one for the class at FILE.py:NAME."""
    return load_around(text, None, None)[0]


def load_around(text: str, centre: str | None, radius: str | None) -> tuple[Table, str | None]:
    """The same, for a question about a ball. It also gives the centre's name in the table."""
    if is_python(text):
        return for_solver(load_python(text), centre, radius)
    return Table.read_csv(text), centre
