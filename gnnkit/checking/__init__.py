"""From an answer and its tests to a score and feedback."""
