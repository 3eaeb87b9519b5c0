"""How formulas are written, printed and evaluated. `import *` gives the words of the logic."""

from splitindex.theory.kernel.terms import *
from splitindex.theory.language.logic import *
from splitindex.theory.language.printing import as_text as as_text
