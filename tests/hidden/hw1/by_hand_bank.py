# %% mistake: sum-not-mean
# The neighbours were added up, but not divided by their number.
ex1_h3 = 14

# %% mistake: weight-forgotten
# That is the neighbours' mean. What does the layer do with W?
ex1_h3 = 7 / 3

# %% mistake: sum-without-weight
# That is the plain sum of the neighbours: the layer also averages, and applies W.
ex1_h3 = 7

# %% mistake: self-in-mean
# Node 3 was averaged in with its neighbours, but it is not its own neighbour.
ex1_h3 = 5

# %% mistake: self-in-mean
ex1_h3 = 20 / 3

# %% mistake: self-in-mean
ex1_h3 = 2.5

# %% mistake: own-value-added
# The node's own value was added, although B is 0.
ex1_h3 = 14 / 3 + 3

# %% mistake: own-value-added
ex1_h3 = 14 / 3 + 6

# %% mistake: lessons-weights
# That is the value for W = B = 1, as in the worked example. The weights differ here.
ex1_h3 = 16 / 3

# %% mistake: wrong-divisor
# The sum was divided by 4, but a mean divides by the number of neighbours.
ex1_h3 = 3.5

# %% mistake: only-node-3s-value
# That is twice node 3's own value. W weighs its neighbours' values; and nodes count from 1 here.
ex1_h3 = 6

# %% mistake: neighbour-missed
# A neighbour is missing: look at all the edges that touch node 3.
ex1_h3 = 3

# %% mistake: neighbour-missed
ex1_h3 = 8

# %% mistake: rounded
# Close, but rounded too far: the answer must be right to within 0.01.
ex1_h3 = 4.7

# %% mistake: rounded
ex1_h3 = 4.6

# %% mistake: whole-number
# The answer is not a whole number. Was something rounded down, as `//` does?
ex1_h3 = 4

# %% right: two-decimals
ex1_h3 = 4.67

# %% right: fraction
from fractions import Fraction

ex1_h3 = Fraction(14, 3)

# %% right: tensor
import torch

ex1_h3 = 2 * torch.tensor([[1.0], [2.0], [4.0]]).mean(dim=0)
