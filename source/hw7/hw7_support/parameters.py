"""This course's values, which the lesson and the tests use. Leave them as they are."""

margin = 4
walk = {"p": 4.0, "q": 0.5}
