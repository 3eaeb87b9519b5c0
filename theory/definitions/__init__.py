"""Every word that a statement uses. `import *` gives the logic's words and the paper's.

`learner`, `figure_3`, `schedule` and `runs` each describe a learner, and use the same words in
different senses. So they are imported by name.
"""

from theory.definitions.circle import *
from theory.definitions.draws import *
from theory.definitions.line import *
from theory.definitions.sphere import *
from theory.definitions.splitting import *
from theory.definitions.star import *
from theory.definitions.vc import *
from theory.language import *
