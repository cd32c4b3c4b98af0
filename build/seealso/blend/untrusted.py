"""All that the service's own readings can do to a list: change the order of its strong neighbours.

Anyone can forge them. So they never decide which papers are listed, which are strong, or what score each place has.
"""

import numpy as np

from seealso.compute.arrays import Floats, Ints, Mask
from seealso.readings.threshold import FEWEST_READERS


def reordering(scores: Floats, strong: Mask, readers: Floats) -> Ints:
    """The columns of finished lists in their new order, given how many read each neighbour with the list's paper.

    A neighbour passes only those that score less than twice as much, however many read it.
    """
    lifted = scores * (1 + readers / (readers + FEWEST_READERS))
    return np.argsort(np.where(strong, -lifted, 0), axis=1, kind="stable")
