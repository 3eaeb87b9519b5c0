"""Every word that a statement uses. `import *` gives the logic's words and the paper's.

The files that each describe a learner, such as `learner` and `figure_3`, use the same words in
different senses. So they are imported by name.
"""

from splitindex.theory.definitions.circle import *
from splitindex.theory.definitions.draws import *
from splitindex.theory.definitions.lifted import *
from splitindex.theory.definitions.line import *
from splitindex.theory.definitions.sphere import *
from splitindex.theory.definitions.splitting import *
from splitindex.theory.definitions.star import *
from splitindex.theory.definitions.vc import *
from splitindex.theory.language import *
