"""One mean layer, by hand.

The graph has edges 1-2, 1-3, 2-3, 3-4,
and nodes 1 to 4 hold x = (1, 2, 3, 4).
Set ex1_h3 to the value of node 3 after one mean layer with W = 2 and B = 0: a number,
right to within 0.01.
"""

ex1_h3 = None
# YOUR CODE HERE
