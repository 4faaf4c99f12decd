"""The processes that hold the suites and the solutions, and decide on points."""
