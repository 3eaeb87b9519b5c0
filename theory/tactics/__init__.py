"""Ways to combine the kernel's rules. `import *` gives both. Nothing here is trusted."""

from splitindex.theory.kernel.rules import *
from splitindex.theory.tactics.arithmetic import *
from splitindex.theory.tactics.lemma import Lemma as Lemma
from splitindex.theory.tactics.lemma import lemma as lemma
from splitindex.theory.tactics.outline import *
from splitindex.theory.tactics.steps import *
from splitindex.theory.tactics.termwise import *
