"""This course's values, which the lesson and the tests use. Leave them as they are."""

stay = 0.5
loop = 1
fraction = 0.2
hand = {
    "edges": [[1, 2], [1, 3], [2, 3], [3, 4]],
    "x": [1, 2, 3, 4],
    "W": 2,
    "heard": [[2, 3], [1, 3], [1, 2, 4], [3]],
}
