import math
from collections import Counter
from fractions import Fraction

import numpy as np
import torch

# %% mistake: mean-as-max cost=0.5
# For the mean, each colour is kept once. A mean also remembers the colours' proportions.
# - count // divisor
# + 1

# %% mistake: mean-unchanged cost=0.5
# For the mean, nothing is left out. Would half as many of every colour have another mean?
# - math.gcd(*counts.values())
# + 1

# %% mistake: divided-by-smallest-count cost=0.35
# The counts are divided by the smallest one, which need not divide the others.
# - math.gcd(*counts.values())
# + min(counts.values())

# %% mistake: smallest-count-or-nothing cost=0.25
# The counts are only reduced if the smallest divides all others. 4 and 6 have a common divisor too.
# - math.gcd(*counts.values())
# + math.gcd(*counts.values()) if math.gcd(*counts.values()) in counts.values() else 1

# %% mistake: largest-colour-only cost=0.35
# For the max, only the largest colour is kept. The max is of one-hot vectors, entry by entry.
# - dict.fromkeys(counts, 1)
# + {max(counts): 1}

# %% mistake: commonest-colour-only cost=0.35
# For the max, only the commonest colour is kept. Every colour that occurs leaves a 1 in the max.
# - dict.fromkeys(counts, 1)
# + {max(counts, key=counts.get): 1}

# %% mistake: max-unchanged cost=0.35
# For the max, nothing is left out. Does a second copy of a vector change a maximum?
# - dict.fromkeys(counts, 1)
# + counts

# %% mistake: max-as-mean cost=0.35
# For the max, the proportions are kept. A maximum forgets those too.
# - dict.fromkeys(counts, 1)
# + {colour: count // math.gcd(*counts.values()) for colour, count in counts.items()}

# %% mistake: sum-as-max cost=0.35
# For the sum, repeats are dropped. A sum of one-hot vectors counts every one of them.
# - how == "max"
# + how != "mean"

# %% mistake: sum-as-mean cost=0.35
# For the sum, the counts are reduced. Fewer members give a smaller sum.
# - how == "mean"
# + how != "max"

# %% mistake: only-halved cost=0.3
# The counts are only ever divided by 2. They may have other common divisors.
# - math.gcd(*counts.values())
# + math.gcd(*counts.values(), 1024)

# %% mistake: only-halved
# - math.gcd(*counts.values())
# + math.gcd(*counts.values(), 2)

# %% mistake: divisor-of-two-counts cost=0.25
# The divisor is taken from two of the counts. It must divide all of them.
# - *counts.values()
# + *list(counts.values())[:2]

# %% mistake: divisor-of-the-colours cost=0.4
# The divisor is taken from the colours' numbers, not from how often they occur.
# - *counts.values()
# + *counts

# %% mistake: colour-zero-lost cost=0.2
# The colour 0 goes missing.
# - Counter(colours)
# + Counter(filter(None, colours))

# %% mistake: counts-returned cost=0.3
# The result holds the counts. It should list the members themselves, with their repeats.
# - list(Counter(counts).elements())
# + list(counts.values())

# %% mistake: input-returned cost=1
# The multiset comes back as it was given, whatever the aggregator.
# - return members
# + return colours


# %% right: numpy
def smallest_lookalike(colours, how):
    values, counts = np.unique(colours, return_counts=True)
    repeats = {"sum": counts, "mean": counts // np.gcd.reduce(counts), "max": 1}
    return np.repeat(values, repeats[how])


# %% right: search-by-size
def smallest_lookalike(items, aggregator):
    if aggregator == "sum":
        return items
    if aggregator == "max":
        return tuple(set(items))
    shares = {colour: Fraction(items.count(colour), len(items)) for colour in set(items)}
    for size in range(1, len(items) + 1):
        if all((share * size).denominator == 1 for share in shares.values()):
            return [colour for colour in shares for _ in range(int(shares[colour] * size))]


# %% right: every-nth
def smallest_lookalike(colours, how):
    ordered = torch.tensor(colours).sort(descending=True).values
    if how == "max":
        return ordered.unique()
    step = math.gcd(*ordered.bincount().tolist()) if how == "mean" else 1
    return ordered[::step]
