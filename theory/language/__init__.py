"""How formulas are written, printed and evaluated. `import *` gives the words of the logic."""

from theory.kernel.terms import *
from theory.language.logic import *
from theory.language.printing import as_text as as_text
