"""A class's records: stored results and nbgrader's gradebook."""
