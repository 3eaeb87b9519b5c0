"""The long edges that no shortcut makes needless.

A hypothesis k lies *between* h and g if it agrees with them wherever they agree. The edge (k, g)
then survives every answer that (h, g) does. So if it is long too, no hardest edge set needs (h, g).
A *shortcut* is a pair (h, k), to be tried with every g.
"""

import numpy as np

from splitindex.impl.base.arrays import Array
from splitindex.impl.base.compiled import compiled
from splitindex.impl.index.kernel.lanes import popcount


@compiled
def take_shortcuts(
    words: Array, long: Array, top: int, end: int, shortcuts: Array, needless: Array
) -> None:
    """For each h from `top` to `end`, list its shortcuts, and mark each (h, g) that one drops.

    `words` are the packed labels. Each shortcut leads to the nearest hypothesis that lies beyond
    no earlier one. One that drops no edge is left out.
    """
    count, width = words.shape
    others, apart = np.empty(count, np.uint32), np.empty(count, np.int64)
    for h in range(top, end):
        left = 0
        for g in range(count):
            apart[g] = 0
            for i in range(width):
                apart[g] += popcount(words[h, i] ^ words[g, i])
            others[left] = g
            left += apart[g] > 0
        for taken in range(shortcuts.shape[1]):
            k, kept = others[0], 0
            for g in others[:left]:
                k = g if apart[g] < apart[k] else k
            for g in others[:left]:
                i = 0
                while i < width and not (words[k, i] ^ words[h, i]) & (words[k, i] ^ words[g, i]):
                    i += 1
                if i < width:
                    others[kept] = g
                    kept += 1
                elif long[max(k, g), min(k, g)]:
                    needless[h, g], shortcuts[h, taken] = True, k
            left = kept
