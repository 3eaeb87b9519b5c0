"""Ways to combine the kernel's rules. `import *` gives both. Nothing here is trusted."""

from theory.kernel.rules import *
from theory.tactics.arithmetic import *
from theory.tactics.outline import *
from theory.tactics.steps import *
from theory.tactics.termwise import *
