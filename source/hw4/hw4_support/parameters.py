"""This course's values, which the lesson and the tests use. Leave them as they are."""

margin = 0
non_edge_weight = 1
