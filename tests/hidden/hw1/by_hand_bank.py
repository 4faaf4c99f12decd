# One number is little evidence, so these replace the answer whole, and none is combined.
# Another slip may give the same number, so a hint says what the value fits, not what was done.
heard = {{hand.heard[2]}}
own = {{hand.x[2]}}
W = {{hand.W}}
total, degree = sum(heard), len(heard)
mean = total / degree


# %% mistake: sum-not-mean cost=0.6
# This value fits adding the neighbours up without dividing by their number.
ex1_h3 = W * total

# %% mistake: weight-forgotten cost=0.5
# This value fits the neighbours' mean alone. What does the layer do with W?
ex1_h3 = mean

# %% mistake: sum-without-weight cost=0.8
# This value fits the plain sum of the neighbours. The layer also averages, and applies W.
ex1_h3 = total

# %% mistake: self-in-mean cost=0.6
# This value fits averaging node 3 in with its neighbours. It is not its own neighbour.
ex1_h3 = W * (total + own) / (degree + 1)
# %% mistake: self-in-mean
ex1_h3 = W * (total + own) / degree

# %% mistake: mean-of-all cost=0.8
# This value fits averaging node 3 in with its neighbours, and leaving out W.
ex1_h3 = (total + own) / (degree + 1)

# %% mistake: own-value-added cost=0.5
# This value fits adding the node's own value, although B is 0.
ex1_h3 = W * mean + own
# %% mistake: own-value-added
ex1_h3 = W * (mean + own)

# %% mistake: lessons-weights cost=0.9
# This value fits W = B = 1, as in the worked example. The weights differ here.
ex1_h3 = mean + own

# %% mistake: wrong-divisor cost=0.5
# This value fits dividing the sum by 4. A mean divides by the number of neighbours.
ex1_h3 = W * total / 4

# %% mistake: only-node-3s-value cost=0.8
# This value fits W times node 3's own value. W weighs its neighbours' values; nodes count from 1.
ex1_h3 = W * own

# %% mistake: neighbour-missed cost=0.6
# This value fits leaving out a neighbour. Look at all the edges that touch node 3.
ex1_h3 = W * sum(heard[:-1]) / (degree - 1)
# %% mistake: neighbour-missed
ex1_h3 = W * heard[-1]

# {% if hand.heard[2] | length == 3 %}
# %% mistake: rounded cost=0.2
# This value fits rounding too far. The answer must be right to within 0.01.
ex1_h3 = (10 * W * total // degree + 1) / 10
# %% mistake: rounded
ex1_h3 = 10 * W * total // degree / 10
# {% endif %}

# %% mistake: whole-number cost=0.5
# This value fits rounding down, as `//` does. The answer is not a whole number.
ex1_h3 = W * total // degree


# %% right: two-decimals
ex1_h3 = round(W * mean, 2)

# %% right: fraction
from fractions import Fraction

ex1_h3 = Fraction(W * total, degree)

# %% right: tensor
import torch

ex1_h3 = W * torch.tensor(heard).float()[:, None].mean(dim=0)
