"""This course's values, which the lesson and the tests use. Leave them as they are."""

far = 3
