"""One mean layer, by hand.

The graph has edges {{ hand.edges | map("join", "-") | join(", ") }},
and nodes 1 to 4 hold x = ({{ hand.x | join(", ") }}).
Set ex1_h3 to the value of node 3 after one mean layer with W = {{ hand.W }} and B = 0: a number,
right to within 0.01.
"""

ex1_h3 = None
### BEGIN SOLUTION
ex1_h3 = 2 * 7 / 3  # {{ hand.W }} * {{ hand.heard[2] | sum }} / {{ hand.heard[2] | length }}
### END SOLUTION
